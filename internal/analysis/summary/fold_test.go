package summary_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// randomRun fills most slots of a plan with figures of very different sizes, whose sums are sensitive to order.
func randomRun(random *rand.Rand, cases, repeat int) (*run.Manifest, []run.Attempt) {
	m := plan(run.SurfaceCLI)
	m.Repeat, m.Cases = repeat, nil
	var ids []string
	for i := range cases {
		ids = append(ids, fmt.Sprint("case-", i))
		m.Cases = append(m.Cases, run.PlannedCase{ID: ids[i], Category: fmt.Sprint(i % 3)})
	}
	m.Arms[0].CaseIDs, m.Arms[1].CaseIDs = ids, ids
	figure := func() float64 { return random.Float64() * float64(int64(1)<<random.IntN(60)) }
	var drawn []row
	for slot := range m.Slots() {
		r := rows[random.IntN(len(rows))]
		r.variant, r.caseID, r.latency, r.cost = slot.Arm.Variant, slot.CaseID, figure(), figure()
		if r.judge != nil {
			r.judge = new(100 * random.Float64())
		}
		if random.IntN(20) > 0 {
			drawn = append(drawn, r)
		}
	}
	attempts := records(m, drawn)
	for i := range attempts {
		attempts[i].Sandbox = []string{"", "landlock", "bubblewrap"}[random.IntN(3)]
		attempts[i].Sources = map[string]string{"agent": fmt.Sprint(random.IntN(3))}
	}
	return m, attempts
}

func TestTheOrderOfAttemptsChangesNoBit(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, attempts := randomRun(random, 1+random.IntN(12), 1+random.IntN(8))
		want, err := json.Marshal(summary.Fold(m, run.StateComplete, attempts))
		require.NoError(t, err)
		for range 3 {
			random.Shuffle(len(attempts), func(i, j int) { attempts[i], attempts[j] = attempts[j], attempts[i] })
			given := slices.Clone(attempts)
			got, err := json.Marshal(summary.Fold(m, run.StateComplete, attempts))
			require.NoError(t, err)
			require.Equal(t, string(want), string(got), "seed %d", seed)
			require.Equal(t, given, attempts)
		}
	}
}

func TestASummaryReadsBackTheSame(t *testing.T) {
	m, attempts := randomRun(rand.New(rand.NewPCG(1, 0)), 6, 12)
	m.ProjectCases, m.Official, m.Arms[0].PromptHash = map[string]string{"unselected": "h9"}, true, "p1"
	want := summary.Fold(m, run.StateComplete, attempts)
	data, err := json.Marshal(want)
	require.NoError(t, err)
	var got summary.Summary
	require.NoError(t, run.Decode("summary", data, &got))
	require.Equal(t, want, &got)
	require.True(t, got.Official)
	require.Equal(t, m.ProjectCases, got.ProjectCases)
	require.Equal(t, "p1", got.Arms[0].PromptHash)
	require.Equal(t, []string{"bubblewrap", "landlock"}, got.Arms[0].Sandboxes)
	require.Equal(t, map[string][]string{"agent": {"0", "1", "2"}}, got.Arms[0].Sources)
}

func TestACaseCarriesItsCountsAndCommonestFailure(t *testing.T) {
	m := plan(run.SurfaceOneshot)
	attempts := records(m, []row{rows[2], rows[3], rows[3], rows[4], rows[7]})
	arm := summary.Fold(m, run.StateRunning, attempts).Arms[0]
	data, err := json.Marshal(arm.Cases[0])
	require.NoError(t, err)
	requireClose(t, decoded(t, []byte(`{"case_id": "sum", "hash": "h1", "critical": true, "category": "flow", "difficulty": "easy",
		"judged": true, "planned": 4, "pass": 0, "fail": 3, "error": 0, "skipped": 0,
		"estimated_cost_mean": 0.012333333333333, "latency_ms_mean": 1233.333333333333,
		"commonest_failure": {"check": "rubric", "error_class": null, "count": 2, "attempt_id": "`+attempts[1].ID+`"}}`)), decoded(t, data))
	require.Equal(t, "parses (no_artifact)", arm.Cases[1].CommonestFailure.String(), "a tie goes to the earliest")
	require.Nil(t, arm.Cases[2].CommonestFailure)
}

