package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

// answerC1AtLength makes c1's answer too large for one message.
func (r *rig) answerC1AtLength() {
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		reply := rigAnswer(ctx, request)
		if request.Messages[0].Text == "c1" {
			reply.Text += strings.Repeat(" long", 140_000)
		}
		return reply
	})
}

func TestDamage(t *testing.T) {
	sideBySide(t, map[string]func(*testing.T){
		"a link stalls while a large answer is stored": func(t *testing.T) {
			r, url := buildRig(t, 2), bustest.Serve(t)
			r.answerC1AtLength()
			link := bustest.NewLink(t, url)
			stalled, resume := link.StallAt("PUB $O.AIEVALS_OBJECTS.C.")
			r.startWorker("--nats " + link.URL)
			producer := r.start("producer --wait --json --model local/m1 --nats " + url)
			r.await(stalled, 1)
			time.AfterFunc(7*time.Second, resume)
			require.Equal(t, summary.Counts{Planned: 2, Pass: 2}, producer.exits(0).summary().Attempts)
			require.Len(t, r.takeRequests(), 2)
		},
		"a bad event costs one attempt":      aBadEventCostsOneAttempt,
		"a bad plan stops no other run":      aBadPlanStopsNoOtherRun,
		"a result that cannot be stored":     aResultThatCannotBeStored,
		"a local run's store is damaged":     aLocalStoreIsDamaged,
		"a bad line or folder stops nothing": aBadFolderStopsNothing,
	})
}

func aBadEventCostsOneAttempt(t *testing.T) {
	r, url := buildRig(t, 3), bustest.Serve(t)
	ctx, nats, js := t.Context(), " --nats "+url, bustest.Connect(t, url).JetStream()
	r.answerC1AtLength()
	r.startWorker(nats)
	final := r.start("producer --wait --json --run-id r --model local/m1" + nats).exits(0).summary()
	attempts := r.recount("results", final)
	r.remove("results")
	r.takeRequests()

	objects, err := js.ObjectStore(ctx, "AIEVALS_OBJECTS")
	require.NoError(t, err)
	stored, err := objects.List(ctx)
	require.NoError(t, err)
	for _, object := range stored {
		if strings.HasPrefix(object.Name, "event/") {
			require.NoError(t, objects.Delete(ctx, object.Name))
		}
	}
	events, err := js.Stream(ctx, "AIEVALS_EVENTS")
	require.NoError(t, err)
	require.NoError(t, events.DeleteMsg(ctx, 1), "the epoch's beginning")
	for _, subject := range []string{"r.control", "r.call", "r.attempt." + attempts[1].ID, "r.attempt.none", "stray.control"} {
		for _, noise := range []string{"", "\x00{", `{"epoch": 9}`, `{"format":1,"epoch":"x"}`, `{"format":1,"kind":"result","attempt":{}}`} {
			_, err := js.Publish(ctx, "aievals.events."+subject, []byte(noise))
			require.NoError(t, err)
		}
	}
	_, err = js.Publish(ctx, "aievals.runs.r", []byte("noise"))
	require.NoError(t, err)

	oneLost := summary.Counts{Planned: 3, Pass: 2, Error: 1}
	require.Equal(t, oneLost, printed[fleet.RunDetail](r.start("ai-evals status r --json"+nats)).Attempts)
	require.Equal(t, oneLost, printed[[]fleet.RunStatus](r.start("ai-evals runs --json" + nats))[0].Attempts)
	require.Equal(t, oneLost, printed[fleet.RunStatus](r.start("ai-evals cancel r --json"+nats)).Attempts)
	r.start("aggregator --results fleet" + nats).awaitLog("run ended")
	fetched := r.start("ai-evals fetch r --json" + nats)
	_ = fetched.cmd.Wait()
	require.Equal(t, oneLost, fetched.summary().Attempts)

	require.Equal(t, 3, r.start("ai-evals run --resume r --json"+nats).exits(0).summary().Attempts.Pass)
	require.Len(t, r.takeRequests(), 1)
}

