package summary_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// row is one attempt. checks has a character each for parse, grounding, execution, output match and a text check:
// 1 passed, 0 failed, - not reached, . not in this case. It is empty when nothing was generated.
type row struct {
	variant, caseID string
	outcome         run.Outcome
	class           run.Class
	checks          string
	judge           *float64
	latency, cost   float64
	usage           [4]int64
	tools           string
}

var rows = []row{
	{"a", "sum", "pass", "", "1111.", new(90.0), 1200, .012, [4]int64{100, 50, 10, 40}, "read edit"},
	{"a", "sum", "pass", "", "1111.", new(85.0), 900, .009, [4]int64{80, 60, 0, 30}, "read edit"},
	{"a", "sum", "fail", "", "1110.", nil, 1500, .015, [4]int64{120, 0, 20, 70}, "edit"},
	{"a", "sum", "fail", "", "1111.", new(60.0), 1100, .011, [4]int64{90, 10, 0, 35}, "read edit"},
	{"a", "mail", "fail", "no_artifact", "0---.", nil, 400, .002, [4]int64{40, 0, 0, 5}, ""},
	{"a", "mail", "error", "judge", "1111.", nil, 5000, .05, [4]int64{500, 0, 0, 500}, "read"},
	{"a", "mail", "pass", "", "1111.", new(100.0), 2100, .021, [4]int64{200, 100, 0, 90}, "read edit test"},
	{"a", "mail", "fail", "unavailable", "10--.", nil, 1700, .017, [4]int64{150, 0, 0, 80}, "edit read"},
	{"a", "greet", "pass", "", "....1", nil, 350, .001, [4]int64{10, 0, 0, 4}, ""},
	{variant: "a", caseID: "greet", outcome: "error", class: "provider"},
	{variant: "a", caseID: "greet", outcome: "skipped", class: "cancelled"},
	{variant: "a", caseID: "dead", outcome: "error", class: "provider"},
	{"b", "greet", "pass", "", "....1", nil, 2000, .004, [4]int64{10, 0, 0, 4}, ""},
	{"b", "greet", "fail", "", "....0", nil, 3000, .006, [4]int64{10, 0, 0, 4}, ""},
}

const judgeCall = 0.001

func plan(surface run.Surface) *run.Manifest {
	model := run.Model{Name: "local/m1", Provider: "local", ID: "m1", Price: &run.Price{}}
	return &run.Manifest{
		RunID: "r1", Repeat: 4,
		Cases: []run.PlannedCase{
			{ID: "sum", Hash: "h1", Critical: true, Category: "flow", Difficulty: "easy", Judged: true},
			{ID: "mail", Category: "flow", Difficulty: "hard", Judged: true},
			{ID: "greet", Category: "text", Difficulty: "easy"},
			{ID: "dead", Category: "app"},
		},
		Arms: []run.PlannedArm{
			{Arm: run.NewArm(surface, "", "a", model), Settings: model, CaseIDs: []string{"sum", "mail", "greet", "dead"}},
			{Arm: run.NewArm(surface, "", "b", model), Settings: model, CaseIDs: []string{"greet"}},
		},
	}
}

func records(m *run.Manifest, rows []row) []run.Attempt {
	stages := []run.Stage{run.StageParse, run.StageGrounding, run.StageExecution, run.StageOutputMatch, ""}
	names := []string{"parses", "grounded", "runs", "matches", "contains"}
	repetitions := map[string]int{}
	var attempts []run.Attempt
	for _, r := range rows {
		arm := m.Arms[r.variant[0]-'a'].Arm
		repetitions[arm.Name+r.caseID]++
		a := run.Attempt{CaseID: r.caseID, Arm: arm, Repetition: repetitions[arm.Name+r.caseID]}
		a.ID = run.AttemptID(m.RunID, r.caseID, arm.Name, a.Repetition)
		a.Outcome, a.Class, a.JudgeScore, a.Tools = r.outcome, r.class, r.judge, strings.Fields(r.tools)
		a.SpentUSD, a.JudgeUSD = new(r.cost), new(0.0)
		if r.checks != "" {
			a.Effort = run.Effort{
				Usage:   &run.Usage{Input: r.usage[0], CacheRead: r.usage[1], CacheWrite: r.usage[2], Output: r.usage[3]},
				CostUSD: new(r.cost), LatencyMS: new(r.latency), Iterations: len(a.Tools) + 1,
			}
			a.DeterministicPass = new(!strings.ContainsAny(r.checks, "0-"))
		}
		for i, mark := range r.checks {
			if mark != '.' {
				a.Checks = append(a.Checks, run.Check{Name: names[i], Layer: 1 + min(1, i/2), Stage: stages[i], Passed: mark == '1', NotReached: mark == '-'})
			}
		}
		if r.judge != nil {
			a.Checks = append(a.Checks, run.Check{Name: "rubric", Layer: run.LayerJudge, Passed: r.outcome == run.OutcomePass})
			a.SpentUSD, a.JudgeUSD = new(r.cost+judgeCall), new(judgeCall)
		}
		attempts = append(attempts, a)
	}
	return attempts
}

