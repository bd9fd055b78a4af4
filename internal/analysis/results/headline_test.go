package results_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/run"
)

func TestHeadlineFollowsTheSummary(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writer, err := results.OpenWriter(t.Context(), dir, &run.Manifest{
		Format: run.Format, RunID: "r", Repeat: 3, Cases: []run.PlannedCase{{ID: "c"}},
		Arms: []run.PlannedArm{{Arm: run.Arm{Name: "a"}, CaseIDs: []string{"c"}}},
	}, nil)
	require.NoError(t, err)
	whole, err := writer.Finish()
	require.NoError(t, err)
	require.NoError(t, writer.Close())

	short, err := results.ReadHeadline(dir)
	require.NoError(t, err)
	require.Equal(t, 3, short.Arms[0].Attempts.Planned)
	require.Empty(t, short.Arms[0].Cases)
	require.Len(t, whole.Arms[0].Cases, 1)

	require.NoError(t, os.WriteFile(filepath.Join(dir, results.SummaryFile), []byte(`{"format": 1, "run_id": "r", "state": "cancelled"}`), 0o644))
	short, err = results.ReadHeadline(dir)
	require.NoError(t, err)
	require.Equal(t, run.StateCancelled, short.State)
}
