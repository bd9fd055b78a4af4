package cli_test

import (
	"context"
	"log/slog"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

// aJobLostFiveTimes spares the five leases that aJobKillsFiveWorkers waits out, by losing the job with a short one.
func aJobLostFiveTimes(t *testing.T) {
	r := buildRig(t, 1)
	url := bustest.Serve(t)
	producer := r.start("producer --wait --json --model local/m1 --nats " + url)
	lane := queue.Lane{ScoringVersion: run.ScoringVersion, Surface: run.SurfaceOneshot, Provider: "local", Size: queue.SizeSmall}
	for range 5 {
		doomed := bustest.ConnectWithLease(t, url, 200*time.Millisecond)
		jobs, err := natsq.Open(t.Context(), doomed, slog.New(slog.DiscardHandler))
		require.NoError(t, err)
		ctx, stop := context.WithCancel(t.Context())
		_ = jobs.Serve(ctx, lane, 1, func(queue.Delivery) queue.Answer {
			doomed.Close()
			stop()
			return queue.Done()
		})
	}
	r.startWorker("--nats " + url)
	require.Equal(t, run.ClassWorkerLost, r.recount("results", producer.exits(3).summary())[0].Class)
	require.Empty(t, r.takeRequests())
}

// aJobKillsFiveWorkers has c1 kill each worker that asks for it, while the slower c2 is under way beside it.
func aJobKillsFiveWorkers(t *testing.T, flags string) {
	r := buildRig(t, 2)
	deadly := make(chan struct{}, 10)
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		answer := time.After(5 * time.Second)
		if request.Messages[0].Text == "c1" {
			deadly <- struct{}{}
			answer = nil
		}
		select {
		case <-answer:
		case <-ctx.Done():
		}
		return rigAnswer(ctx, request)
	})
	flags += " --nats " + bustest.Serve(t)
	producer := r.start("producer --wait --json --model local/m1 " + flags)
	for range 5 {
		worker := r.startWorker(flags)
		r.await(deadly, 1)
		worker.signal(syscall.SIGKILL).exits(-1)
	}
	r.startWorker(flags)
	final := producer.exits(3).summary()
	require.Equal(t, summary.Counts{Planned: 2, Pass: 1, Error: 1}, final.Attempts)
	require.Equal(t, run.ClassWorkerLost, r.recount("results", final)[0].Class)
	require.Empty(t, deadly)
}
