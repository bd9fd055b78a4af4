package report

import (
	"fmt"
	"slices"
	"strings"

	"aievals/internal/compare"
	"aievals/internal/summary"
	"aievals/internal/terminal"
)

// comparisonHeadline is empty for a comparison that has its verdicts, since it decides nothing.
func comparisonHeadline(r *compare.Result) string {
	switch {
	case r.ExitCode == compare.ExitNoVerdict:
		return "No verdict (exit 3)"
	case r.Rules == nil:
		return ""
	case r.ExitCode == compare.ExitPassed:
		return "Gate passed"
	default:
		return fmt.Sprintf("Gate failed (exit %d)", r.ExitCode)
	}
}

func changedCaseNotes(r *compare.Result) []string {
	var notes []string
	if len(r.Edited) > 0 {
		notes = append(notes, "Edited since the baseline: "+someCases(r.Edited))
	}
	if len(r.Removed) > 0 {
		notes = append(notes, "Removed since the baseline: "+someCases(r.Removed))
	}
	return notes
}

func comparisonTitle(c *compare.Comparison) string {
	switch string(c.BaselineRunID) {
	case "":
		return fmt.Sprintf("%s (run %s)", c.Arm, c.RunID)
	case c.RunID:
		return fmt.Sprintf("%s → %s (run %s)", c.BaselineArm, c.Arm, c.RunID)
	default:
		return fmt.Sprintf("%s (run %s) → %s (run %s)", c.BaselineArm, c.BaselineRunID, c.Arm, c.RunID)
	}
}

// comparisonFacts gives rows of a label and its value.
func comparisonFacts(r *compare.Result, c *compare.Comparison) [][]string {
	var facts [][]string
	add := func(label, format string, args ...any) {
		facts = append(facts, []string{label, fmt.Sprintf(format, args...)})
	}
	bothSides := func(label string, figure func(compare.Totals) string) {
		if c.Baseline == nil {
			add(label, "%s", figure(c.Candidate))
		} else {
			add(label, "%s → %s", figure(*c.Baseline), figure(c.Candidate))
		}
	}
	bare := func(rate *float64) string { return strings.TrimSuffix(terminal.Percent(rate), "%") }

	if c.Baseline == nil {
		add("pass rate (%)", "%s", bare(c.CandidatePassRate))
	} else {
		add("pass rate (%)", "%s → %s, with %s compared", bare(c.BaselinePassRate), bare(c.CandidatePassRate), terminal.Count(c.CasesCompared, "case"))
	}
	if r.Rules != nil {
		add("mark (%)", "%.10g, against %s on all the candidate's scored cases", 100*r.Rules.PassMark, bare(c.OverallPassRate))
	}
	if c.Difference != nil {
		add("difference", "%+.1f points (95%% interval %+.1f to %+.1f)", 100**c.Difference, 100*c.DifferenceCI95[0], 100*c.DifferenceCI95[1])
	}
	if c.PValue != nil {
		add("exact test", "%s", pValueWords(r, c))
	}
	add("verdict", "%s", verdictWords(r, c))
	bothSides("cost per attempt", func(t compare.Totals) string { return terminal.USD(t.EstimatedCostMean) })
	bothSides("cost per success", func(t compare.Totals) string { return terminal.USD(t.CostPerSuccess) })
	bothSides("mean latency", func(t compare.Totals) string { return terminal.Milliseconds(t.LatencyMSMean) })
	bothSides("unscored attempts", func(t compare.Totals) string {
		return fmt.Sprintf("%d of %d", t.Attempts.Unscored(), t.Attempts.Planned)
	})
	for _, list := range []struct {
		label string
		ids   []string
	}{{"broken", c.Broken}, {"critical broken", c.CriticalBroken}, {"fixed", c.Fixed}, {"flaky", c.Flaky}, {"new", c.New}, {"no score", c.Unscored}} {
		if len(list.ids) > 0 {
			add(list.label, "%s", someCases(list.ids))
		}
	}
	return facts
}

func pValueWords(r *compare.Result, c *compare.Comparison) string {
	p := func(value float64) string {
		if value < 0.0001 {
			return "p < 0.0001"
		}
		return fmt.Sprintf("p = %.3g", value)
	}
	words := p(*c.PValue) + ", two-sided"
	if r.Rules != nil {
		words = p(*c.PValue) + ", one-sided"
	}
	if *c.PAdjusted != *c.PValue {
		words += "; " + p(*c.PAdjusted) + " once corrected for several candidates"
	}
	return words
}

func verdictWords(r *compare.Result, c *compare.Comparison) string {
	switch c.Verdict {
	case compare.VerdictBetter, compare.VerdictWorse:
		return "significantly " + string(c.Verdict) + " on these cases"
	case compare.VerdictCannotTell:
		return fmt.Sprintf("cannot tell from noise; about %s would show a true difference of %.1f points",
			terminal.Count(c.Needed.Repeats, "repeat"), 100*c.Needed.Difference)
	case compare.VerdictNoBaseline:
		if r.Rules != nil {
			return "no baseline, so it is held to the mark alone"
		}
		return "no baseline to compare it with"
	default:
		if c.CasesCompared == 0 {
			return "none: no case is unedited and scored on both sides"
		}
		return "none: too much is unscored"
	}
}

func worstRegressions(c *compare.Comparison) (header []string, rows [][]string) {
	passed := func(counts summary.Counts) string { return fmt.Sprintf("%d/%d", counts.Pass, counts.Scored()) }
	for i, regression := range c.Regressions {
		if i == comparisonMostRegressions {
			rows = append(rows, []string{fmt.Sprintf("and %d more", len(c.Regressions)-i), "", "", "", ""})
			break
		}
		state := "slipped"
		if regression.Broken {
			state = "broken"
		}
		if regression.Critical {
			state += ", critical"
		}
		check, attempt := "", ""
		if regression.Failure != nil {
			check, attempt = regression.Failure.String(), regression.Failure.AttemptID
		}
		rows = append(rows, []string{regression.CaseID, state, passed(regression.Baseline) + " → " + passed(regression.Candidate), check, attempt})
	}
	return []string{"worst regressions", "state", "passed", "failing check", "attempt"}, rows
}

func someCases(ids []string) string {
	if more := len(ids) - comparisonMostCases; more > 0 {
		ids = append(slices.Clone(ids[:comparisonMostCases]), fmt.Sprintf("and %d more", more))
	}
	return strings.Join(ids, ", ")
}
