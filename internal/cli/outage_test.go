package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

func TestARunQueuedBehindAnotherHasNotStalled(t *testing.T) {
	r := newRig(t, 1)
	nats := "--nats " + bustest.Serve(t) + " "
	r.startWorker(nats + "--concurrency 1")
	// The first run outlasts the second's stall_seconds, with each call far inside it.
	slowUntil := make(chan struct{})
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		select {
		case <-slowUntil:
		case <-time.After(500 * time.Millisecond):
		}
		return rigAnswer(ctx, request)
	})
	r.start("producer --model local/m1 --repeat 100 " + nats).exits(0)
	behind := r.start("AI_EVALS_STALL_SECONDS=5 producer --wait --json --model local/m1 " + nats)
	unserved := r.start("AI_EVALS_STALL_SECONDS=0.5 producer --wait --json --model ollama/nobody " + nats)
	require.Equal(t, run.StatePartial, unserved.exits(3).summary().State, "another provider's progress is no excuse")
	behind.awaitLog("0/1 done") // The first plain line comes after ten seconds.
	close(slowUntil)
	require.Equal(t, 1, behind.exits(0).summary().Attempts.Pass)
}

// onEachQueue gives test the flags that choose a queue.
func onEachQueue(t *testing.T, test func(t *testing.T, flags string)) {
	sideBySide(t, map[string]func(*testing.T){
		"jetstream": func(t *testing.T) { test(t, "") },
		"redis":     func(t *testing.T) { test(t, "--redis "+redistest.Start(t).URL+" ") },
	})
}

func TestABrokerThatLosesItsStore(t *testing.T) {
	onEachQueue(t, func(t *testing.T, flags string) {
		r := buildRig(t, 1)
		broker := bustest.Start(t)
		flags += "--nats " + broker.URL + " "
		worker := r.startWorker(flags)
		aggregator := r.start("aggregator --results fleet " + flags)
		orphan := r.start("AI_EVALS_STALL_SECONDS=3600 producer --wait --model ollama/nobody " + flags)
		aggregator.awaitLog("following a run")
		r.start("producer --wait --model local/m1 --repeat 2 " + flags).exits(0)

		broker.Stop()
		orphan.awaitLog("lost the connection to the broker")
		broker.StartEmpty()
		orphan.awaitLog("has lost its store").exits(70).awaitLog("--resume")
		worker.awaitLog("has lost its store")

		final := r.start("producer --wait --json --model local/m1 " + flags).exits(0).summary()
		aggregator.awaitLog(`"run ended" run=` + final.RunID)
		r.recount("fleet", final)
	})
}

// One that lived on would pass its health check for ever, and never be started with the new password.
func TestARoleEndsWhenItsPasswordIsWithdrawn(t *testing.T) {
	onEachQueue(t, func(t *testing.T, flags string) {
		r := buildRig(t, 1)
		broker := bustest.StartWith(t, "authorization {user: u, password: old}")
		flags += "--nats-user u --nats " + broker.URL
		worker := r.start("AI_EVALS_NATS_PASSWORD=old worker --surface oneshot " + flags).awaitLog("serving")
		aggregator := r.start("AI_EVALS_NATS_PASSWORD=old aggregator " + flags).awaitLog("serving")
		broker.Stop()
		broker.RestartWith("authorization {user: u, password: new}")
		for _, role := range []*rigProcess{worker, aggregator} {
			role.exits(64).awaitLog("no longer accepts")
		}
	})
}

func TestAnOutageIsNoStall(t *testing.T) {
	r := newRig(t, 1)
	broker := bustest.Start(t)
	r.startWorker("--nats " + broker.URL)
	held, release := r.pauseAfter(0)
	waiting := r.start("AI_EVALS_STALL_SECONDS=4 producer --wait --json --model local/m1 --nats " + broker.URL)
	r.await(held, 1)
	broker.Stop()
	waiting.awaitLog("lost the connection to the broker")
	time.Sleep(5 * time.Second) // The outage's length.
	broker.Restart()
	waiting.awaitLog("the broker is back")
	release()
	require.Equal(t, 1, waiting.exits(0).summary().Attempts.Pass)
}

func TestCtrlCEndsAProducerWhoseBrokerIsAway(t *testing.T) {
	r := newRig(t, 1)
	broker := bustest.Start(t)
	r.startWorker("--nats " + broker.URL)
	held := r.hangAfter(0)
	waiting := r.start("producer --wait --model local/m1 --nats " + broker.URL + shortLease)
	r.await(held, 1)
	broker.Stop()
	waiting.awaitLog("lost the connection to the broker").signal(syscall.SIGINT).exits(70).awaitLog("workers may go on")
}

func TestAJobThatTheBrokerForgotToHaveDeliveredIsNotDoneTwice(t *testing.T) {
	r := newRig(t, 1)
	url := bustest.Serve(t)
	r.startWorker("--concurrency 1 --nats " + url)
	runID := r.start("producer --wait --json --model local/m1 --nats " + url).exits(0).summary().RunID

	b := bustest.Connect(t, url)
	manifest, err := b.Manifest(t.Context(), runID)
	require.NoError(t, err)
	// A new stream has no memory of the job's id either.
	require.NoError(t, b.JetStream().DeleteStream(t.Context(), "AIEVALS_JOBS"))
	jobs, err := natsq.Open(t.Context(), b, nil)
	require.NoError(t, err)
	require.NoError(t, producer.Epoch{Bus: b, Queue: jobs, Manifest: manifest, Number: 1}.Enqueue(t.Context()))

	r.start("producer --wait --model local/m1 --nats " + url).exits(0)
	require.Len(t, r.takeRequests(), 2)
}

func TestWhatAResumeRefuses(t *testing.T) {
	r := newRig(t, 1)
	runID := r.start("ai-evals run --json --model local/m1").exits(0).summary().RunID
	r.start("AI_EVALS_DRY_RUN=true ai-evals run --resume latest").exits(64).awaitLog("--dry-run cannot go with --resume")

	bundle := filepath.Join("results", runID, "bundle.json.gz")
	r.write(bundle, "cut off")
	r.start("ai-evals run --resume latest").exits(64).awaitLog(bundle + ": it is damaged")
	require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results")))
	r.write("results", "a file")
	r.start("ai-evals run --model local/m1").exits(64).awaitLog("cannot write the run's folder")
}

func TestATypedJudgeOutranksTheVariableAgainstJudging(t *testing.T) {
	r := newRig(t, 1)
	r.write("cases/judged.yaml", "{id: j, user_prompt: j, judge_rubric: [Polite], artifact_checks: [contains: right]}")
	plan := r.start("AI_EVALS_NO_JUDGE=true ai-evals run --dry-run --json --model local/m1 --judge local/judge").exits(0)
	require.Contains(t, plan.stdout.String(), `"judge_model": "local/judge"`)
}
