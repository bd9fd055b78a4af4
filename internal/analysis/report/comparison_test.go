package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/report"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// gateOfBrokenCases has every case pass in the baseline, and fail the given check in the candidate.
func gateOfBrokenCases(t *testing.T, ids []string, check string) *compare.Result {
	side := func(variant string, counts summary.Counts) compare.Selection {
		arm := summary.Arm{Arm: run.NewArm(run.SurfaceOneshot, "", variant, run.Model{Name: "local/m1"})}
		for _, id := range ids {
			arm.Attempts = arm.Attempts.Plus(counts)
			arm.Cases = append(arm.Cases, summary.Case{
				PlannedCase: run.PlannedCase{ID: id, Critical: true}, Counts: counts, CommonestFailure: &summary.Failure{Check: run.Nullable(check)},
			})
		}
		selection, err := compare.Select(&summary.Summary{RunID: variant, Arms: []summary.Arm{arm}}, "")
		require.NoError(t, err)
		return selection
	}
	m, err := compare.Match(side("baseline", summary.Counts{Planned: 1, Pass: 1}), side("mine", summary.Counts{Planned: 1, Fail: 1}))
	require.NoError(t, err)
	result, err := compare.Gate(m, compare.DefaultRules())
	require.NoError(t, err)
	return result
}

func TestACasesTextStaysTextInAComparison(t *testing.T) {
	const odd = "a|b\n# c <b>d</b> [e](https://example.test) @f `g` \x1b[31m"
	result := gateOfBrokenCases(t, []string{odd}, odd)

	var text, markdown strings.Builder
	require.NoError(t, report.Text.WriteComparison(result, &text))
	require.NotContains(t, text.String(), "\x1b")
	require.NotContains(t, text.String(), "\n# c")
	require.Contains(t, text.String(), `\x1b[31m`)

	require.NoError(t, report.Markdown.WriteComparison(result, &markdown))
	const escaped = `a\|b \# c &lt;b&gt;d&lt;/b&gt; \[e\](https\://example.test) @&#8288;f ` + "\\`g\\`" + ` \\x1b\[31m`
	require.Contains(t, markdown.String(), "| "+escaped+" | broken, critical | 1/1 → 0/1 | "+escaped+" |")
	require.NotContains(t, strings.ReplaceAll(markdown.String(), escaped, ""), "example.test")
}

func TestAComparisonOfManyCasesStaysShort(t *testing.T) {
	var ids []string
	for i := range 5000 {
		ids = append(ids, fmt.Sprint("case-", i))
	}
	var markdown strings.Builder
	require.NoError(t, report.Markdown.WriteComparison(gateOfBrokenCases(t, ids, "contains"), &markdown))
	require.Less(t, markdown.Len(), 4000)
	require.Contains(t, markdown.String(), "and 4990 more")
	require.Contains(t, markdown.String(), "p &lt; 0.0001")
}

func TestAComparisonOfManyArmsFitsAComment(t *testing.T) {
	result := gateOfBrokenCases(t, []string{"a", "b", "c"}, "contains")
	result.Comparisons, result.Reasons = slices.Repeat(result.Comparisons, 2000), slices.Repeat(result.Reasons, 2000)
	var markdown strings.Builder
	require.NoError(t, report.Markdown.WriteComparison(result, &markdown))
	require.Less(t, markdown.Len(), 65_536)
	shown := strings.Count(markdown.String(), "### ")
	require.Greater(t, shown, 20)
	require.Contains(t, markdown.String(), fmt.Sprintf("and %d more; `--json`", 2000-shown))
}

func TestASmallDifferenceAsksForCases(t *testing.T) {
	result := gateOfBrokenCases(t, []string{"a"}, "contains")
	c := &result.Comparisons[0]
	c.Verdict, c.Needed = compare.VerdictCannotTell, &compare.Needed{Repeats: 5, Cases: 1979, Difference: 0.02}
	var text strings.Builder
	require.NoError(t, report.Text.WriteComparison(result, &text))
	require.Contains(t, text.String(), "add cases, not repeats: about 1979 would show a true difference of 2.0 points")
}

func TestNothingBecomesAnEmoji(t *testing.T) {
	var markdown strings.Builder
	require.NoError(t, report.Markdown.WriteComparison(gateOfBrokenCases(t, []string{"a"}, `contains ":x::+1:" :tada:`), &markdown))
	require.Contains(t, markdown.String(), "- `oneshot:mine:local/m1`: critical cases broke")
	require.Contains(t, markdown.String(), "### `oneshot:baseline:local/m1` (run baseline) → `oneshot:mine:local/m1` (run mine)")
	require.NotRegexp(t, `:[\w+-]+:`, regexp.MustCompile("`[^`]*`").ReplaceAllString(markdown.String(), "code"))
}