func decoded(t *testing.T, data []byte) (value any) {
	t.Helper()
	require.NoError(t, json.Unmarshal(data, &value))
	return value
}

func asJSON(t *testing.T, value any) map[string]any {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return decoded(t, data).(map[string]any)
}

func requireClose(t *testing.T, want, got any) {
	t.Helper()
	switch want := want.(type) {
	case float64:
		require.NotNil(t, got)
		require.InDelta(t, want, got, 1e-10)
	case []any:
		require.InDeltaSlice(t, want, got, 1e-10)
	case map[string]any:
		require.Len(t, got, len(want))
		for key := range want {
			require.Contains(t, got, key)
			requireClose(t, want[key], got.(map[string]any)[key])
		}
	default:
		require.Equal(t, want, got)
	}
}

// The values were worked out from rows with NumPy and SciPy, and share no formula with the code: pass@k by math.comb,
// the interval by solving the score equation with optimize.brentq, efficiency by stats.gmean.
func TestEveryMetric(t *testing.T) {
	want := map[string][2]string{
		"pass_rate":                {`0.611111111111111`, `0.5`},
		"pass_rate_ci95":           {`[0.17813581707452994, 0.9193092869799043]`, `[0.05462075552885197, 0.9453792444711481]`},
		"deterministic_pass_rate":  {`0.75`, `0.5`},
		"deterministic_score_mean": {`0.8333333333333334`, `0.5`},
		"category_pass_rate":       {`{"flow": 0.41666666666666663, "text": 1, "app": null}`, `{"text": 0.5}`},
		"difficulty_pass_rate":     {`{"easy": 0.75, "hard": 0.3333333333333333}`, `{"easy": 0.5}`},
		"parse_rate":               {`0.875`, `null`},
		"grounding_rate":           {`0.75`, `null`},
		"execution_rate":           {`0.75`, `null`},
		"output_match_rate":        {`0.625`, `null`},
		"pass_any_k":               {`{"1": 0.6111111111111112, "2": 0.8333333333333334, "3": 1, "4": 1}`, `{"1": 0.5, "2": 1, "3": null, "4": null}`},
		"pass_all_k":               {`{"1": 0.611111111111111, "2": 0.3888888888888889, "3": 0.3333333333333333, "4": 0.3333333333333333}`, `{"1": 0.5, "2": 0, "3": null, "4": null}`},
		"runs_per_case":            {`2`, `2`},
		"flake_rate":               {`1`, `1`},
		"path_consistency":         {`0.5416666666666666`, `null`},
		"judge_score_mean":         {`83.75`, `null`},
		"judge_score_median":       {`87.5`, `null`},
		"judge_score_p10":          {`67.5`, `null`},
		"judge_score_min":          {`60`, `null`},
		"latency_ms_mean":          {`1156.25`, `2500`},
		"latency_ms_median":        {`1150`, `2500`},
		"tokens_prompt_mean":       {`130`, `10`},
		"tokens_completion_mean":   {`44.25`, `4`},
		"tokens_total_mean":        {`174.25`, `14`},
		"tool_calls_mean":          {`1.5`, `0`},
		"iterations_mean":          {`2.5`, `1`},
		"estimated_cost_mean":      {`0.011`, `0.005`},
		"cost_per_success":         {`0.022`, `0.01`},
		"latency_per_success":      {`2312.5`, `5000`},
		"quality_score":            {`64.02777777777779`, `50`},
		"efficiency_score":         {`67.41998624632421`, `68.00735254367721`},
		"value_score":              {`43.167518971604814`, `34.003676271838605`},
		"total_cost_usd":           {`0.142`, `0.01`},
	}
	m := plan(run.SurfaceFrontendFlow)
	s := summary.Fold(m, run.StateRunning, records(m, rows))
	for i, arm := range s.Arms {
		got := asJSON(t, arm.Metrics)
		require.Len(t, got, len(want))
		for name, values := range want {
			t.Run(arm.Variant+"/"+name, func(t *testing.T) {
				require.Contains(t, got, name)
				requireClose(t, decoded(t, []byte(values[i])), got[name])
			})
		}
	}
	require.InDelta(t, 0.152, *s.TotalCostUSD, 1e-12)
	require.InDelta(t, 4*judgeCall, *s.JudgeCostUSD, 1e-12)
	require.Equal(t, summary.Counts{Planned: 20, Pass: 5, Fail: 5, Error: 3, Skipped: 1}, s.Attempts)
}

