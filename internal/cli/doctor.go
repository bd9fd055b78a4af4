package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/terminal"
	"aievals/internal/windmill/commands"
)

func init() {
	register(newDoctorCommand)
	register(newSetupCommand)
}

func newDoctorCommand(s *session) *cobra.Command {
	var work workFlags
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Say what this machine lacks for running generated code, and what its sandbox leaves open",
		Long:    "Probes the sandbox and runs a script in each language on offer. It downloads nothing, and exits 1 if something is missing.",
		Example: "  ai-evals doctor\n  ai-evals doctor --sandbox landlock --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := work.project(s)
			if err != nil {
				return err
			}
			return s.printReadiness(commands.Doctor(cmd.Context(), project.Project, s.stderr))
		},
	}
	work.addSandbox(cmd.Flags())
	return cmd
}

func newSetupCommand(s *session) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:     "setup",
		Short:   "Install the pinned outside programs ahead of time",
		Long:    "Installs into the user's cache, or $AI_EVALS_CACHE, what a run would install on first need. Exits 1 if something could not be installed.",
		Example: "  ai-evals setup\n  ai-evals setup --all",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			return s.printReadiness(commands.Setup(cmd.Context(), project.Project, all, s.stderr))
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "install every tool, also those that few runs need")
	return cmd
}

func (s *session) printReadiness(report *commands.Readiness, err error) error {
	if err != nil {
		return err
	}
	if s.json {
		err = s.printJSON(report)
	} else {
		err = s.printParts(report)
	}
	if err == nil && !report.OK {
		return exitStatus(exitFailed)
	}
	return err
}

func (s *session) printParts(report *commands.Readiness) error {
	var rows [][]string
	var notes strings.Builder
	pending := false
	for _, part := range report.Parts {
		if part.State == commands.PartMissing || part.State == commands.PartWarning {
			fmt.Fprintf(&notes, "\n%s %s: %s\n", part.Kind, part.Name, part.Detail)
			part.Detail = "see below"
		}
		pending = pending || part.State == commands.PartPending
		rows = append(rows, []string{part.Kind, strings.TrimSpace(part.Name + " " + part.Version), string(part.State), part.Detail})
	}
	if pending {
		fmt.Fprintf(&notes, "\nPending tools are installed into %s on first need, or now by `ai-evals setup --all`.\n", report.Cache)
	}
	if len(report.SandboxGaps) > 0 {
		fmt.Fprintf(&notes, "\nWhat this sandbox leaves open to generated code:\n  - %s\n", strings.Join(report.SandboxGaps, "\n  - "))
	}
	if err := terminal.Table(s.stdout, []string{"KIND", "NAME", "STATE", "DETAIL"}, rows); err != nil {
		return err
	}
	_, err := fmt.Fprint(s.stdout, terminal.Safe(notes.String()))
	return err
}
