package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"aievals/internal/analysis"
	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/report"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep"
)

func init() { register(newCompareCommand) }

type compareFlags struct {
	sweepFlags
	decide   decideFlags
	rules    ruleFlags
	output   comparisonOutput
	pairwise pairwiseFlags
}

func newCompareCommand(s *session) *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare [BASE CAND]",
		Short: "Tell a real difference between variants, models, surfaces or runs from noise",
		Long: `Tell a real difference between variants, models, surfaces or runs from noise.

With several revisions, variants, models, temperatures, efforts, targets or agents, it runs one sweep and compares each against the first.
With several surfaces, it compares every pair.
With BASE and CAND, it compares stored runs. Each is a run's id, latest, history:latest or the path of a summary.json,
and RUN@WORD picks the arms with that surface, agent, variant, revision or model.

It also shows what gate would decide, and takes gate's flags for that. A candidate that is worse still exits 0.`,
		Example: `  ai-evals compare --variant baseline --variant mine --model local/m1 --repeat 5
  ai-evals compare --variant baseline,mine --model local/m1 --until-decided
  ai-evals compare --revision main,my-branch --surface frontend-flow --model local/m1 --until-decided
  ai-evals compare latest@baseline latest@mine
  ai-evals compare latest@baseline latest@mine --judge local/judge --pairwise 'Which reply is clearer?'
  ai-evals compare history:latest latest --format markdown`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 0 && len(args) != 2 {
				return input.Errorf("expected two runs, BASE and CAND, or none")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.output.check(s, cmd.Flags()); err != nil {
				return err
			}
			project, err := f.project(s)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return f.sweep(s, cmd, project)
			}
			return f.stored(s, cmd, project, args[0], args[1])
		},
	}
	f.add(cmd.Flags())
	f.decide.add(cmd.Flags())
	f.rules.add(cmd.Flags())
	f.output.add(cmd.Flags())
	f.pairwise.add(cmd.Flags())
	cmd.Flags().BoolVar(&f.request.DryRun, "dry-run", false, "show the sweep's plan and stop")
	return cmd
}

// againstFirst gives the arms of the sweep their baselines.
func (f *compareFlags) againstFirst(numbers *summary.Summary) (compare.Matching, error) {
	chosen := f.request.Selection
	axes := compare.Axes{Revisions: f.request.Revisions, Variants: chosen.Variants, Agents: chosen.Agents, Surfaces: chosen.Surfaces}
	for i := range numbers.Arms {
		if arm := &numbers.Arms[i]; arm.Settings.Name != run.NoModel.Name && !slices.Contains(axes.Models, arm.ModelName()) {
			axes.Models = append(axes.Models, arm.ModelName())
		}
	}
	return compare.AgainstFirst(numbers, axes)
}

func (f *compareFlags) sweep(s *session, cmd *cobra.Command, project *sweep.Runner) (err error) {
	if f.request.UntilDecided, err = f.decide.request(f.rules, f.maxUnscored, f.againstFirst); err != nil {
		return err
	}
	plan, err := f.plan(cmd, project)
	if err != nil {
		return err
	}
	rules := f.rules.asFractions(s, f.maxUnscored)
	compareArms := func(numbers *summary.Summary) (*compare.Result, error) {
		matching, err := f.againstFirst(numbers)
		if err != nil {
			return nil, err
		}
		return compare.Compare(matching, rules)
	}
	// What cannot be compared is refused before it is paid for.
	if _, err := compareArms(summary.Fold(plan.Manifest, run.StateRunning, nil)); err != nil {
		return err
	}
	if err := f.checkPairwise(s, project); err != nil {
		return err
	}
	if f.request.DryRun {
		return s.printPlan(project, plan)
	}
	final, err := f.watch(s, project, func(options sweep.RunOptions) (*summary.Summary, error) {
		return project.Run(cmd.Context(), plan, options)
	})
	if err != nil {
		return err
	}
	for _, warning := range final.Warnings {
		s.notef("warning: %s", warning)
	}
	result, err := compareArms(final)
	if err != nil {
		return err
	}
	promoteErr := f.promoteIfOfficial(cmd.Context(), s, project, final)
	return cmp.Or(promoteErr, f.finish(cmd.Context(), s, project, result, final.RunID, nil))
}

func (f *compareFlags) stored(s *session, cmd *cobra.Command, project *sweep.Runner, baselineName, candidateName string) error {
	var misplaced string
	gate := newGateCommand(s).Flags()
	cmd.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		if gate.Lookup(flag.Name) == nil && typed(cmd.Flags(), flag.Name) && !f.pairwise.takes(flag.Name) {
			misplaced = flag.Name
		}
	})
	if misplaced != "" {
		return input.Errorf("--%s is for a new sweep, and cannot go with stored runs; pick their arms with RUN@WORD", misplaced)
	}
	if err := f.checkPairwise(s, project); err != nil {
		return err
	}
	candidate, err := analysis.FindArms(project.Project, candidateName)
	if err != nil {
		return err
	}
	matching, err := analysis.Match(project.Project, baselineName, candidate, true)
	if err != nil {
		return err
	}
	result, err := compare.Compare(matching, f.rules.asFractions(s, f.maxUnscored))
	if err != nil {
		return err
	}
	return f.finish(cmd.Context(), s, project, result, "", []string{baselineName, candidateName})
}

// comparisonOutput is how compare and gate print.
type comparisonOutput struct {
	name   string
	format *report.Format
}

func comparisonFormats() []*report.Format {
	return slices.DeleteFunc(slices.Clone(report.Formats()), func(f *report.Format) bool { return f.WriteComparison == nil })
}

func (o *comparisonOutput) add(flags *pflag.FlagSet) {
	flags.StringVar(&o.name, "format", report.Text.Name, "print as `FORMAT`: "+strings.Join(formatNames(comparisonFormats()), ", "))
}

func (o *comparisonOutput) check(s *session, flags *pflag.FlagSet) (err error) {
	if o.format, err = chooseFormat(s, flags, comparisonFormats(), o.name, ""); err == nil {
		s.json = o.format == report.JSON
	}
	return err
}

// print ends the command with the result's exit code.
func (o *comparisonOutput) print(s *session, result *compare.Result) error {
	if err := o.format.WriteComparison(result, s.stdout); err != nil {
		return err
	}
	if o.format != report.Text {
		// These formats are usually sent to a file, and a job's log should still say why it failed.
		for _, reason := range result.Reasons {
			s.notef("%s", reason)
		}
	}
	return exitStatus(result.ExitCode)
}
