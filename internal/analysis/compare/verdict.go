package compare

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"aievals/internal/analysis/stats"
	"aievals/internal/analysis/summary"
)

// smallestDifference is what advice is sized for when the two sides came out level.
const smallestDifference = 0.05

// The levels of the categories' tests and of the overall test with the case as the unit add up to stats.Alpha. On a
// large suite noise seldom reaches the margin, so these two bound the gate's false alarms. On a small one the exact
// test uses only part of its level: see simulation_test.go.
const (
	categoryAlpha = 0.01
	caseAlpha     = stats.Alpha - categoryAlpha
)

// collapseFall is the least pass rate from which a category's fall to nothing is a collapse.
const collapseFall = 0.5

// Needed says about how many repeats a side, or how many cases, would show a true difference of the given size, four
// times in five.
type Needed struct {
	Repeats int `json:"repeats"`
	// Cases is set when more repeats would not help. Repeats is then what the runs had.
	Cases      int     `json:"cases,omitempty"`
	Difference float64 `json:"difference"`
}

// Category is one category's part of the compared cases.
type Category struct {
	Name              string  `json:"category"`
	Cases             int     `json:"cases_compared"`
	BaselinePassRate  float64 `json:"baseline_pass_rate"`
	CandidatePassRate float64 `json:"candidate_pass_rate"`
	PWorse            float64 `json:"p_worse"`
}

func (c Category) String() string {
	return fmt.Sprintf("%s (%.0f%% → %.0f%% on %d of the cases)", c.Name, 100*c.BaselinePassRate, 100*c.CandidatePassRate, c.Cases)
}

// decide gives each comparison its verdict, by a test with one side or two.
func decide(tested []*Comparison, margin, sides float64) {
	worse, better := make([]float64, len(tested)), make([]float64, len(tested))
	for i, c := range tested {
		worse[i], better[i] = *c.PWorse, *c.PBetter
		if sides == 2 {
			worse[i] = stats.Tails{Worse: *c.PWorse, Better: *c.PBetter}.TwoSided()
			better[i] = worse[i]
		}
	}
	worseAdjusted, betterAdjusted := stats.Holm(worse), stats.Holm(better)
	for i, c := range tested {
		c.PValue, c.PAdjusted, c.Needed = &worse[i], &worseAdjusted[i], nil
		if *c.PBetter < *c.PWorse {
			c.PValue, c.PAdjusted = &better[i], &betterAdjusted[i]
		}
		// The test weighs a case by its scored attempts and the rate does not, so gaps could set the two against each other.
		fell, rose := *c.PWorse < *c.PBetter && *c.Difference < 0, *c.PBetter < *c.PWorse && *c.Difference > 0
		decided := stats.Significant(*c.PAdjusted) && (fell || rose) && c.material(margin, sides)
		c.WorseOverall = decided && fell
		switch {
		case c.WorseOverall || len(c.WorseCategories) > 0:
			c.Verdict = VerdictWorse
		case decided:
			c.Verdict = VerdictBetter
		default:
			c.Verdict, c.Needed = VerdictCannotTell, c.needed(margin, stats.Alpha/sides/float64(len(tested)))
		}
	}
}

// material reports whether the difference is large, or would hold on other cases. Repeats alone can make any
// difference significant, as when they are copies of one answer.
func (c *Comparison) material(margin, sides float64) bool {
	if math.Abs(*c.Difference) >= margin-rounding {
		return true
	}
	tails := stats.CaseTest(c.paired)
	if *c.Difference < 0 {
		return sides*tails.Worse <= caseAlpha
	}
	return sides*tails.Better <= caseAlpha
}

// needed advises on a rerun, which would have to reach the one-sided level alpha.
func (c *Comparison) needed(margin, alpha float64) *Needed {
	size := cmp.Or(math.Abs(*c.Difference), max(margin, smallestDifference))
	had := min(c.pair.baseline.run.Repeat, c.pair.candidate.run.Repeat)
	copies := had > 1 && !slices.ContainsFunc(c.after, summary.Case.Flaky) && !slices.ContainsFunc(c.before, summary.Case.Flaky)
	if size < margin-rounding || copies && *c.Difference == 0 {
		return &Needed{Repeats: had, Cases: max(len(c.paired)+1, stats.CasesToDetect(c.paired, size, alpha)), Difference: size}
	}
	return &Needed{Repeats: max(had+1, stats.RepeatsToDetect(c.paired, size, alpha)), Difference: size}
}

// testCategories finds the categories whose fall is real and material. They share the level alpha.
func (c *Comparison) testCategories(margin, alpha float64) {
	names, groups := c.categories()
	level, churn := stats.Tarone(groups, alpha), stats.ChurnOf(c.paired)
	for i, group := range groups {
		var was, now stats.Series
		for _, p := range group {
			was.Add(p.Baseline.Rate())
			now.Add(p.Candidate.Rate())
		}
		fall, p := *was.Mean()-*now.Mean(), stats.ExactTest(group).Worse
		if fall < rounding || !stats.Significant(p) {
			continue
		}
		// When a rewording moves cases both ways all over the suite, some category always falls by the margin.
		large := margin == 0 || fall >= margin-rounding && !churn.Explains(group, fall, level)
		// A small category could never reach the shared level. Noise takes every pass from several cases at once far
		// less often than p says, so a collapse needs no correction.
		collapsed := len(group) > 1 && *now.Mean() == 0 && fall >= max(margin, collapseFall)-rounding
		if collapsed || p <= level+rounding && (large || stats.CaseTest(group).Worse <= level+rounding) {
			c.WorseCategories = append(c.WorseCategories, Category{names[i], len(group), *was.Mean(), *now.Mean(), p})
		}
	}
}

// categories groups the compared cases as the candidate does, and as the baseline did wherever that differs, so that
// moving cases to another category hides nothing. A category of all the cases is left to the overall test.
func (c *Comparison) categories() (names []string, groups [][]stats.Paired) {
	// No two groups of one side start with the same case.
	seen := map[int][]int{}
	for _, cases := range [][]summary.Case{c.after, c.before} {
		members := map[string][]int{}
		for i := range cases {
			members[cases[i].Category] = append(members[cases[i].Category], i)
		}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			places := members[name]
			if name == "" || len(places) == len(cases) || slices.Equal(seen[places[0]], places) {
				continue
			}
			seen[places[0]] = places
			group := make([]stats.Paired, len(places))
			for i, place := range places {
				group[i] = c.paired[place]
			}
			names, groups = append(names, name), append(groups, group)
		}
	}
	return names, groups
}
