package aggregator_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

func TestAFollowerThatWasAwayDoesNotRedoOrEndAClearedRun(t *testing.T) {
	ctx, b := t.Context(), bustest.Connect(t, bustest.Serve(t))
	jobs, err := natsq.Open(ctx, b, slog.Default())
	require.NoError(t, err)
	manifest := &run.Manifest{
		Format: run.Format, RunID: "r", Bundle: "b", Repeat: 1, StallSeconds: 0.1, Cases: []run.PlannedCase{{ID: "c"}},
		Arms: []run.PlannedArm{{Arm: run.Arm{Name: "arm", Surface: run.SurfaceOneshot, Provider: "local"}, CaseIDs: []string{"c"}}},
	}
	require.NoError(t, b.PutPlan(ctx, manifest, nil))
	require.NoError(t, b.Publish(ctx, run.Event{Kind: run.EventBegin, RunID: "r", Epoch: 1}))
	require.NoError(t, b.Publish(ctx, run.Event{Kind: run.EventQueued, RunID: "r", Epoch: 1, Queue: jobs.Kind()}))
	writer, err := results.OpenWriter(ctx, t.TempDir(), manifest, nil)
	require.NoError(t, err)
	defer writer.Close()
	follower, err := aggregator.NewFollower(ctx, b, writer)
	require.NoError(t, err)
	defer follower.Close()
	follower.KeepQueued(jobs, slog.Default())
	require.NoError(t, follower.CatchUp(ctx))

	require.NoError(t, b.Purge(ctx, "r"))
	require.ErrorContains(t, follower.RestoreNow(ctx), "cleared from the broker")
	require.ErrorContains(t, follower.Follow(ctx), "cleared from the broker")
	depths, err := jobs.Depths(ctx)
	require.NoError(t, err)
	require.Empty(t, depths)
	require.False(t, writer.Ledger.Ended())
}
