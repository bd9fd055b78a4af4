package command

import (
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/compare"
	"aievals/internal/summary"
)

func init() { register(newGateCommand) }

// gateFlags holds the marks as percentages.
type gateFlags struct {
	rules  compare.Rules
	output comparisonOutput
}

func newGateCommand(s *session) *cobra.Command {
	var f gateFlags
	cmd := &cobra.Command{
		Use:   "gate [BASE] CAND",
		Short: "Decide whether a run may ship, and say so in the exit code",
		Long: `Decide whether a run may ship, and say so in the exit code. The first rule that applies to any arm decides:

  2  a critical case broke
  3  no verdict: too much is unscored, the baseline's cases changed, or the runs cannot be compared
  1  under the mark, or short of --case-mark, --no-regression or --require-improvement
  0  passed

BASE and CAND are each a run's id, latest, history:latest or the path of a summary.json. RUN@WORD picks the arms with
that surface, agent, variant or model. Without BASE, the mark alone is checked.`,
		Example: `  ai-evals gate history:latest latest --no-regression
  ai-evals gate latest@baseline latest@mine --require-improvement
  ai-evals gate latest --pass-mark 90`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.output.check(s, cmd.Flags()); err != nil {
				return err
			}
			return f.gate(s, args)
		},
	}
	flags := cmd.Flags()
	percentVar(flags, &f.rules.PassMark, "pass-mark", 100*compare.DefaultPassMark, "fail when the pass rate is under `PERCENT`")
	percentVar(flags, &f.rules.CaseMark, "case-mark", 0, "fail when any case's pass rate is under `PERCENT`")
	flags.BoolVar(&f.rules.NoRegression, "no-regression", false, "fail when the candidate is significantly worse")
	flags.BoolVar(&f.rules.RequireImprovement, "require-improvement", false, "fail unless the candidate is significantly better")
	flags.StringSliceVar(&f.rules.AcceptChanged, "accept-changed", nil, "allow the baseline's case with this `ID`, or those that match a glob, to be edited or removed")
	percentVar(flags, &f.rules.MaxUnscored, "max-unscored", 100*summary.DefaultMaxUnscored, "give no verdict when over `PERCENT` of an arm's attempts have no score")
	f.output.add(flags)
	return cmd
}

func (f *gateFlags) gate(s *session, runs []string) error {
	rules := f.asFractions(s)
	project, err := s.project()
	if err != nil {
		return err
	}
	candidate, err := project.FindArms(runs[len(runs)-1])
	if err != nil {
		return err
	}
	matching := compare.Alone(candidate)
	if len(runs) == 2 {
		if matching, err = project.Match(runs[0], candidate, false); err != nil {
			return err
		}
	}
	result, err := compare.Gate(matching, rules)
	if err != nil {
		return err
	}
	return f.output.print(s, result)
}

func (f *gateFlags) asFractions(s *session) compare.Rules {
	rules := f.rules
	for _, flag := range []struct {
		name  string
		value *float64
	}{{"pass-mark", &rules.PassMark}, {"case-mark", &rules.CaseMark}, {"max-unscored", &rules.MaxUnscored}} {
		// A mark given as a fraction would let nearly everything through.
		if flag.value != &rules.MaxUnscored && *flag.value > 0 && *flag.value < 1 {
			s.notef("warning: --%s takes a percentage, so %[2]g means %[2]g%% and not %.10[3]g%%", flag.name, *flag.value, 100**flag.value)
		}
		*flag.value /= 100
	}
	for i, id := range rules.AcceptChanged {
		rules.AcceptChanged[i] = strings.TrimSpace(id)
	}
	return rules
}
