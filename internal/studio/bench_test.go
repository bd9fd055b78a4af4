package studio_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/run"
	"aievals/internal/studio"
)

// generate writes a run of two arms. The baseline always passes. On the other arm, a third of the cases always fail,
// and a third fail on every second repeat.
func generate(t testing.TB, dir, id string, cases, repeat int) (lastAttempt string) {
	m := &run.Manifest{Format: run.Format, RunID: id, Repeat: repeat, Provenance: run.Provenance{Timestamp: time.Now()}, ProjectCases: map[string]string{}}
	var ids []string
	places := map[string]int{}
	for i := range cases {
		ids = append(ids, fmt.Sprintf("case-%06d", i))
		m.Cases, m.ProjectCases[ids[i]], places[ids[i]] = append(m.Cases, run.PlannedCase{ID: ids[i], Hash: "0123456789abcdef"}), "0123456789abcdef", i
	}
	model := run.Model{Name: "p/m", Provider: "p", ID: "m", Price: &run.Price{}}
	for _, variant := range []string{"baseline", "mine"} {
		m.Arms = append(m.Arms, run.PlannedArm{Arm: run.NewArm(run.SurfaceOneshot, "", variant, model), Settings: model, CaseIDs: ids})
	}
	writer, err := results.OpenWriter(t.Context(), filepath.Join(dir, "results", id), m, nil)
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, writer.Apply(run.Event{Kind: run.EventBegin, Epoch: 1}))
	for slot := range m.Slots() {
		kind := places[slot.CaseID] % 3
		passed := slot.Arm.Variant == "baseline" || kind == 0 || kind == 1 && slot.Repetition%2 == 1
		attempt := slot.Attempt(1)
		attempt.Outcome, attempt.DeterministicPass, attempt.GenerationID = run.OutcomeFail, &passed, slot.AttemptID
		if passed {
			attempt.Outcome = run.OutcomePass
		}
		attempt.Checks = []run.Check{{Name: `equals "yes"`, Layer: run.LayerTask, Passed: passed}}
		attempt.CostUSD, attempt.LatencyMS, lastAttempt = new(0.002), new(800.0), slot.AttemptID
		generation := &run.Generation{Format: run.Format, ID: slot.AttemptID, AttemptID: slot.AttemptID, Files: map[string][]byte{run.ReplyFile: fmt.Append(nil, passed)}}
		require.NoError(t, writer.Apply(run.Event{Kind: run.EventResult, Epoch: 1, Attempt: &attempt, Generation: generation}))
	}
	_, err = writer.Finish()
	require.NoError(t, err)
	return lastAttempt
}

// BenchmarkPages times each page in a studio that has shown it before, and under "first" in one that has read nothing.
func BenchmarkPages(b *testing.B) {
	for _, shape := range []struct{ runs, cases, repeat int }{{1, 50, 2}, {1, 1000, 100}, {1, 100_000, 1}, {1000, 50, 1}} {
		b.Run(fmt.Sprintf("runs=%d,cases=%d,attempts=%d", shape.runs, shape.cases, 2*shape.cases*shape.repeat), func(b *testing.B) {
			r, attempt := newRig(b), ""
			for i := shape.runs - 1; i >= 0; i-- {
				attempt = generate(b, r.dir, fmt.Sprint("r", i), shape.cases, shape.repeat)
			}
			fresh := func() http.Handler {
				server, err := studio.New(studio.Options{Open: r.open})
				require.NoError(b, err)
				return server.Handler()
			}
			used := fresh()
			for _, page := range [][2]string{
				{"runs", "/runs"}, {"overview", "/runs/r0"}, {"cases", "/runs/r0/cases?page=900"}, {"failures", "/runs/r0/failures"},
				{"attempts", "/runs/r0/attempts?page=3000"}, {"attempt", "/runs/r0/attempts/" + attempt}, {"compare", "/compare?base=r0@baseline&candidate=r0@mine"},
			} {
				// It asks again, as the page does, until a run of very many cases has been read.
				get := func(handler http.Handler) {
					for {
						response := httptest.NewRecorder()
						handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost"+page[1], nil))
						require.Contains(b, []int{http.StatusOK, http.StatusAccepted}, response.Code)
						if response.Code == http.StatusOK {
							return
						}
					}
				}
				get(used)
				b.Run(page[0], func(b *testing.B) { measure(b, func() { get(used) }) })
				if page[0] == "runs" || page[0] == "overview" {
					b.Run(page[0]+"/first", func(b *testing.B) { measure(b, func() { get(fresh()) }) })
				}
			}
		})
	}
}

// measure adds processor time, which a busy machine hardly changes.
func measure(b *testing.B, do func()) {
	used := func() float64 {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
	}
	start := used()
	for b.Loop() {
		do()
	}
	b.ReportMetric((used()-start)/float64(b.N), "cpu-ms/op")
}
