package summary_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// inRounds folds a case for each word. Its letters are the rounds: P passes, F fails, and E gets no answer.
func inRounds(words string) summary.Arm {
	m := &run.Manifest{Repeat: 1, Arms: []run.PlannedArm{{Arm: run.Arm{Name: "a", Rounds: 3}}}}
	var attempts []run.Attempt
	for i, word := range strings.Fields(words) {
		id := strconv.Itoa(i)
		m.Cases, m.Arms[0].CaseIDs = append(m.Cases, run.PlannedCase{ID: id, Category: "all"}), append(m.Arms[0].CaseIDs, id)
		a := run.Attempt{CaseID: id, Arm: m.Arms[0].Arm, Repetition: 1}
		for round := range len(strings.TrimSuffix(word, "E")) {
			a.CostUSD = new(float64(round + 1))
			a.CostByRound = append(a.CostByRound, a.CostUSD)
		}
		if a.Outcome = map[byte]run.Outcome{'P': run.OutcomePass, 'F': run.OutcomeFail, 'E': run.OutcomeError}[word[len(word)-1]]; !a.Outcome.Scored() {
			a.FailedRounds = len(word) - 1
		}
		attempts = append(attempts, a)
	}
	return summary.Fold(m, run.StateComplete, attempts).Arms[0]
}

func TestAnErrorInALaterRoundMovesNoRate(t *testing.T) {
	// Half pass each round. Errors then strike half of those that reach round 2, or round 3, or all that begin.
	for _, words := range []string{
		"P P P P P P P P FP FP FP FP FFP FFP FFF FFF",
		"P P P P P P P P FP FP FE FE FFP FE FFF FE",
		"P P P P P P P P FP FP FP FP FFP FFE FFF FFE E E",
	} {
		arm := inRounds(words)
		for i, want := range []float64{0.5, 0.75, 0.875} {
			require.InDelta(t, want, *arm.ByRound[i].PassRate, 1e-12, words)
		}
		require.InDeltaSlice(t, []float64{0.875, 0.875}, []float64{*arm.Metrics.PassRate, *arm.ByCategory[0].PassRate}, 1e-12, words)
		require.Equal(t, []any{16, 2.0}, []any{arm.ByRound[0].Answers, *arm.ByRound[0].CostPerSuccess}, words)
		require.Equal(t, strings.Count(words, "E"), arm.Attempts.Unscored(), "they are still to be resumed")
	}
	require.Equal(t, 0.5, *inRounds("P FE").Metrics.PassRate, "nothing shows that a second round helps")
	require.Nil(t, inRounds("FE").Metrics.PassRate)
}
