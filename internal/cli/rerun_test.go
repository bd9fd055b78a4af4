package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

func (r *rig) remove(path string) {
	require.NoError(r.t, os.RemoveAll(filepath.Join(r.dir, path)))
}

func TestANamedRunIsPaidForOnceHoweverOftenItsProducerStarts(t *testing.T) {
	r := newRig(t, 5)
	nats := " --nats " + bustest.Serve(t) + " "
	line := "producer --wait --run-id nightly-1" + nats + rigSweep
	r.startWorker("--concurrency 2" + nats)
	held, release := r.pauseAfter(10)
	first := r.start(line)
	r.await(held, 2)
	first.signal(syscall.SIGKILL).exits(-1)

	// Each retry is a new pod, with an empty disk.
	r.remove("results")
	r.start(line).awaitLog("resuming with 30 of 40").signal(syscall.SIGTERM).exits(130).awaitLog("is not cancelled")
	r.remove("results")
	r.write("variants/oneshot/sloppy.md", "Be careful.")
	r.start(line).exits(64).awaitLog("its plan differs from this one in: variants, models or prices")
	last := r.start(line + " --keep-plan").awaitLog("resuming")
	release()

	final := last.exits(0).summary()
	r.recount("results", final)
	require.Equal(t, []any{"nightly-1", rigSweepCounts, 0}, []any{final.RunID, final.Attempts, final.CallsLost})
	r.remove("results")
	require.Equal(t, final, r.start(line+" --keep-plan").exits(0).summary())
	require.Len(t, r.takeRequests(), 40)
	require.Len(t, printed[[]fleet.RunStatus](r.start("ai-evals runs --json"+nats)), 1)
}

// leaveHalfQueued puts a local run's plan on a broker as a producer would that was killed after so many jobs, or, with
// a negative number, before it came to queueing.
func leaveHalfQueued(t *testing.T, url, dir string, sent int) {
	folder, err := results.Open(dir)
	require.NoError(t, err)
	bundle, err := folder.Bundle()
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(dir))
	b := bustest.Connect(t, url)
	jobs, err := natsq.Open(t.Context(), b, nil)
	require.NoError(t, err)
	require.NoError(t, producer.Epoch{Bus: b, Manifest: folder.Manifest, Number: 1}.Begin(t.Context(), bundle))
	if sent >= 0 {
		require.NoError(t, b.Publish(t.Context(), run.Event{Kind: run.EventQueued, RunID: folder.Manifest.RunID, Epoch: 1, Queue: jobs.Kind()}))
		require.NoError(t, jobs.Enqueue(t.Context(), slices.Values(slices.Collect(queue.JobsOf(folder.Manifest, 1, nil))[:sent])))
	}
}

func TestAHalfQueuedRunIsFinishedWithOrWithoutItsProducer(t *testing.T) {
	r := newRig(t, 5)
	url := bustest.Serve(t)
	nats := " --nats " + url + shortLease
	for id, sent := range map[string]int{"abandoned": 15, "unqueued": -1} {
		r.start("ai-evals run --run-id " + id + " " + rigSweep).exits(0)
		leaveHalfQueued(t, url, filepath.Join(r.dir, "results", id), sent)
	}
	r.takeRequests()

	r.startWorker(nats)
	aggregator := r.start("aggregator --results fleet" + nats)
	for range 2 {
		require.JSONEq(t, `{"run_id": "unqueued"}`, r.start("producer --run-id unqueued"+nats+rigSweep).exits(0).stdout.String())
	}
	for _, id := range []string{"abandoned", "unqueued"} {
		aggregator.awaitLog(`"run ended" run=` + id + " state=complete scored=40")
	}
	require.Len(t, r.takeRequests(), 80)
}

func TestANamedLocalRunGoesOnWhereItWasStopped(t *testing.T) {
	r := newRig(t, 5)
	line := "ai-evals run --run-id mine --concurrency 1 " + rigSweep
	held := r.hangAfter(10)
	first := r.start(line)
	r.await(held, 1)
	first.signal(syscall.SIGTERM).exits(130)

	r.answerWith(rigAnswer)
	final := r.start(line).exits(0).summary()
	require.Equal(t, rigSweepCounts, final.Attempts)
	require.Equal(t, final, r.start(line).exits(0).summary())
	require.Len(t, r.takeRequests(), 41)
}
