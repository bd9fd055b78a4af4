package results_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// recordsAfter stores events, and holds the ways of reading them to each other: the logs as they grew, the index of the
// finished run, its plain lines, and its summary.
func recordsAfter(t *testing.T, m *run.Manifest, events ...run.Event) []run.Attempt {
	writer := write(t, t.TempDir(), m, events...)
	require.NoError(t, writer.Flush())
	unfinished, err := writer.Attempts()
	require.NoError(t, err)
	files := finishedFiles(t, writer)

	indexed, err := writer.Attempts()
	require.NoError(t, err)
	require.Equal(t, unfinished, indexed)
	lines := "[" + strings.ReplaceAll(strings.TrimSpace(files[0]), "\n", ",") + "]"
	var plain []run.Attempt
	require.NoError(t, json.Unmarshal([]byte(lines), &plain))
	require.Equal(t, plain, indexed)
	refolded, err := json.Marshal(summary.Fold(m, fold(m, events...).Summary().State, plain))
	require.NoError(t, err)
	require.JSONEq(t, files[3], string(refolded))
	return plain
}

func TestRecordsDoNotDependOnTheOrderOfEvents(t *testing.T) {
	m := manifest(2)
	slots := slices.Collect(m.Slots())
	events := []run.Event{
		call(slots[0], "a", run.CallOpen, nil), call(slots[0], "a", run.CallAnswered, new(0.25)), call(slots[0], "b", run.CallOpen, nil),
		result(slots[0], 1, run.OutcomePass), call(slots[0], "late", run.CallAnswered, new(0.5)),
		result(slots[2], 1, run.OutcomeError), result(slots[2], 1, run.OutcomeFail), call(slots[7], "c", run.CallOpen, nil),
	}
	between := func() []run.Event {
		return slices.Concat([]run.Event{begin(1)}, events, []run.Event{end(1, run.ClassCancelled)})
	}
	records := recordsAfter(t, m, between()...)
	require.Len(t, records, 8)
	require.Equal(t, run.Spend{SpentUSD: new(0.75), JudgeUSD: new(0.0), CallsLost: 1}, records[0].Spend)
	require.Equal(t, []any{run.OutcomeSkipped, 2, 1}, []any{records[7].Outcome, records[7].Repetition, records[7].CallsLost})

	slices.Reverse(events)
	require.Equal(t, records, recordsAfter(t, m, between()...))
}

// mixedRun fails case a and passes case b, in 12 attempts.
func mixedRun(t *testing.T) (*results.Writer, []run.Slot) {
	m := manifest(3)
	slots := slices.Collect(m.Slots())
	events := []run.Event{begin(1)}
	for _, slot := range slices.Backward(slots) {
		events = append(events, result(slot, 1, map[string]run.Outcome{"a": run.OutcomeFail, "b": run.OutcomePass}[slot.CaseID]))
	}
	return write(t, t.TempDir(), m, events...), slots
}

func TestLookingUp(t *testing.T) {
	for _, state := range []string{"being written", "finished", "without its index", "with a cut index"} {
		t.Run(state, func(t *testing.T) {
			writer, slots := mixedRun(t)
			require.NoError(t, writer.WriteRunningSummary())
			if state == "being written" {
				defer writer.Close()
			} else {
				finishedFiles(t, writer)
			}
			switch stored := filepath.Join(writer.Dir, ".index"); state {
			case "without its index":
				require.NoError(t, os.Remove(stored))
			case "with a cut index":
				require.NoError(t, os.Truncate(stored, 400))
			}
			index, err := writer.RecentIndex()
			require.NoError(t, err)
			defer index.Close()

			page, total, err := index.Page(results.Filter{Arm: slots[0].Arm.Name, Outcomes: []run.Outcome{run.OutcomeFail}}, 1, 1)
			require.NoError(t, err)
			require.Equal(t, 3, total)
			require.Len(t, page, 1)
			require.Equal(t, run.AttemptID("r", "a", slots[0].Arm.Name, 2), page[0].ID)

			for prefix, want := range map[string]int{slots[3].AttemptID: 1, slots[3].AttemptID[:7]: 1, slots[3].AttemptID + "0": 0, "xy": 0, "": 12} {
				_, total, err := index.Page(results.Filter{IDPrefix: prefix}, 0, 0)
				require.NoError(t, err)
				require.Equal(t, want, total, prefix)
			}
			generation, err := index.Generation(page[0])
			require.NoError(t, err)
			require.Equal(t, page[0].ID, generation.AttemptID)

			problems, err := index.Problems()
			require.NoError(t, err)
			require.Len(t, problems, 2)
			require.Equal(t, []any{slots[0].AttemptID, 3}, []any{problems[0].ID, problems[0].Count})
		})
	}
}

func TestAFinishedRunIsLookedUpWithoutReadingTheRest(t *testing.T) {
	writer, slots := mixedRun(t)
	for i, content := range finishedFiles(t, writer)[:3] {
		if name := map[int]string{0: "attempts.jsonl", 2: "generations.jsonl"}[i]; name != "" {
			lines := strings.SplitAfter(content, "\n")
			lines[5] = strings.Repeat("?", len(lines[5])-1) + "\n"
			require.NoError(t, os.WriteFile(filepath.Join(writer.Dir, name), []byte(strings.Join(lines, "")), 0o644))
		}
	}
	index, err := writer.Index()
	require.NoError(t, err)
	defer index.Close()
	page, _, err := index.Page(results.Filter{IDPrefix: slots[0].AttemptID}, 0, 1)
	require.NoError(t, err)
	_, err = index.Generation(page[0])
	require.NoError(t, err)
	_, err = writer.Attempts()
	require.ErrorContains(t, err, ".index: it does not fit the run's logs")
}

func TestAKilledRunsIndexIsNotTrusted(t *testing.T) {
	m := manifest(1)
	writer := write(t, t.TempDir(), m, begin(1), result(slices.Collect(m.Slots())[0], 1, run.OutcomePass))
	require.NoError(t, writer.Close())
	index, err := writer.RecentIndex()
	require.NoError(t, err)
	defer index.Close()
	_, total, err := index.Page(results.Filter{}, 0, 0)
	require.NoError(t, err)
	require.Equal(t, 1, total)
}
