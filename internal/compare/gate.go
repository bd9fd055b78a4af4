package compare

import (
	"fmt"
	"path"
	"slices"

	"aievals/internal/input"
	"aievals/internal/stats"
)

// DefaultPassMark is the pass rate that a gate asks for unless told otherwise.
const DefaultPassMark = 0.8

// Rules are what a gate asks of every candidate arm. Marks and shares are fractions.
type Rules struct {
	PassMark float64 `json:"pass_mark"`
	// CaseMark is a floor for each case's pass rate; 0 is none.
	CaseMark           float64 `json:"case_mark"`
	NoRegression       bool    `json:"no_regression"`
	RequireImprovement bool    `json:"require_improvement"`
	MaxUnscored        float64 `json:"max_unscored"`
	// AcceptChanged holds ids or globs of the baseline's cases that may have been edited or removed.
	AcceptChanged []string `json:"accept_changed"`
}

// Gate decides whether the candidate may ship. The first rule that applies to any arm gives the exit code: a critical
// case broke, there is no verdict, or the candidate falls short. Rules that cannot be applied are an *input.Error.
//
// Its tests are one-sided, since each flag asks about one direction.
func Gate(m Matching, rules Rules) (*Result, error) {
	if m.alone && (rules.NoRegression || rules.RequireImprovement) {
		return nil, input.Errorf("--no-regression and --require-improvement need a baseline: gate BASE CAND")
	}
	for _, pattern := range rules.AcceptChanged {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, input.Errorf("--accept-changed: %q is neither a case id nor a glob", pattern)
		}
	}
	rules.AcceptChanged = append([]string{}, rules.AcceptChanged...)
	r := measureAll(m)
	r.Rules = &rules

	tested := r.testable(rules.MaxUnscored)
	worse := holm(tested, func(c *Comparison) float64 { return *c.PWorse })
	better := holm(tested, func(c *Comparison) float64 { return *c.PBetter })
	for i, c := range tested {
		p, adjusted := *c.PWorse, worse[i]
		if *c.PBetter < p {
			p, adjusted = *c.PBetter, better[i]
		}
		c.decide(p, adjusted, stats.Alpha/float64(len(tested)))
	}

	r.exitOn(ExitCriticalBroken, r.eachArm(criticalBroken))
	r.exitOn(ExitNoVerdict, slices.Concat(r.unscored(rules.MaxUnscored), r.eachArm(rules.undecidable), r.unfrozen(m)))
	r.exitOn(ExitFailed, r.eachArm(rules.shortfalls))
	return r, nil
}

func (r *Result) eachArm(rule func(*Comparison) []string) []string {
	var reasons []string
	for i := range r.Comparisons {
		for _, reason := range rule(&r.Comparisons[i]) {
			reasons = append(reasons, r.Comparisons[i].Arm+": "+reason)
		}
	}
	return reasons
}

// naming gives a reason if there are cases to name in it.
func naming(format string, ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(format, someOf(ids))}
}

func criticalBroken(c *Comparison) []string {
	return naming("critical cases broke: %s", c.CriticalBroken)
}

func (rules Rules) undecidable(c *Comparison) []string {
	var floorless []string
	for _, now := range c.pair.candidate.arm.Cases {
		if rules.CaseMark > 0 && now.Scored() == 0 {
			floorless = append(floorless, now.ID)
		}
	}
	return slices.Concat(
		naming("critical cases have no score to go by: %s", c.criticalUnscored),
		naming("critical cases fail, and an outage hides whether they did in the baseline, where they never passed: %s", c.criticalNeverPassed),
		naming("cases have no score to hold to the case mark: %s", floorless),
		naming("only one side was judged: %s", c.judgedOnOneSide))
}

// unfrozen gives the reasons why the two sides did not face the same set of cases.
func (r *Result) unfrozen(m Matching) []string {
	unaccepted := func(ids []string) []string {
		return slices.DeleteFunc(slices.Clone(ids), r.Rules.accepts)
	}
	const advice = "; if that is meant, name them in --accept-changed"
	reasons := slices.Concat(
		naming("the baseline's cases were edited: %s"+advice, unaccepted(r.Edited)),
		naming("the baseline's cases have left the project: %s"+advice, unaccepted(r.Removed)))
	if m.incomparable != "" {
		reasons = append(reasons, m.incomparable)
	}
	return reasons
}

func (rules Rules) accepts(id string) bool {
	return slices.ContainsFunc(rules.AcceptChanged, func(pattern string) bool {
		matched, _ := path.Match(pattern, id)
		return matched || pattern == id
	})
}

func (rules Rules) shortfalls(c *Comparison) []string {
	var reasons, underFloor []string
	if rate := c.OverallPassRate; rate != nil && *rate < rules.PassMark-rounding {
		reasons = append(reasons, fmt.Sprintf("the pass rate, %s, is under the mark of %s", percentUnder(*rate), percent(rules.PassMark)))
	}
	for _, now := range c.pair.candidate.arm.Cases {
		if now.Scored() > 0 && now.Tally().Rate() < rules.CaseMark-rounding {
			underFloor = append(underFloor, fmt.Sprintf("%s (%d of %d)", now.ID, now.Pass, now.Scored()))
		}
	}
	if len(underFloor) > 0 {
		reasons = append(reasons, fmt.Sprintf("cases are under the case mark of %s: %s", percent(rules.CaseMark), someOf(underFloor)))
	}
	if rules.NoRegression && c.Verdict == VerdictWorse {
		reasons = append(reasons, fmt.Sprintf("it is significantly worse than the baseline (p = %.2g)", *c.PAdjusted))
	}
	if rules.RequireImprovement && c.Verdict != VerdictBetter && c.Verdict != VerdictNoBaseline {
		reasons = append(reasons, "it is not significantly better than the baseline")
	}
	return reasons
}
