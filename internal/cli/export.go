package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/project/input"
	"aievals/internal/terminal"
	"aievals/internal/windmill/commands"
)

// exportSuite is exported when nothing is selected.
const exportSuite = "bench"

func init() { register(newExportCommand) }

func newExportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export FORMAT DIR",
		Short:   "Write cases in another tool's format",
		Example: "  ai-evals export agentclash ../pack",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return input.Errorf("expected a format, as in `ai-evals export agentclash DIR`")
		},
	}
	cmd.AddCommand(newExportAgentClashCommand(s))
	return cmd
}

func newExportAgentClashCommand(s *session) *cobra.Command {
	var selected selectionFlags
	var binary string
	cmd := &cobra.Command{
		Use:   "agentclash DIR",
		Short: "Write oneshot cases as an AgentClash challenge pack, with its E2B template",
		Long: `Write oneshot cases as an AgentClash challenge pack, with the E2B sandbox template that scores it.

With no selection it writes the suite ` + exportSuite + `. DIR must be new or empty.`,
		Example: `  ai-evals export agentclash ../pack
  ai-evals export agentclash ../pack --tag smoke`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			if !slices.ContainsFunc([]string{"suite", "surface", "case", "tag"}, cmd.Flags().Changed) {
				if _, ok := project.Settings.Suites[exportSuite]; !ok {
					return input.Errorf("the settings have no suite %s: select cases, or take all with --surface oneshot", exportSuite)
				}
				selected.suites = []string{exportSuite}
			}
			selection, err := selected.resolve(project)
			if err != nil {
				return err
			}
			if binary != "" {
				binary = s.path(binary)
			}
			done, err := commands.ExportAgentClash(project.Project, selection, s.path(args[0]), binary)
			if err != nil {
				return err
			}
			if len(done.NotOneshot) > 0 {
				s.notef("Left out, since they do not run on oneshot: %s", strings.Join(done.NotOneshot, ", "))
			}
			if len(done.WithoutRubric) > 0 {
				s.notef("A pack has no judge, so these are scored without their rubrics: %s", strings.Join(done.WithoutRubric, ", "))
			}
			if s.json {
				return s.printJSON(done)
			}
			_, err = fmt.Fprintf(s.stdout, "Wrote %s. Next:\n\n  e2b template create %s --path %s --memory-mb 2048\n  agentclash challenge-pack publish %s\n",
				terminal.Count(len(done.Cases), "case"), done.Name, shellWord(done.Template), shellWord(done.Pack))
			return err
		},
	}
	selected.addCaseFlags(cmd.Flags())
	cmd.Flags().StringVar(&binary, "binary", "", "put this `FILE`, an ai-evals for Linux on amd64, in the template (default: this program)")
	return cmd
}
