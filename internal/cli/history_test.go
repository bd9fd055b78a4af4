package cli_test

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/history"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/model/scripted"
	"aievals/internal/testenv"
)

func init() { scriptCommands["needs-git"] = cmdNeedsGit }

// cmdNeedsGit runs `needs-git`, which skips the script loudly without it.
func cmdNeedsGit(ts *testscript.TestScript, _ bool, _ []string) {
	if _, err := exec.LookPath("git"); err != nil {
		testenv.Missing(ts.Value(testKey{}).(testing.TB), "git")
	}
}

// refuseModel answers as usual, except that one model's key is refused.
func refuseModel(model string) scripted.Script {
	return func(ctx context.Context, request scripted.Request) scripted.Reply {
		if request.Model == model {
			return scripted.Reply{Status: http.StatusUnauthorized}
		}
		return rigAnswer(ctx, request)
	}
}

func (r *rig) snapshots(dir string) history.History {
	all, err := history.Load(filepath.Join(r.dir, dir))
	require.NoError(r.t, err)
	return all
}

func TestAnOfficialRunKeepsItsLiveArmsAndAResumeAddsTheRest(t *testing.T) {
	r := newRig(t, 3)
	r.answerWith(refuseModel("m2"))
	first := r.start("ai-evals run --official --model local/m1,local/m2 --json").exits(3)
	require.Contains(t, first.stderr.String(), "left out of the snapshot: oneshot:baseline:local/m2")
	require.Len(t, first.summary().Arms, 2)
	require.Len(t, r.snapshots("history")[0].Arms, 1)
	r.start("ai-evals run --official --model local/m2").exits(3).awaitLog("is not promoted")
	r.start("ai-evals history promote latest").exits(3)

	r.answerWith(rigAnswer)
	r.start("ai-evals run --resume " + first.summary().RunID).exits(0).awaitLog("snapshot updated")
	var trends history.Trends
	require.NoError(t, json.Unmarshal(r.start("ai-evals history trend --json").exits(0).stdout.Bytes(), &trends))
	require.Len(t, trends.Arms, 2)
	for _, trend := range trends.Arms {
		require.Len(t, trend.Points, 1)
		require.Equal(t, 3, trend.Points[0].Attempts.Pass)
	}
}

func TestACancelledOfficialRunIsNotPromoted(t *testing.T) {
	r := newRig(t, 3)
	held := r.hangAfter(1)
	running := r.start("ai-evals run --official --model local/m1")
	r.await(held, 2)
	r.start("ai-evals history promote latest").exits(64).awaitLog("it is running")
	running.signal(os.Interrupt).exits(3).awaitLog("it is cancelled")
	require.NoDirExists(t, filepath.Join(r.dir, "history"))
}

func TestTheAggregatorTakesSnapshotsOfOfficialRunsOnly(t *testing.T) {
	r := newRig(t, 2)
	r.answerWith(refuseModel("m2"))
	nats := " --nats " + bustest.Serve(t)
	r.startWorker(nats)
	aggregator := r.start("aggregator --results fleet --history kept" + nats)
	produce := func(flags string, code int) string {
		id := r.start("producer --wait --json " + flags + nats).exits(code).summary().RunID
		aggregator.awaitLog(`"run ended" run=` + id)
		return id
	}
	produce("--model local/m1", 0)
	produce("--model local/m2 --official", 3)
	official := produce("--model local/m1 --official", 0)
	r.start("producer --model builtin/reference --official" + nats).exits(64)

	require.Len(t, r.snapshots("kept"), 1)
	require.Equal(t, official, r.snapshots("kept")[0].RunID)
	require.Equal(t, r.snapshots("kept"), r.snapshots("history"), "the waiting producer keeps one in its own project")
}
