package worker

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/model/meter"
	"aievals/internal/run"
)

func TestADeliveryWaitsForTheOneUnderWayAndLearnsHowItEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var attempts stages
		require.Equal(t, untouched, attempts.hold("a"))
		seen := make(chan stage, 2)
		for range 2 {
			go func() { seen <- attempts.hold("a") }()
		}
		require.Equal(t, untouched, attempts.hold("b"))
		attempts.release("b", true)
		synctest.Wait()
		require.Empty(t, seen)

		for _, stored := range []bool{false, true} {
			attempts.release("a", stored)
			synctest.Wait()
			require.Len(t, seen, 1)
			require.Equal(t, map[bool]stage{false: unfinished, true: finished}[stored], <-seen)
		}
	})
}

// heldSurface draws an answer that passes, once it is let go.
type heldSurface struct {
	eval.Surface
	draws atomic.Int64
	letGo chan struct{}
}

func (s *heldSurface) Generate(context.Context, eval.Task) (run.Generation, error) {
	s.draws.Add(1)
	<-s.letGo
	return run.Generation{}, nil
}

func (*heldSurface) Ready(*eval.Case, run.Offer) error { return nil }

func (*heldSurface) Score(context.Context, *eval.Case, *run.Generation, run.Offer) (run.Score, error) {
	return run.Score{Outcome: run.OutcomePass}, nil
}

func TestALocalRunDrawsOnceHoweverOftenAndWheneverAJobIsDelivered(t *testing.T) {
	ctx := t.Context()
	b, err := bus.Embed(ctx, t.TempDir(), run.DefaultLease)
	require.NoError(t, err)
	defer b.Close()
	calls := meter.New(nil, Options{}.Retries)
	defer calls.Close()
	model, held := &heldSurface{letGo: make(chan struct{})}, new(atomic.Int64)
	w := &worker{bus: b, meter: calls, epochs: newEpochs(ctx), plans: newPlans(b), peers: alone{}, Options: Options{
		Surfaces: map[run.Surface]eval.Driver{run.SurfaceOneshot: model}, Scorer: model, Held: held, Log: slog.New(slog.DiscardHandler),
	}}
	manifest := &run.Manifest{
		RunID: "r", Repeat: 1, Cases: []run.PlannedCase{{ID: "c"}},
		Arms: []run.PlannedArm{{Arm: run.Arm{Name: "arm", Variant: "v", Surface: run.SurfaceOneshot}, CaseIDs: []string{"c"}}},
	}
	w.plans.cache.Add("r", &plan{manifest: manifest, bundle: &eval.Bundle{
		Cases: []*eval.Case{{ID: "c"}}, Variants: []eval.Variant{{Surface: run.SurfaceOneshot, Name: "v"}},
	}})
	close(w.epochs.of("r", 1).begun)
	var delivery queue.Delivery
	for job := range queue.JobsOf(manifest, 1, nil) {
		delivery.Body = job.Body
	}
	answers := make(chan queue.Answer, 6)
	deliver := func() { answers <- w.handle(ctx, &servedLane{serving: ctx}, delivery) }

	var deliveries sync.WaitGroup
	for range 4 {
		deliveries.Go(deliver)
	}
	require.Eventually(t, func() bool { return held.Load() == 4 && model.draws.Load() > 0 }, time.Minute, 50*time.Millisecond)
	close(model.letGo)
	deliveries.Wait()
	require.EqualValues(t, 1, model.draws.Load(), "while the first is under way")

	last, err := b.LastSequence(ctx, "r")
	require.NoError(t, err)
	require.NoError(t, b.DropEventsBefore(ctx, last+1))
	deliver()
	deliver()
	require.EqualValues(t, 1, model.draws.Load(), "after the broker has dropped the result")
	for range cap(answers) {
		require.Equal(t, queue.Done(), <-answers)
	}

	// In a new epoch, the bundle lacks the variant.
	cached, _ := w.plans.cache.Get("r")
	cached.bundle.Variants = nil
	close(w.epochs.of("r", 2).begun)
	for job := range queue.JobsOf(manifest, 2, nil) {
		delivery.Body = job.Body
		deliver()
		result, err := b.LastOfAttempt(ctx, "r", job.ID)
		require.NoError(t, err)
		require.Equal(t, run.OutcomeError, result.Attempt.Outcome)
	}
	require.EqualValues(t, 1, model.draws.Load(), "an empty prompt is not the variant")
}
