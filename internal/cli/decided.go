package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/pflag"

	"aievals/internal/analysis"
	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/sequential"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep"
	"aievals/internal/sweep/producer"
)

// decideFlags ask for a run that stops once it is decided.
type decideFlags struct {
	untilDecided bool
}

func (f *decideFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.untilDecided, "until-decided", false, "run in rounds until each candidate is better, worse or no worse, with --repeat as the ceiling (here 10 by default)")
}

// request is nil without --until-decided.
func (f *decideFlags) request(rules ruleFlags, maxUnscored float64, match func(*summary.Summary) (compare.Matching, error)) (*producer.UntilDecided, error) {
	switch {
	case !f.untilDecided:
		return nil, nil
	case rules.Detect < 1 || rules.Detect > 50:
		return nil, input.Errorf("--detect %g: expected from 1 to 50 points", rules.Detect)
	}
	plan := run.UntilDecided{Detect: rules.Detect / 100, Margin: rules.Margin / 100, MaxUnscored: new(maxUnscored / 100), SeekImprovement: rules.RequireImprovement}
	return &producer.UntilDecided{UntilDecided: plan, Match: match}, nil
}

// againstFlags are those of `run` and the producer, whose baseline is a stored one.
type againstFlags struct {
	decideFlags
	against string
	rules   ruleFlags
}

// decidingFlags are the names of those.
var decidingFlags = []string{"until-decided", "against", "detect", "margin", "require-improvement"}

func (f *againstFlags) add(flags *pflag.FlagSet) {
	f.decideFlags.add(flags)
	flags.StringVar(&f.against, "against", "", "with --until-decided, hold the run to `BASE`: a stored run, RUN@WORD or history:latest")
	f.rules.addMargin(flags)
	f.rules.addDetect(flags)
	flags.BoolVar(&f.rules.RequireImprovement, "require-improvement", false, "with --until-decided, go on past no worse while a gain of --detect is possible")
}

func (f *againstFlags) request(s *session, flags *pflag.FlagSet, project *sweep.Runner, maxUnscored float64) (*producer.UntilDecided, error) {
	if !f.untilDecided {
		for _, name := range decidingFlags[1:] {
			if typed(flags, name) {
				return nil, input.Errorf("--%s goes with --until-decided", name)
			}
		}
		return nil, nil
	}
	if f.against == "" {
		return nil, input.Errorf("--until-decided needs a baseline: add --against BASE, or let `ai-evals compare` run both sides")
	}
	against, err := analysis.Pin(project.Project, f.against)
	if err != nil {
		return nil, err
	}
	asked, err := f.decideFlags.request(f.rules, maxUnscored, func(planned *summary.Summary) (compare.Matching, error) {
		candidate, err := compare.Select(planned, "")
		if err != nil {
			return compare.Matching{}, err
		}
		matching, err := analysis.Match(project.Project, against, candidate, false)
		if why := matching.Incomparable(); why != "" && strings.HasPrefix(against, analysis.NewestSnapshot) {
			// A pull request is still held to its critical cases.
			s.notef("warning: the gate will have no verdict: %s", why)
		} else if why != "" {
			err = input.Errorf("--against: %s", why)
		}
		return matching, err
	})
	if err == nil {
		asked.Against = against
	}
	return asked, err
}

// ceiling is --repeat, or its default. A suite's own repeats are meant for fixed runs, and are too few to decide on.
func (f *selectionFlags) ceiling() int {
	return cmp.Or(f.chosen.Repeat, sequential.DefaultCeiling)
}
