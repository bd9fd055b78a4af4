package history_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/history"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// night folds the run "rDAY". Each arm is "MODEL OUTCOMES", with a letter for each of its cases: pass, fail or error.
func night(day int, arms ...string) *summary.Summary {
	m := &run.Manifest{RunID: fmt.Sprint("r", day), Repeat: 1, Provenance: run.Provenance{
		Timestamp: time.Date(2026, 3, day, 2, 0, 0, 0, time.UTC), ScoringVersion: "1", Engine: "embedded",
	}}
	scores := map[rune]run.Score{
		'p': {Outcome: run.OutcomePass, DeterministicPass: new(true)},
		'f': {Outcome: run.OutcomeFail, DeterministicPass: new(false), Checks: []run.Check{{Name: `contains "{[\"a\\", b]}:"`, Detail: "the model's own words"}}},
		'e': run.Unscored(run.Faultf(run.ClassProvider, "503")),
	}
	var attempts []run.Attempt
	for _, spec := range arms {
		name, outcomes, _ := strings.Cut(spec, " ")
		provider, id, _ := strings.Cut(name, "/")
		model := run.Model{Name: name, Provider: provider, ID: id}
		arm := run.PlannedArm{Arm: run.NewArm(run.SurfaceOneshot, "", run.Baseline, model), Settings: model}
		for i, outcome := range outcomes {
			caseID := fmt.Sprint("c", i+1)
			if i == len(m.Cases) {
				m.Cases = append(m.Cases, run.PlannedCase{ID: caseID, Hash: "h"})
			}
			arm.CaseIDs = append(arm.CaseIDs, caseID)
			attempts = append(attempts, run.Attempt{CaseID: caseID, Arm: arm.Arm, Repetition: 1, Score: scores[outcome]})
		}
		m.Arms = append(m.Arms, arm)
	}
	return summary.Fold(m, run.StateComplete, attempts)
}

func promote(t *testing.T, dir string, s *summary.Summary) history.Change {
	t.Helper()
	_, change, err := history.Promote(t.Context(), dir, s, summary.DefaultMaxUnscored)
	require.NoError(t, err)
	return change
}

// historyOf promotes runs into a new folder.
func historyOf(t *testing.T, runs ...*summary.Summary) string {
	t.Helper()
	dir := t.TempDir()
	for _, s := range runs {
		promote(t, dir, s)
	}
	return dir
}

func load(t *testing.T, dir string) history.History {
	t.Helper()
	all, err := history.Load(dir)
	require.NoError(t, err)
	return all
}

func files(t *testing.T, dir string) filetree.Tree {
	t.Helper()
	tree, err := filetree.Read(dir, filetree.ReadOptions{})
	require.NoError(t, err)
	return tree
}
