package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

// storedOn counts the messages of the streams that hold runs.
func storedOn(t *testing.T, url string) (messages uint64) {
	js := bustest.Connect(t, url).JetStream()
	for _, name := range []string{"AIEVALS_EVENTS", "AIEVALS_JOBS", "OBJ_AIEVALS_OBJECTS"} {
		stream, err := js.Stream(t.Context(), name)
		require.NoError(t, err)
		messages += stream.CachedInfo().State.Msgs
	}
	return messages
}

func TestARunIsFetchedWholeAndPromotedOnce(t *testing.T) {
	r := newRig(t, 5)
	url := bustest.Serve(t)
	nats := " --nats " + url + " "
	r.startWorker("--concurrency 2" + nats)
	overlapping := []*rigProcess{r.start("aggregator --results fleet" + nats).awaitLog("serving"), r.start("aggregator --results fleet" + nats).awaitLog("serving")}
	held, release := r.pauseAfter(10)
	r.start("producer --official --run-id night" + nats + rigSweep).exits(0)
	r.await(held, 2)

	part := r.start("ai-evals fetch latest --json" + nats).exits(0).summary()
	require.Equal(t, []any{run.StateRunning, 10}, []any{part.State, part.Attempts.Scored()})
	waiting := r.start("ai-evals fetch night --wait --json" + nats)
	release()
	final := waiting.exits(0).summary()
	require.Equal(t, rigSweepCounts, final.Attempts)
	attempts := r.recount("results", final)

	// An aggregator of another disk sees the archive, and must still fill its own folder.
	r.start("aggregator --results elsewhere --history elsewhere-history" + nats).awaitLog("run ended").signal(syscall.SIGTERM).exits(0)
	require.Equal(t, attempts, r.recount("elsewhere", final))
	both := func() string { return overlapping[0].stderr.String() + overlapping[1].stderr.String() }
	require.Eventually(t, func() bool { return strings.Contains(both(), "run ended") }, rigPatience, rigPoll)
	require.Positive(t, storedOn(t, url))

	// A restart has nothing to fold. The clearing shows that it has looked at the run.
	restarted := r.start("aggregator --results fleet --clear-after 1ms" + nats).awaitLog("cleared a run")
	require.NotContains(t, restarted.stderr.String(), "following")
	require.NotContains(t, restarted.stderr.String(), "snapshot")
	for _, aggregator := range overlapping {
		aggregator.signal(syscall.SIGTERM).exits(0)
	}
	require.Equal(t, 1, strings.Count(both(), "snapshot"), both())
	require.Equal(t, attempts, r.recount("fleet", final))
	require.Zero(t, storedOn(t, url))
	require.Equal(t, final, r.start("ai-evals fetch night --json"+nats).exits(0).summary())
}

func TestAClearedRunIsResumedFromItsArchiveAlone(t *testing.T) {
	r := newRig(t, 5)
	url := bustest.Serve(t)
	nats := " --nats " + url + " "
	aggregator := r.start("aggregator --results fleet --clear-after 1ms" + nats)
	r.start("producer --run-id night" + nats + rigSweep).exits(0)
	r.start("ai-evals fetch night" + nats).exits(0)
	held := r.hangAfter(10)
	worker := r.startWorker("--concurrency 1" + nats)
	r.await(held, 1)
	worker.signal(syscall.SIGKILL).exits(-1)
	require.NotContains(t, aggregator.stderr.String(), "cleared")
	r.start("ai-evals cancel night" + nats).exits(0)
	aggregator.awaitLog("cleared a run")
	require.Zero(t, storedOn(t, url))

	status := printed[fleet.RunDetail](r.start("ai-evals status night --json" + nats))
	require.Equal(t, []any{run.StateCancelled, 10}, []any{status.State, status.Attempts.Scored()})
	require.NotNil(t, status.Archive.ClearedAt)
	// The local copy was made before any attempt was scored.
	r.start("ai-evals run --resume night" + nats).exits(64).awaitLog("holds only a part")
	r.start("ai-evals fetch night" + nats).exits(64).awaitLog(status.Archive.Folder)
	r.remove("results/night")
	r.start("ai-evals run --resume night" + nats).exits(64).awaitLog("copy that folder")
	r.start("producer --run-id night" + nats + rigSweep).exits(64).awaitLog("cleared from the broker")

	aggregator.signal(syscall.SIGTERM).exits(0)
	require.NoError(t, os.Rename(status.Archive.Folder, filepath.Join(r.dir, "results", "night")))
	r.answerWith(rigAnswer)
	r.startWorker(nats)
	final := r.start("ai-evals run --resume night --json" + nats).exits(0).summary()
	require.Equal(t, rigSweepCounts, final.Attempts)
	require.Len(t, r.takeRequests(), 41)
	r.start("aggregator --results fleet --clear-after 1ms" + nats).awaitLog("cleared a run")
	require.Equal(t, r.recount("results", final), r.recount("fleet", final))
}

func TestTwoRunsOfOneIDAreNotFoldedTogether(t *testing.T) {
	r := newRig(t, 1)
	nats := " --nats " + bustest.Serve(t) + " "
	r.start("ai-evals run --run-id twin --model local/m1 --variant sloppy").exits(0)
	require.NoError(t, os.Rename(filepath.Join(r.dir, "results"), filepath.Join(r.dir, "aside")))
	r.write("variants/oneshot/sloppy.md", "Be careful.")
	r.start("producer --run-id twin --model local/m1 --variant sloppy" + nats).exits(0)
	require.NoError(t, os.Rename(filepath.Join(r.dir, "aside"), filepath.Join(r.dir, "results")))
	r.start("ai-evals fetch twin" + nats).exits(64).awaitLog("holds another run")

	r.startWorker(nats)
	r.start("aggregator" + nats).awaitLog("run ended")
	runs := printed[[]fleet.RunStatus](r.start("ai-evals runs --json"))
	require.Equal(t, []int{1, 0}, []int{runs[0].Attempts.Pass, runs[1].Attempts.Pass})
}
