package commands

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/cli"
	"aievals/internal/project/config"
	"aievals/internal/terminal"
)

// The commands that make a machine ready for generated code.
var (
	Doctor = cli.Command{New: newDoctorCommand}
	Setup  = cli.Command{New: newSetupCommand}
)

func newDoctorCommand(s cli.Session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		GroupID: cli.GroupMachine,
		Short:   "Say what this machine lacks for running generated code, and what its sandbox leaves open",
		Long:    "Probes the sandbox and runs a script in each language on offer. It downloads nothing, and exits 1 if something is missing.",
		Example: "  ai-evals doctor\n  ai-evals doctor --sandbox landlock --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.Project()
			if err != nil {
				return err
			}
			report, err := doctor(cmd.Context(), project.Project, s.Stderr)
			return printReadiness(s, report, err)
		},
	}
	config.AddFlags(cmd.Flags(), config.RunsCode)
	return cmd
}

func newSetupCommand(s cli.Session) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:     "setup",
		GroupID: cli.GroupMachine,
		Short:   "Install the pinned outside programs ahead of time",
		Long:    "Installs into the user's cache, or $AI_EVALS_CACHE, what a run would install on first need. Exits 1 if something could not be installed.",
		Example: "  ai-evals setup\n  ai-evals setup --all",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.Project()
			if err != nil {
				return err
			}
			report, err := setup(cmd.Context(), project.Project, all, s.Stderr)
			return printReadiness(s, report, err)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "install every tool, also those that few runs need")
	return cmd
}

func printReadiness(s cli.Session, report *Readiness, err error) error {
	if err != nil {
		return err
	}
	err = s.Print(report, func() error { return printParts(s, report) })
	if err == nil && !report.OK {
		return cli.ErrFailed
	}
	return err
}

func printParts(s cli.Session, report *Readiness) error {
	var rows [][]string
	var notes strings.Builder
	pending := false
	for _, part := range report.Parts {
		if part.State == PartMissing || part.State == PartWarning {
			fmt.Fprintf(&notes, "\n%s %s: %s\n", part.Kind, part.Name, part.Detail)
			part.Detail = "see below"
		}
		pending = pending || part.State == PartPending
		rows = append(rows, []string{part.Kind, strings.TrimSpace(part.Name + " " + part.Version), string(part.State), part.Detail})
	}
	if pending {
		fmt.Fprintf(&notes, "\nPending tools are installed into %s on first need, or now by `ai-evals setup --all`.\n", report.Cache)
	}
	if len(report.SandboxGaps) > 0 {
		fmt.Fprintf(&notes, "\nWhat this sandbox leaves open to generated code:\n  - %s\n", strings.Join(report.SandboxGaps, "\n  - "))
	}
	if err := terminal.Table(s.Stdout, []string{"KIND", "NAME", "STATE", "DETAIL"}, rows); err != nil {
		return err
	}
	_, err := fmt.Fprint(s.Stdout, terminal.Safe(notes.String()))
	return err
}