func TestUnknownIsNullAndNeverAMeanOfTheRest(t *testing.T) {
	for name, c := range map[string]struct {
		forget func(*run.Attempt)
		null   []string
	}{
		"usage":   {func(a *run.Attempt) { a.Usage = nil }, []string{"tokens_prompt_mean", "tokens_completion_mean", "tokens_total_mean"}},
		"cost":    {func(a *run.Attempt) { a.CostUSD = nil }, []string{"estimated_cost_mean", "cost_per_success"}},
		"spend":   {func(a *run.Attempt) { a.SpentUSD = nil }, []string{"total_cost_usd"}},
		"latency": {func(a *run.Attempt) { a.LatencyMS = nil }, []string{"latency_ms_mean", "latency_ms_median", "latency_per_success", "efficiency_score", "value_score"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := plan(run.SurfaceFrontendFlow)
			attempts := records(m, rows)
			c.forget(&attempts[2])
			s := summary.Fold(m, run.StateRunning, attempts)
			var null []string
			for metric, value := range asJSON(t, s.Arms[0].Metrics) {
				if value == nil {
					null = append(null, metric)
				}
			}
			require.ElementsMatch(t, c.null, null)
			require.Equal(t, name == "spend", s.TotalCostUSD == nil)
		})
	}
}

func TestEfficiency(t *testing.T) {
	for name, c := range map[string]struct {
		change func(m *run.Manifest, b []run.Attempt)
		a, b   *float64
	}{
		"an unknown cost leaves latency alone": {func(_ *run.Manifest, b []run.Attempt) { b[0].CostUSD = nil }, new(100.0), new(46.25)},
		"so does a free arm":                   {func(_ *run.Manifest, b []run.Attempt) { *b[0].CostUSD, *b[1].CostUSD = 0, 0 }, new(100.0), new(46.25)},
		"an instant arm is the best": {func(_ *run.Manifest, b []run.Attempt) {
			*b[0].LatencyMS, *b[1].LatencyMS = 0, 0
		}, new(0.0), new(100.0)},
		"another surface is no rival": {func(m *run.Manifest, _ []run.Attempt) { m.Arms[1].Surface = run.SurfaceCLI }, new(100.0), new(100.0)},
		"nor is an arm with no score": {func(_ *run.Manifest, b []run.Attempt) {
			b[0].Outcome, b[1].Outcome = run.OutcomeError, run.OutcomeError
		}, new(100.0), nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := plan(run.SurfaceFrontendFlow)
			attempts := records(m, rows)
			c.change(m, attempts[len(attempts)-2:])
			s := summary.Fold(m, run.StateRunning, attempts)
			require.Equal(t, c.a, s.Arms[0].Metrics.EfficiencyScore)
			require.Equal(t, c.b, s.Arms[1].Metrics.EfficiencyScore)
		})
	}
}

func TestFlakeRateCountsOnlyCasesScoredTwice(t *testing.T) {
	m := plan(run.SurfaceOneshot)
	metrics := summary.Fold(m, run.StateRunning, records(m, []row{rows[0], rows[1], rows[4], rows[6], rows[8], rows[9]})).Arms[0].Metrics
	require.Equal(t, new(0.5), metrics.FlakeRate)
}

func TestAnArmThatCallsNoToolHasNoPathConsistency(t *testing.T) {
	m := plan(run.SurfaceOneshot)
	require.Nil(t, summary.Fold(m, run.StateRunning, records(m, rows)).Arms[1].Metrics.PathConsistency)
}

func TestAnAnswerThatTheJudgeFailsIsWorthLessThanTheMark(t *testing.T) {
	for _, c := range []struct{ mark, score, worth float64 }{{0, 85, 79}, {0, 60, 60}, {50, 60, 49}} {
		m, failed := plan(run.SurfaceOneshot), rows[3]
		m.Judge, failed.judge = &run.Model{PassMark: int(c.mark)}, &c.score
		metrics := summary.Fold(m, run.StateRunning, records(m, []row{failed})).Arms[0].Metrics
		require.Equal(t, &c.worth, metrics.QualityScore)
		require.Equal(t, &c.score, metrics.JudgeScoreMean)
	}
}

func TestAFailureWithNoChecksReachedNoStage(t *testing.T) {
	m := plan(run.SurfaceOneshot)
	attempts := records(m, []row{rows[0], rows[2]})
	attempts[1].Checks = nil
	metrics := summary.Fold(m, run.StateRunning, attempts).Arms[0].Metrics
	require.Equal(t, new(0.5), metrics.ParseRate)
	require.Equal(t, new(0.5), metrics.DeterministicScoreMean)
}

func TestARunWithNoRecordsHasNoFigures(t *testing.T) {
	s := summary.Fold(plan(run.SurfaceCLI), run.StateRunning, nil)
	var known []string
	for metric, value := range asJSON(t, s.Arms[0].Metrics) {
		if _, isMap := value.(map[string]any); value != nil && !isMap {
			known = append(known, metric)
		}
	}
	require.ElementsMatch(t, []string{"runs_per_case", "total_cost_usd"}, known)
	require.Len(t, s.Arms[0].Cases, 4)
}
