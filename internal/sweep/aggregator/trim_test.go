package aggregator_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

func TestOnlyWhatTheFolderHoldsAndNoWorkerNeedsIsDropped(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	b, err := bus.Embed(ctx, t.TempDir(), run.DefaultLease)
	require.NoError(t, err)
	defer b.Close()
	manifest := &run.Manifest{
		Format: run.Format, RunID: "r", Bundle: "b", Repeat: 6, Cases: []run.PlannedCase{{ID: "c"}},
		Arms: []run.PlannedArm{{Arm: run.Arm{Name: "arm"}, CaseIDs: []string{"c"}}},
	}
	writer, err := results.OpenWriter(ctx, dir, manifest, nil)
	require.NoError(t, err)
	defer writer.Close()
	follower, err := aggregator.NewFollower(ctx, b, writer)
	require.NoError(t, err)
	defer follower.Close()
	follower.TrimBehind(1)

	var slots []run.Slot
	for slot := range manifest.Slots() {
		slots = append(slots, slot)
	}
	fold := func(event run.Event) {
		event.RunID, event.Epoch = "r", 1
		require.NoError(t, b.Publish(ctx, event))
		require.NoError(t, follower.CatchUp(ctx))
	}
	generation := func(i int) *run.Generation {
		return &run.Generation{Format: run.Format, ID: "g" + slots[i].AttemptID, AttemptID: slots[i].AttemptID}
	}
	finish := func(i int) {
		attempt := slots[i].Attempt(1)
		attempt.Outcome = run.OutcomePass
		fold(run.Event{Kind: run.EventResult, Attempt: &attempt, Generation: generation(i)})
	}
	onBroker := func() (kept []int) {
		for i, slot := range slots {
			if _, err := b.LastOfAttempt(ctx, "r", slot.AttemptID); err == nil {
				kept = append(kept, i)
			} else {
				require.ErrorIs(t, err, bus.ErrNotFound)
			}
		}
		return kept
	}

	fold(run.Event{Kind: run.EventBegin})
	fold(run.Event{Kind: run.EventQueued, Queue: run.QueueJetStream})
	epoch, _, err := b.Epoch(ctx, "r")
	require.NoError(t, err)
	require.Equal(t, 1, epoch, "the worker may not have read the beginning yet")

	finish(0)
	fold(run.Event{Kind: run.EventGeneration, Generation: generation(1)})
	finish(2)
	finish(3)
	require.Equal(t, []int{1, 2, 3}, onBroker(), "an answer that is still to be scored holds the stream")
	finish(1)
	require.Equal(t, []int{1}, onBroker())

	fold(run.Event{Kind: run.EventEnd, Fault: run.Faultf(run.ClassCancelled, "stop")})
	finish(4)
	require.Equal(t, []int{1, 4}, onBroker(), "the worker may not have read the end yet")

	folder, err := results.Open(dir)
	require.NoError(t, err)
	stored := 0
	require.NoError(t, folder.Generations(func(*run.Generation) error {
		stored++
		return nil
	}))
	require.Equal(t, 5, stored)
}