func aBadPlanStopsNoOtherRun(t *testing.T) {
	r, url := buildRig(t, 1), bustest.Serve(t)
	nats := " --model local/m1 --nats " + url
	r.start("producer --run-id good" + nats).exits(0)
	r.start("producer --run-id bad" + nats).exits(0)
	nats = " --nats " + url
	r.start("ai-evals fetch bad" + nats).exits(0)
	objects, err := bustest.Connect(t, url).JetStream().ObjectStore(t.Context(), "AIEVALS_OBJECTS")
	require.NoError(t, err)
	_, err = objects.PutString(t.Context(), "manifest/bad", "noise")
	require.NoError(t, err)

	listing := r.start("ai-evals runs --json" + nats)
	require.Len(t, printed[[]fleet.RunStatus](listing), 1)
	listing.awaitLog("left out: damaged on the broker: the manifest of run bad")
	r.start("ai-evals status" + nats).exits(0)
	r.start("ai-evals fetch latest" + nats).exits(64).awaitLog("run bad may be the latest")
	r.start("producer --run-id later --model local/m1" + nats).exits(0)
	require.Equal(t, "later", printed[fleet.RunDetail](r.start("ai-evals status latest --json"+nats)).RunID)
	r.startWorker(nats).awaitLog("ending a run that no worker can do")
	r.start("aggregator --results fleet" + nats).awaitLog(`"run ended" run=good`)
	r.start("ai-evals cancel bad" + nats).exits(0)
	require.Equal(t, 1, r.start("ai-evals run --resume bad --json"+nats).exits(0).summary().Attempts.Pass)
}

func aResultThatCannotBeStored(t *testing.T) {
	r, url := buildRig(t, 2), bustest.Serve(t)
	js := bustest.Connect(t, url).JetStream()
	events, err := js.Stream(t.Context(), "AIEVALS_EVENTS")
	require.NoError(t, err)
	config := events.CachedInfo().Config
	config.MaxMsgSize, config.Discard = 20_000, jetstream.DiscardNew
	_, err = js.UpdateStream(t.Context(), config)
	require.NoError(t, err)
	r.answerWith(func(_ context.Context, request scripted.Request) scripted.Reply {
		return scripted.Reply{Text: strings.Repeat("right", map[string]int{"c1": 1, "c2": 10_000}[request.Messages[0].Text]), Usage: rigUsage}
	})
	r.startWorker("--nats " + url)
	final := r.start("producer --wait --json --model local/m1 --nats " + url).exits(3).summary()
	require.Equal(t, summary.Counts{Planned: 2, Pass: 1, Error: 1}, final.Attempts)
	require.Len(t, r.takeRequests(), 2)
}

func aLocalStoreIsDamaged(t *testing.T) {
	for _, files := range []string{"msgs/*.blk", "meta.inf"} {
		r := buildRig(t, 4)
		held := r.hangAfter(2)
		killed := r.start("ai-evals run --run-id r --concurrency 1 --model local/m1")
		r.await(held, 1)
		killed.signal(syscall.SIGKILL).exits(-1)
		paths, err := filepath.Glob(filepath.Join(r.dir, "results/r/.broker/jetstream/*/streams/*", files))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			copy(data[len(data)/2:], "noise")
			require.NoError(t, os.WriteFile(path, data, 0o644))
		}
		r.answerWith(rigAnswer)
		require.Equal(t, 4, r.start("ai-evals run --resume r --json").exits(0).summary().Attempts.Pass, files)
	}
}

func aBadFolderStopsNothing(t *testing.T) {
	r := buildRig(t, 3)
	r.start("ai-evals run --run-id old --model local/m1").exits(0)
	attempts := r.recount("results", r.start("ai-evals run --json --run-id new --model local/m1").exits(0).summary())
	r.takeRequests()
	r.write("results/old/manifest.json", `{"format": 1, "run_id": "old", "repeat": -1}`)
	for place, log := range []string{"attempts.jsonl", "calls.jsonl", "generations.jsonl"} {
		lines := strings.Split(string(r.read("results/new/"+log)), "\n")
		at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, attempts[place].ID) })
		lines[at] = lines[at][:20] + "\x00\x00"
		r.write("results/new/"+log, strings.Join(lines, "\n"))
	}
	require.Len(t, printed[[]fleet.RunStatus](r.start("ai-evals runs --json")), 1)
	final := r.start("ai-evals run --resume latest --json").exits(0).summary()
	require.Equal(t, []any{"new", run.StateComplete, 3, 1}, []any{final.RunID, final.State, final.Attempts.Pass, final.CallsLost})
	require.Len(t, r.takeRequests(), 1, "only the answer that is gone is drawn again")
	require.Equal(t, 3, strings.Count(string(r.read("results/new/damaged.txt")), "\x00\x00\n"))

	for _, attempt := range r.recount("results", final) {
		r.start("ai-evals show new " + attempt.ID).exits(0)
	}
	r.write("results/new/summary.json", "\x00")
	require.Equal(t, final.Attempts, printed[fleet.RunDetail](r.start("ai-evals status new --json")).Attempts)

	r.write("results/newer/manifest.json", "{")
	r.start("ai-evals status latest").exits(64).awaitLog("may be the latest")
}
