package report

import (
	"fmt"
	"io"
	"strings"

	"aievals/internal/run"
	"aievals/internal/summary"
	"aievals/internal/terminal"
)

// briefCauses is how many causes of each sort a brief lists.
const briefCauses = 5

// Brief writes what a run ends with: each arm's headline figures, the warnings, and the first failures and errors.
// attempts may be nil.
func Brief(out io.Writer, s *summary.Summary, attempts []run.Attempt) error {
	var text strings.Builder
	counts := s.Attempts
	fmt.Fprintf(&text, "run %s, %s: %d of %d attempts done; %d pass, %d fail, %d error, %d skipped; total cost %s\n\n",
		terminal.Safe(s.RunID), s.State, counts.Done(), counts.Planned, counts.Pass, counts.Fail, counts.Error, counts.Skipped, terminal.USD(s.TotalCostUSD))

	var rows [][]string
	for _, arm := range s.Arms {
		m := arm.Metrics
		interval := terminal.Unknown
		if ci := m.PassRateCI95; ci != nil {
			interval = terminal.Percent(&ci[0]) + " to " + terminal.Percent(&ci[1])
		}
		rows = append(rows, []string{
			arm.Name, terminal.Percent(m.PassRate), interval, fmt.Sprintf("%d/%d", arm.Attempts.Scored(), arm.Attempts.Planned),
			terminal.Percent(m.FlakeRate), terminal.USD(m.CostPerSuccess), terminal.Milliseconds(m.LatencyMSMedian),
		})
	}
	header := []string{"ARM", "PASS RATE", "95% INTERVAL", "SCORED", "FLAKE RATE", "COST/SUCCESS", "MEDIAN LATENCY"}
	if err := terminal.Table(&text, header, rows); err != nil {
		return err
	}
	writeCauses(&text, "Failures", run.OutcomeFail, attempts)
	writeCauses(&text, "Errors", run.OutcomeError, attempts)
	if len(s.Warnings) > 0 {
		text.WriteString("\n")
	}
	for _, warning := range s.Warnings {
		text.WriteString("warning: " + terminal.Safe(warning) + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// writeCauses shows one example each of the first few ways in which attempts came to an outcome.
func writeCauses(text *strings.Builder, title string, outcome run.Outcome, attempts []run.Attempt) {
	seen := map[string]bool{}
	for _, attempt := range attempts {
		// Failures differ by case; an outage is the same for every case of a model.
		key := attempt.CaseID
		if outcome == run.OutcomeError {
			key = attempt.ModelName() + " " + string(attempt.Class)
		}
		if attempt.Outcome != outcome || seen[key] {
			continue
		}
		if len(seen) == 0 {
			text.WriteString("\n" + title + ", by example (`ai-evals show RUN ATTEMPT` has the whole):\n")
		}
		if seen[key] = true; len(seen) > briefCauses {
			text.WriteString("  …\n")
			return
		}
		fmt.Fprintf(text, "  %s  %s on %s\n      %s\n", attempt.ID, terminal.Safe(attempt.CaseID), terminal.Safe(attempt.Name), terminal.Line(Cause(attempt), 200))
	}
}

// Cause says in a sentence why an attempt did not pass. It may hold a model's text.
func Cause(attempt run.Attempt) string {
	if attempt.Class != "" && attempt.Error != "" {
		return string(attempt.Class) + ": " + attempt.Error
	}
	if check, ok := attempt.FirstFailure(); ok {
		return check.Name + ": " + check.Detail
	}
	return string(attempt.Class)
}