func TestWarnings(t *testing.T) {
	for want, change := range map[string]func(*run.Manifest, *run.Attempt){
		"local/m1 has no price":                   func(m *run.Manifest, _ *run.Attempt) { m.Arms[0].Settings.Price, m.Arms[1].Settings.Price = nil, nil },
		"local/j has no price":                    func(m *run.Manifest, _ *run.Attempt) { m.Judge = &run.Model{Provider: "local", ID: "j"} },
		"no token usage was reported for 1 of 1":  func(_ *run.Manifest, a *run.Attempt) { a.Usage, a.SpentUSD = nil, nil },
		"the total cost is unknown":               func(_ *run.Manifest, a *run.Attempt) { a.SpentUSD = nil },
		"builtin/m1 is scripted":                  func(m *run.Manifest, _ *run.Attempt) { m.Arms[0].Provider = run.ScriptedProvider },
		"1 of 16 attempts, which have no score (": func(_ *run.Manifest, a *run.Attempt) { a.Score = run.Unscored(run.Faultf(run.ClassAuth, "")) },
		"not on offer":                            func(_ *run.Manifest, a *run.Attempt) { a.Outcome, a.Class = run.OutcomeFail, run.ClassUnavailable },
		"calls lost in flight: 2":                 func(_ *run.Manifest, a *run.Attempt) { a.CallsLost = 2 },
		"cut off at the token cap":                func(_ *run.Manifest, a *run.Attempt) { a.StopReason = "length" },
		"1 of 16 chats ended early":               func(_ *run.Manifest, a *run.Attempt) { a.StopReason = run.StopToolsRefused },
		"rubrics were not judged":                 func(m *run.Manifest, _ *run.Attempt) { m.Provenance.JudgeSkipped = true },
		"not in the run's plan":                   func(_ *run.Manifest, a *run.Attempt) { a.CaseID = "stray" },
	} {
		t.Run(want, func(t *testing.T) {
			m := plan(run.SurfaceOneshot)
			attempts := records(m, rows[:1])
			require.Empty(t, summary.Fold(m, run.StateRunning, attempts).Warnings)
			change(m, &attempts[0])
			warnings := summary.Fold(m, run.StateRunning, attempts).Warnings
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0].String(), want)

			stored, err := json.Marshal(warnings)
			require.NoError(t, err)
			require.JSONEq(t, "["+strconv.Quote(warnings[0].String())+"]", string(stored))
			var read []summary.Warning
			require.NoError(t, json.Unmarshal(stored, &read))
			require.Equal(t, warnings, read)
		})
	}
}

func TestExactlyOnTheUnscoredLimitIsAllowed(t *testing.T) {
	for percent := range 100 {
		require.False(t, summary.Counts{Planned: 100, Pass: 100 - percent}.TooUnscored(float64(percent)/100))
		require.True(t, summary.Counts{Planned: 100, Pass: 99 - percent}.TooUnscored(float64(percent)/100))
	}
	require.True(t, summary.Counts{Planned: 5, Error: 5}.TooUnscored(1), "no limit makes a verdict out of nothing")
}

func BenchmarkFold200000Attempts(b *testing.B) {
	m, attempts := randomRun(rand.New(rand.NewPCG(1, 0)), 10526, 10)
	b.ReportAllocs()
	for b.Loop() {
		summary.Fold(m, run.StateComplete, attempts)
	}
}

func TestACheckThatWasNotCheckedEarnsNothingAndIsWarnedOf(t *testing.T) {
	m := plan(run.SurfaceOneshot)
	attempts := records(m, []row{rows[2]})
	attempts[0].Checks = []run.Check{
		{Layer: run.LayerValidity, Passed: true}, {Layer: run.LayerTask}, {Layer: run.LayerTask, Passed: true, NotChecked: true},
	}
	folded := summary.Fold(m, run.StateRunning, attempts)
	require.Equal(t, 0.5, *folded.Arms[0].Metrics.DeterministicScoreMean)
	require.Regexp(t, `1 of \d+ cases have checks that do not apply on this surface`, folded.Warnings)
}
