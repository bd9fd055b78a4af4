package compare

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"aievals/internal/run"
	"aievals/internal/stats"
)

// rounding is far below any real difference between rates, and far above the error of computing one.
const rounding = 1e-11

// smallestDifference is what repeats are sized for when the two sides came out level.
const smallestDifference = 0.05

// The exit codes of a comparison or a gate.
const (
	ExitPassed         = 0
	ExitFailed         = 1
	ExitCriticalBroken = 2
	ExitNoVerdict      = 3
)

// Result is what `compare --json` and `gate --json` print.
type Result struct {
	Format   int `json:"format"`
	ExitCode int `json:"exit_code"`
	// Reasons holds every breach of the rule that decided the exit code.
	Reasons []string `json:"reasons"`
	// Rules is nil unless this is a gate.
	Rules *Rules `json:"rules,omitempty"`
	// Edited and Removed list the baseline's cases that have since changed or left the project. None is compared,
	// unless only its `critical` changed.
	Edited      []string     `json:"edited"`
	Removed     []string     `json:"removed"`
	Comparisons []Comparison `json:"comparisons"`
}

// Compare tests each pair for a difference in either direction. The exit code is ExitNoVerdict if more than
// maxUnscored of an arm is unscored, or if nothing can be compared; a candidate that is merely worse exits 0.
func Compare(m Matching, maxUnscored float64) *Result {
	r := measureAll(m)
	tested := r.testable(maxUnscored)
	adjusted := holm(tested, func(c *Comparison) float64 { return c.tails().TwoSided() })
	for i, c := range tested {
		c.decide(c.tails().TwoSided(), adjusted[i], stats.Alpha/2/float64(len(tested)))
	}
	reasons := r.unscored(maxUnscored)
	if m.incomparable != "" {
		reasons = append(reasons, m.incomparable)
	} else if len(reasons) == 0 && len(tested) == 0 {
		reasons = append(reasons, "no arm has a baseline with a case in common, unedited and scored on both sides")
	}
	r.exitOn(ExitNoVerdict, reasons)
	return r
}

func measureAll(m Matching) *Result {
	r := &Result{Format: run.Format, Reasons: []string{}, Comparisons: make([]Comparison, len(m.pairs))}
	r.Edited, r.Removed = m.changed()
	for i, p := range m.pairs {
		r.Comparisons[i] = measure(p)
	}
	return r
}

// exitOn lets the first rule that has reasons decide.
func (r *Result) exitOn(code int, reasons []string) {
	if r.ExitCode == ExitPassed && len(reasons) > 0 {
		r.ExitCode, r.Reasons = code, reasons
	}
}

// testable returns the comparisons that can have a verdict, and marks the rest.
func (r *Result) testable(maxUnscored float64) []*Comparison {
	var tested []*Comparison
	for i := range r.Comparisons {
		switch c := &r.Comparisons[i]; {
		case c.Baseline == nil:
			c.Verdict = VerdictNoBaseline
		case c.CasesCompared == 0, c.Baseline.Attempts.TooUnscored(maxUnscored), c.Candidate.Attempts.TooUnscored(maxUnscored):
			c.Verdict = VerdictNone
		default:
			tested = append(tested, c)
		}
	}
	return tested
}

func holm(comparisons []*Comparison, pValue func(*Comparison) float64) []float64 {
	values := make([]float64, len(comparisons))
	for i, c := range comparisons {
		values[i] = pValue(c)
	}
	return stats.Holm(values)
}

func (c *Comparison) tails() stats.Tails {
	return stats.Tails{Worse: *c.PWorse, Better: *c.PBetter}
}

// decide gives the verdict. alpha is the one-sided level that a rerun would have to reach.
func (c *Comparison) decide(p, adjusted, alpha float64) {
	c.PValue, c.PAdjusted = &p, &adjusted
	// The test weighs a case by its scored attempts and the rate does not, so gaps could set the two against each other.
	switch significant := stats.Significant(adjusted); {
	case significant && *c.PWorse < *c.PBetter && *c.Difference < 0:
		c.Verdict = VerdictWorse
	case significant && *c.PBetter < *c.PWorse && *c.Difference > 0:
		c.Verdict = VerdictBetter
	default:
		c.Verdict = VerdictCannotTell
		size := math.Abs(*c.Difference)
		if size == 0 {
			size = smallestDifference
		}
		had := min(c.pair.baseline.run.Repeat, c.pair.candidate.run.Repeat)
		c.Needed = &Needed{Repeats: max(had+1, stats.RepeatsToDetect(c.paired, size, alpha)), Difference: size}
	}
}

// unscored gives a reason for each arm, on either side, that has too few scores. A shared baseline is named once.
func (r *Result) unscored(maxShare float64) []string {
	var reasons []string
	seen := map[[2]string]bool{}
	for i := range r.Comparisons {
		p := r.Comparisons[i].pair
		for _, s := range []*side{p.baseline, &p.candidate} {
			if s == nil || !s.arm.Attempts.TooUnscored(maxShare) || seen[[2]string{s.run.RunID, s.arm.Name}] {
				continue
			}
			seen[[2]string{s.run.RunID, s.arm.Name}] = true
			limit := fmt.Sprintf("at most %s may be", percent(maxShare))
			if s.arm.Attempts.Scored() == 0 {
				limit = "a verdict needs a score"
			}
			reasons = append(reasons, fmt.Sprintf(
				"%s: %d of %d attempts are unscored (%s), and %s; `ai-evals run --resume %s` tries them again",
				s.arm.Name, s.arm.Attempts.Unscored(), s.arm.Attempts.Planned, s.arm.UnscoredCauses(), limit, s.run.RunID))
		}
	}
	return reasons
}

// percent shows a limit as the user gave it.
func percent(fraction float64) string {
	return strconv.FormatFloat(100*fraction, 'g', 10, 64) + "%"
}

// percentUnder rounds down, so that a rate just under a mark never reads as on it.
func percentUnder(fraction float64) string {
	return percent(math.Floor((fraction+rounding)*1e4) / 1e4)
}

// someOf keeps a reason short. The comparison's own lists are whole.
func someOf(ids []string) string {
	const most = 20
	if len(ids) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:most], ", "), len(ids)-most)
	}
	return strings.Join(ids, ", ")
}
