package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
	"aievals/internal/terminal"
)

// csvCellWidth keeps well within the 32,767 characters of a spreadsheet's cell.
const csvCellWidth = 2000

var (
	caseFields = []string{
		"run_id", "arm", "surface", "agent", "variant_name", "provider", "model", "case_id", "category", "difficulty", "critical",
		"planned", "pass", "fail", "error", "skipped", "pass_rate", "flaky", "estimated_cost_mean", "latency_ms_mean",
		"failing_check", "error_class", "attempt_id", "detail",
	}
	// armFields name what armValues returns.
	armFields = []string{
		"scripted", "arm_pass_rate", "arm_ci95_low", "arm_ci95_high", "arm_unscored", "arm_unavailable", "parse_rate", "grounding_rate",
		"execution_rate", "output_match_rate", "quality_score", "efficiency_score", "value_score",
	}
)

func armValues(arm *summary.Arm) []string {
	m := &arm.Metrics
	var low, high *float64
	if m.PassRateCI95 != nil {
		low, high = &m.PassRateCI95[0], &m.PassRateCI95[1]
	}
	return []string{
		strconv.FormatBool(arm.Scripted()), decimal(m.PassRate), decimal(low), decimal(high), strconv.Itoa(arm.Attempts.Unscored()),
		strconv.Itoa(arm.ErrorClasses[run.ClassUnavailable]), decimal(m.ParseRate), decimal(m.GroundingRate), decimal(m.ExecutionRate),
		decimal(m.OutputMatchRate), decimal(m.QualityScore), decimal(m.EfficiencyScore), decimal(m.ValueScore),
	}
}

// decimal leaves an unknown figure empty, which a spreadsheet does not take for zero.
func decimal(figure *float64) string {
	if figure == nil {
		return ""
	}
	return strconv.FormatFloat(*figure, 'f', -1, 64)
}

// writeCSV writes a row for each case of each arm.
func (r *Report) writeCSV(out io.Writer) error {
	rows := [][]string{slices.Concat(caseFields, armFields, []string{"warning"})}
	for i := range r.Arms {
		arm, warning := &r.Arms[i], ""
		if arm.Scripted() {
			warning = scriptedNotice
		}
		for _, c := range r.cases[i] {
			var failure summary.Failure
			if c.CommonestFailure != nil {
				failure = *c.CommonestFailure
			}
			row := slices.Concat([]string{
				r.RunID, arm.Name, string(arm.Surface), string(arm.Agent), arm.Variant, arm.Provider, arm.Model, c.ID, c.Category, c.Difficulty,
				strconv.FormatBool(c.Critical), strconv.Itoa(c.Planned), strconv.Itoa(c.Pass), strconv.Itoa(c.Fail), strconv.Itoa(c.Error),
				strconv.Itoa(c.Skipped), decimal(c.PassRate), strconv.FormatBool(c.Flaky()), decimal(c.EstimatedCostMean), decimal(c.LatencyMSMean),
				string(failure.Check), string(failure.Class), failure.AttemptID, string(c.Detail),
			}, armValues(arm), []string{warning})
			for j := range row {
				row[j] = defuse(row[j])
			}
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// formulaStart matches where a spreadsheet would begin a formula. In many locales it splits a file at semicolons, and
// then pays no heed to quotes that open in the middle of its own cells.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`)

// defuse makes a cell one line that no spreadsheet evaluates. None of our own figures is negative.
func defuse(text string) string {
	return formulaStart.ReplaceAllString(terminal.Line(text, csvCellWidth), "$1'$2")
}
