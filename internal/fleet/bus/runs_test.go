package bus_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

func TestAPurgeTakesAllOfOneRunAndNothingOfAnother(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), bustest.Connect(t, bustest.Serve(t))
	large := &run.Generation{AttemptID: "a", Reply: strings.Repeat("long ", 200_000)}
	for _, runID := range []string{"night", "night-2"} {
		require.NoError(t, b.PutPlan(ctx, &run.Manifest{Format: run.Format, RunID: runID, Bundle: "same"}, []byte("cases")))
		require.NoError(t, b.Publish(ctx, run.Event{Kind: run.EventBegin, RunID: runID, Epoch: 1}))
		require.NoError(t, b.Publish(ctx, run.Event{Kind: run.EventGeneration, RunID: runID, Generation: large}))
	}

	require.NoError(t, b.Purge(ctx, "night"))
	left, err := b.Runs(ctx)
	require.NoError(t, err)
	require.Equal(t, []string{"night-2"}, left)
	_, bundle, err := b.Plan(ctx, "night-2")
	require.NoError(t, err)
	require.Equal(t, "cases", string(bundle))
	last, err := b.LastOfAttempt(ctx, "night-2", "a")
	require.NoError(t, err)
	require.Equal(t, large.Reply, last.Generation.Reply)

	require.NoError(t, b.Purge(ctx, "night-2"))
	objects, err := b.JetStream().Stream(ctx, "OBJ_AIEVALS_OBJECTS")
	require.NoError(t, err)
	require.Zero(t, objects.CachedInfo().State.Msgs)
}

func TestCatchingUpEndsWhenItsEventsArePurged(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), bustest.Connect(t, bustest.Serve(t))
	// More than a reader takes ahead.
	const events = 1500
	for range events {
		require.NoError(t, b.Publish(ctx, run.Event{Kind: run.EventBegin, RunID: "r", Epoch: 1}))
	}
	reader, err := b.Control(ctx)
	require.NoError(t, err)
	defer reader.Close()
	visited := 0
	require.NoError(t, reader.CatchUp(ctx, 0, func(bus.Entry) error {
		if visited++; visited == 1 {
			return b.Purge(ctx, "r")
		}
		return nil
	}))
	require.Less(t, visited, events)
}
