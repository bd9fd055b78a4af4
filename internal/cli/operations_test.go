package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/run"
)

const (
	monitored = " --listen 127.0.0.1:0 --log-format json "
	// rigPoll spaces the looks at what gives no signal.
	rigPoll = 100 * time.Millisecond
)

// get asks a role that was started with the monitored flags.
func (p *rigProcess) get(path string) (status int, body string) {
	p.t.Helper()
	address := regexp.MustCompile(`"address":"(127\.0\.0\.1:\d+)"`).FindStringSubmatch(p.awaitLog(`"address"`).stderr.String())
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, "http://"+address[1]+path, nil)
	require.NoError(p.t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(p.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	return response.StatusCode, string(data)
}

// awaitAnswer polls, as a probe does.
func (p *rigProcess) awaitAnswer(path string, wantStatus int, wantText string) {
	p.t.Helper()
	for started := time.Now(); ; time.Sleep(rigPoll) {
		status, body := p.get(path)
		if status == wantStatus && strings.Contains(body, wantText) {
			return
		}
		require.Less(p.t, time.Since(started), rigPatience, "%s never gave %d %s; last: %d %s", path, wantStatus, wantText, status, body)
	}
}

func printed[T any](p *rigProcess) (document T) {
	p.t.Helper()
	require.NoError(p.t, json.Unmarshal(p.exits(0).stdout.Bytes(), &document), p.stdout.String())
	return document
}

func TestAFleetShowsItsBacklogFromZeroWorkersOn(t *testing.T) {
	t.Parallel()
	for _, kind := range []run.QueueKind{run.QueueJetStream, run.QueueRedis} {
		t.Run(string(kind), func(t *testing.T) {
			r := newRig(t, 5)
			broker := bustest.Start(t)
			nats := " --nats " + broker.URL + " --lease 6s " // A third of it passes before the producer's note.
			if kind == run.QueueRedis {
				nats += "--redis " + redistest.Start(t).URL + " "
			}
			aggregator := r.start("aggregator --results fleet" + monitored + nats)
			aggregator.awaitAnswer("/readyz", 200, "ok")
			for _, surface := range eval.SurfaceNames() {
				aggregator.awaitAnswer("/backlog", 200, `"`+string(surface)+`":{"waiting":0,"running":0,"backlog":0}`)
			}

			held := r.hangAfter(10)
			producer := r.start("producer --wait " + nats + rigSweep)
			producer.awaitLog("no worker serves surface oneshot with provider local. Waiting")
			aggregator.awaitAnswer("/backlog", 200, `"oneshot":{"waiting":40,"running":0,"backlog":40}`)
			require.Contains(t, r.start("ai-evals status"+nats).exits(0).stdout.String(), "warning: no worker serves surface oneshot with provider local")

			worker := r.startWorker("--name w1 --concurrency 2" + monitored + nats)
			r.await(held, 2)
			aggregator.awaitAnswer("/backlog", 200, `"oneshot":{"waiting":28,"running":2,"backlog":30}`)
			aggregator.awaitAnswer("/metrics", 200, `aievals_backlog_jobs{surface="oneshot"} 30`)
			worker.awaitAnswer("/metrics", 200, `aievals_calls_total{class="",purpose="generate",status="answered"} 10`)
			worker.awaitAnswer("/metrics", 200, "aievals_jobs_held 2")

			overview := printed[fleet.Overview](r.start("ai-evals status --json" + nats))
			require.InDelta(t, 10*rigCallUSD, *overview.SpentUSD, 1e-12)
			require.Equal(t, []fleet.QueueStatus{{
				ScoringVersion: run.ScoringVersion, Surface: "oneshot", Provider: "local", Size: "small", Waiting: 28, Running: 2, Workers: 1,
			}}, overview.Queues)
			require.Empty(t, overview.Warnings)
			require.Len(t, overview.Aggregators, 1)
			require.Len(t, overview.Workers, 1)
			w := overview.Workers[0]
			require.Equal(t, []any{"w1", 2, kind, []run.Surface{"oneshot"}, []string{"local", "builtin"}}, []any{w.Name, w.Slots, w.Queue, w.Surfaces, w.Providers})

			// The held calls end only if the cancel reaches them, and the void jobs must not keep workers alive.
			cancelled := printed[fleet.RunStatus](r.start("ai-evals cancel latest --json" + nats))
			require.Equal(t, []any{run.StateCancelled, 10, 30}, []any{cancelled.State, cancelled.Attempts.Scored(), cancelled.Attempts.Skipped})
			require.Equal(t, cancelled.Attempts, producer.exits(3).summary().Attempts)
			worker.awaitAnswer("/metrics", 200, "aievals_jobs_held 0")
			aggregator.awaitAnswer("/backlog", 200, `"oneshot":{"waiting":0,"running":0,"backlog":0}`)
			require.Len(t, r.takeRequests(), 12)

			broker.Stop()
			aggregator.awaitAnswer("/backlog", 503, "cut off")
			worker.awaitAnswer("/readyz", 503, "cut off")
			worker.awaitAnswer("/healthz", 200, "ok")
			broker.Restart()
			worker.awaitAnswer("/readyz", 200, "ok")
			for _, role := range []*rigProcess{worker, aggregator} {
				for line := range strings.Lines(role.signal(syscall.SIGTERM).exits(0).stderr.String()) {
					require.True(t, json.Valid([]byte(line)), line)
				}
			}
		})
	}
}

func TestADrainingWorkerFinishesOrHandsBack(t *testing.T) {
	r := newRig(t, 1)
	nats := " --nats " + bustest.Serve(t) + " "
	held, release := r.pauseAfter(0)
	producer := r.start("producer --wait --json --model local/m1 --repeat 2" + nats)

	impatient := r.startWorker("--concurrency 2 --drain-timeout 1ms" + nats)
	r.await(held, 2)
	impatient.signal(syscall.SIGTERM).exits(0).awaitLog("handing back")
	// Had it merely gone, its jobs would count as running until their lease was over.
	handedBack := printed[fleet.RunDetail](r.start("ai-evals status latest --json" + nats))
	require.Empty(t, handedBack.Workers)
	require.Equal(t, 2, handedBack.Queues[0].Waiting)

	hurried := r.startWorker("--concurrency 1" + nats)
	r.await(held, 1)
	hurried.signal(syscall.SIGTERM).awaitLog("finishing the attempts").signal(syscall.SIGTERM).exits(0)

	patient := r.startWorker("--name patient --concurrency 1" + monitored + nats)
	r.await(held, 1)
	patient.awaitAnswer("/readyz", 200, "ok")
	patient.signal(syscall.SIGTERM).awaitAnswer("/readyz", 503, "draining")
	release()
	patient.exits(0)

	r.startWorker("--name last" + nats)
	final := producer.exits(0).summary()
	attempts := r.recount("results", final)
	require.ElementsMatch(t, []string{"patient", "last"}, []string{attempts[0].Worker, attempts[1].Worker})
	require.Equal(t, []int{2, 3}, []int{final.Attempts.Pass, final.CallsLost})
}

func TestAWorkerLeavesAnotherScoringVersionsJobAndStatusSaysWhy(t *testing.T) {
	r := newRig(t, 1)
	url := bustest.Serve(t)
	nats := " --nats " + url + " "
	jobs, err := natsq.Open(t.Context(), bustest.Connect(t, url), nil)
	require.NoError(t, err)
	lane := queue.Lane{ScoringVersion: "0", Surface: run.SurfaceOneshot, Provider: "local", Size: queue.SizeSmall}
	// A worker that took this would drop it, since its run is unknown.
	body := []byte(`{"format": 1, "run_id": "old", "epoch": 1}`)
	require.NoError(t, jobs.Enqueue(t.Context(), slices.Values([]queue.Job{{Lane: lane, RunID: "old", Epoch: 1, ID: "a", Body: body}})))

	r.startWorker("--name w1" + nats)
	r.start("ai-evals run --model local/m1" + nats).exits(0)
	overview := printed[fleet.Overview](r.start("ai-evals status --json" + nats))
	require.Equal(t, fleet.QueueStatus{ScoringVersion: "0", Surface: "oneshot", Provider: "local", Size: "small", Waiting: 1}, overview.Queues[0])
	require.Equal(t, []string{"no worker serves surface oneshot with provider local: the jobs have scoring version 0, and w1 has " + run.ScoringVersion}, overview.Warnings)
}

func TestAProducerOfCLIRunsSaysWhatItLacks(t *testing.T) {
	r := newRig(t, 1)
	r.write("cases/all.yaml", "{id: c, surface: cli, user_prompt: Say it., artifact_checks: [equals: right]}")
	r.addSettings("agents:\n  tiny: {command: [/bin/true]}")
	// With an empty cache and no npm on the PATH, nothing can be installed.
	bare := "AI_EVALS_CACHE=" + t.TempDir() + " PATH=" + t.TempDir()
	r.start(bare + " producer --sandbox none --agent tiny --model local/m1 --nats " + bustest.Serve(t)).exits(64).
		awaitLog("needs a sandbox, bun, ripgrep and windmill-cli").awaitLog("npm")
}
