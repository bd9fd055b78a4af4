package sequential

import (
	"fmt"
	"strings"

	"aievals/internal/terminal"
)

// String gives the evidence as percentages of what each decision needs.
func (e Evidence) String() string {
	return fmt.Sprintf("worse %.0f%%, no worse %.0f%%, better %.0f%%", 100*e.Worse, 100*e.NoWorse, 100*e.Better)
}

// Brief is the decision, or else the evidence so far.
func (f Finding) Brief() string {
	switch {
	case f.Decision != Undecided:
		return strings.ReplaceAll(string(f.Decision), "_", " ")
	case f.Stop == StopErrors:
		return "no verdict: too many attempts have no score"
	case len(f.Unclear) > 0:
		return "repeating " + terminal.Count(len(f.Unclear), "unclear case")
	default:
		return "evidence for " + f.Evidence.String()
	}
}

// Describe says what was found. If that is nothing, it says why, what could be hidden, and what would help.
func (f Finding) Describe(detect float64) string {
	switch f.Decision {
	case Better:
		return "better on these cases"
	case NoWorse:
		return fmt.Sprintf("no worse: a fall of %.10g points or more is ruled out on these cases", 100*detect)
	case Worse:
		var places []string
		if f.WorseOverall {
			places = append(places, "on these cases")
		}
		for _, name := range f.WorseCategories {
			places = append(places, "in "+name)
		}
		return "worse " + terminal.JoinSome(places, ", ", 10)
	case NoBaseline:
		return "no baseline to compare it with"
	}
	hidden := fmt.Sprintf("a fall of up to %.1f points could be hidden", 100*f.FallRuledOut)
	if f.FallRuledOut >= 1 {
		hidden = "a fall of any size could be hidden"
	}
	if f.LeansWorse {
		hidden = "it leans to worse, and " + hidden
	}
	if len(f.Unclear) > 0 {
		return "undecided: these cases are critical or look broken, and need more repeats: " + terminal.JoinSome(f.Unclear, ", ", 10)
	}
	return fmt.Sprintf(map[Stop]string{
		"":           "undecided, with rounds still to run: %s",
		StopCeiling:  "undecided when --repeat was reached: %s; add cases, or raise --repeat or --detect",
		StopBaseline: "undecided when the baseline's repeats were used up: %s; add cases, store a baseline with more repeats, or raise --detect",
		StopCopies:   "undecided, and the repeats are copies: %s; add cases",
		StopErrors:   "undecided, since too many attempts have no score: %s",
	}[f.Stop], hidden)
}
