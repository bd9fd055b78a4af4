package summary_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

func metricsOfTwelveByFive(outcome func(number, repetition int) run.Outcome) summary.Metrics {
	m := &run.Manifest{Repeat: 5, Arms: []run.PlannedArm{{Arm: run.NewArm(run.SurfaceOneshot, "", run.Baseline, run.Model{Name: "m"})}}}
	var attempts []run.Attempt
	for number := range 12 {
		id := strconv.Itoa(number)
		m.Cases, m.Arms[0].CaseIDs = append(m.Cases, run.PlannedCase{ID: id}), append(m.Arms[0].CaseIDs, id)
		for repetition := 1; repetition <= m.Repeat; repetition++ {
			attempts = append(attempts, run.Attempt{CaseID: id, Arm: m.Arms[0].Arm, Repetition: repetition, Score: run.Score{Outcome: outcome(number, repetition)}})
		}
	}
	return summary.Fold(m, run.StateComplete, attempts).Arms[0].Metrics
}

func TestAnErrorInACaseThatAlwaysFailsLiftsNoFigure(t *testing.T) {
	m := metricsOfTwelveByFive(func(number, repetition int) run.Outcome {
		switch {
		case number > 0:
			return run.OutcomePass
		case repetition == 1:
			return run.OutcomeError
		default:
			return run.OutcomeFail
		}
	})
	require.InDeltaSlice(t, []float64{11.0 / 12, 11.0 / 12, 11.0 / 12}, []float64{*m.PassRate, *m.PassAllK[5], *m.PassAnyK[5]}, 1e-12)
}

func TestThePassRateLiesBetweenAllOfKAndAnyOfK(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		m := metricsOfTwelveByFive(func(int, int) run.Outcome {
			return []run.Outcome{run.OutcomePass, run.OutcomePass, run.OutcomeFail, run.OutcomeError}[random.IntN(4)]
		})
		every, some := *m.PassRate, *m.PassRate
		for k := 1; m.PassAllK[k] != nil; k++ {
			require.LessOrEqual(t, *m.PassAllK[k], every)
			require.GreaterOrEqual(t, *m.PassAnyK[k], some-1e-12)
			every, some = *m.PassAllK[k], *m.PassAnyK[k]
		}
	}
}
