package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

func TestALocalRunIsCancelledFromAnotherTerminal(t *testing.T) {
	r := newRig(t, 5)
	held := r.hangAfter(10)
	local := r.start("ai-evals run --concurrency 2 " + rigSweep)
	r.await(held, 2)
	require.Len(t, printed[fleet.Overview](r.start("ai-evals status --json")).Runs, 1)
	require.Contains(t, r.start("ai-evals cancel latest").exits(0).stdout.String(), "is cancelled, with 10 of 40 attempts scored")
	cancelled := local.exits(3).summary()
	require.Equal(t, run.StateCancelled, cancelled.State)

	// What a killed `cancel` leaves behind is no request.
	r.write("results/"+cancelled.RunID+"/.cancel", "")
	held, release := r.pauseAfter(0)
	resumed := r.start("ai-evals run --resume latest --json")
	r.await(held, 1)
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(r.dir, "results", cancelled.RunID, ".cancel"))
		return err != nil
	}, rigPatience, rigPoll)
	release()
	require.Equal(t, rigSweepCounts, resumed.exits(0).summary().Attempts)
	require.Len(t, r.takeRequests(), 42)
	require.Contains(t, r.start("ai-evals cancel latest").exits(0).stdout.String(), "had already ended as complete")
}

func TestACancelStopsAgentsAndSandboxedCode(t *testing.T) {
	r := newRig(t, 1)
	needCLISurface(t)
	agent, code := fmt.Sprint(1_000_000+rand.IntN(1_000_000_000)), fmt.Sprint(1_000_000+rand.IntN(1_000_000_000))
	r.addSettings("agents:\n  sleeper: {command: [sleep, '" + agent + "']}")
	r.write("cases/all.yaml", `
- {id: agent, surface: cli, user_prompt: Sleep., artifact_checks: [equals: right]}
- {id: code, user_prompt: Sleep., artifact_checks: [command: {run: sleep `+code+`, seconds: 600}]}`)
	local := r.start("ai-evals run --json --model local/m1 --agent sleeper")
	require.Eventually(t, func() bool { return processHas(agent) && processHas(code) }, rigPatience, rigPoll, &local.stderr)

	r.start("ai-evals cancel latest").exits(0)
	require.False(t, processHas(agent))
	require.False(t, processHas(code))
	// Neither has failed by being killed.
	require.Equal(t, 2, local.exits(3).summary().Attempts.Skipped)
}

func TestACancelLeavesAFleetsEndedRunAsItIs(t *testing.T) {
	r := newRig(t, 2)
	nats := " --nats " + bustest.Serve(t) + " "
	r.startWorker("--concurrency 1" + nats)
	ended := r.start("producer --wait --json --model local/m1" + nats + budgetOf(1)).exits(3).summary()
	require.Contains(t, r.start("ai-evals cancel "+ended.RunID+nats).exits(0).stdout.String(), "had already ended as partial")
	require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results")))
	require.Equal(t, ended, printed[*summary.Summary](r.start("ai-evals fetch --json "+ended.RunID+nats)))

	r.start("ai-evals cancel unknown" + nats).exits(64).awaitLog("holds no run named unknown")
	require.NotContains(t, r.start("ai-evals runs"+nats).exits(0).stderr.String(), "left out")
}
