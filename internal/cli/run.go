package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/sweep"
)

func init() { register(newRunCommand) }

// runFlags are those of `ai-evals run` and of the producer.
type runFlags struct {
	sweepFlags
	resume   string
	keepPlan bool
	decide   againstFlags
}

func newRunCommand(s *session) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Plan, run and summarise a sweep",
		Example: `  ai-evals run --model builtin/reference,builtin/faulty --repeat 3
  ai-evals run --suite smoke --variant baseline,mine --model local/m1
  ai-evals run --target bot --repeat 3
  ai-evals run --model local/m1 --until-decided --against history:latest
  ai-evals run --resume latest`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(s, cmd) },
	}
	f.add(cmd.Flags())
	f.addModes(cmd)
	return cmd
}

func (f *runFlags) addModes(cmd *cobra.Command) {
	f.decide.add(cmd.Flags())
	cmd.Flags().BoolVar(&f.request.DryRun, "dry-run", false, "show the plan and its estimated cost, and stop")
	cmd.Flags().StringVar(&f.resume, "resume", "", "do only what has no score yet in `RUN`")
	cmd.Flags().StringVar(&f.request.RunID, "run-id", "", "give the run this `ID`; if that run exists, follow it and do not start another")
	cmd.Flags().BoolVar(&f.keepPlan, "keep-plan", false, "with --run-id, go on with an existing run even if the project or the selection has changed")
}

func (f *runFlags) run(s *session, cmd *cobra.Command) error {
	project, err := f.project(s)
	if err != nil {
		return err
	}
	var start func(sweep.RunOptions) (*summary.Summary, error)
	if cmd.Flags().Changed("resume") {
		planned := []string{"suite", "surface", "case", "tag", "variant", "agent", "model", "target", "replies", "repeat", "rounds", "no-judge", "official", "run-id", "dry-run",
			"temperature", "reasoning-effort", "sample", "seed", "reuse", "revision"}
		for _, single := range config.Singles {
			if single.Planned {
				planned = append(planned, single.FlagName())
			}
		}
		for _, name := range append(planned, decidingFlags...) {
			// A variable's selection gives way to the run's own, but whoever asks for a dry run must not be billed.
			if typed(cmd.Flags(), name) || (name == "dry-run" && f.request.DryRun) {
				return input.Errorf("--%s cannot go with --resume, which keeps the run's own plan", name)
			}
		}
		start = func(options sweep.RunOptions) (*summary.Summary, error) {
			return project.Resume(cmd.Context(), f.resume, options)
		}
	} else {
		if err := f.checkNaming(cmd); err != nil {
			return err
		}
		if f.request.UntilDecided, err = f.decide.request(s, cmd.Flags(), project, f.maxUnscored); err != nil {
			return err
		}
		plan, err := f.plan(cmd, project)
		if err != nil {
			return err
		}
		if f.request.DryRun {
			return s.printPlan(project, plan)
		}
		start = func(options sweep.RunOptions) (*summary.Summary, error) {
			options.RunID, options.KeepPlan = f.request.RunID, f.keepPlan
			return project.Run(cmd.Context(), plan, options)
		}
	}

	final, err := f.watch(s, project, start)
	if err == nil && f.detach {
		project.NoteQueueMismatch(cmd.Context(), f.nats, f.runID)
	}
	switch {
	case err != nil:
		return err
	case f.detach && s.json:
		return s.printJSON(map[string]string{"run_id": f.runID})
	case f.detach:
		_, err := fmt.Fprintln(s.stdout, f.runID)
		return err
	default:
		// The snapshot comes first, so that a closed pipe cannot cost it. The summary is printed even if it fails.
		promoteErr := f.promoteIfOfficial(cmd.Context(), s, project, final)
		return cmp.Or(promoteErr, f.conclude(s, project, final))
	}
}

func (f *runFlags) checkNaming(cmd *cobra.Command) error {
	if f.request.RunID != "" {
		return fleet.CheckRunID(f.request.RunID)
	}
	if typed(cmd.Flags(), "keep-plan") {
		return input.Errorf("--keep-plan goes with --run-id")
	}
	return nil
}
