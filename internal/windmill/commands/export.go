package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/cli"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/sweep"
	"aievals/internal/terminal"
)

// exportSuite is exported when nothing is selected.
const exportSuite = "bench"

// Export writes an AgentClash challenge pack.
var Export = cli.Command{Under: "export", New: newExportAgentClashCommand}

func newExportAgentClashCommand(s cli.Session) *cobra.Command {
	var selected func(*sweep.Runner) (config.Selection, error)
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
			project, err := s.Project()
			if err != nil {
				return err
			}
			if !slices.ContainsFunc([]string{"suite", "surface", "case", "tag"}, cmd.Flags().Changed) {
				if _, ok := project.Settings.Suites[exportSuite]; !ok {
					return input.Errorf("the settings have no suite %s: select cases, or take all with --surface oneshot", exportSuite)
				}
				_ = cmd.Flags().Set("suite", exportSuite) // The flag takes any text.
			}
			selection, err := selected(project)
			if err != nil {
				return err
			}
			if binary != "" {
				binary = s.Path(binary)
			}
			done, err := exportAgentClash(project.Project, selection, s.Path(args[0]), binary)
			if err != nil {
				return err
			}
			if len(done.NotOneshot) > 0 {
				s.Notef("Left out, since they do not run on oneshot: %s", strings.Join(done.NotOneshot, ", "))
			}
			if len(done.WithoutRubric) > 0 {
				s.Notef("A pack has no judge, so these are scored without their rubrics: %s", strings.Join(done.WithoutRubric, ", "))
			}
			return s.Print(done, func() error {
				_, err := fmt.Fprintf(s.Stdout, "Wrote %s. Next:\n\n  e2b template create %s --path %s --memory-mb 2048\n  agentclash challenge-pack publish %s\n",
					terminal.Count(len(done.Cases), "case"), done.Name, cli.ShellWord(done.Template), cli.ShellWord(done.Pack))
				return err
			})
		},
	}
	selected = cli.CaseFlags(cmd.Flags())
	cmd.Flags().StringVar(&binary, "binary", "", "put this `FILE`, an ai-evals for Linux on amd64, in the template (default: this program)")
	return cmd
}
