package sweep_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

var twoRepeats = summary.Counts{Planned: 4, Pass: 2, Fail: 2}

func TestALocalRunIsDoneOnceHoweverItIsAskedForAgain(t *testing.T) {
	r := newRig(t)
	var due []int
	named := on("", &due)
	named.RunID = "r"
	complete := r.ends(run.StateComplete, twoRepeats)
	complete(r.Run(t.Context(), r.plan(request(2)), named))
	complete(r.Run(t.Context(), r.plan(request(2)), named))
	complete(r.Resume(t.Context(), "r", on("", &due)))
	_, err := r.Run(t.Context(), r.plan(request(3)), named)
	require.ErrorContains(t, err, "differs from this one in: --repeat")
	named.KeepPlan = true
	complete(r.Run(t.Context(), r.plan(request(3)), named))
	require.Equal(t, []int{4}, due)

	for _, name := range []string{"manifest.json", "epoch.json"} {
		stored, err := os.ReadFile(filepath.Join(r.ResultsDir(), "r", name))
		require.NoError(t, err)
		require.NotRegexp(t, `"(scheduler|only|released)"`, string(stored), "fixed repeats store nothing of rounds")
	}
}

func TestADetachedRunIsShownCancelledAndResumed(t *testing.T) {
	r, url, ctx := newRig(t), bustest.Serve(t), t.Context()
	var due []int
	detached := on(url, &due)
	detached.RunID, detached.Detach = "r", true
	for range 2 {
		_, err := r.Run(ctx, r.plan(request(2)), detached)
		require.NoError(t, err)
	}
	overview, err := r.Overview(ctx, url)
	require.NoError(t, err)
	require.Len(t, overview.Runs, 1)
	require.Equal(t, []fleet.QueueStatus{{ScoringVersion: run.ScoringVersion, Surface: "oneshot", Provider: "builtin", Size: "small", Waiting: 4}}, overview.Queues)
	require.Equal(t, []string{"no worker serves surface oneshot with provider builtin"}, overview.Warnings)

	status, err := r.Cancel(ctx, url, "latest")
	require.NoError(t, err)
	require.Equal(t, run.StateCancelled, status.State)
	require.Equal(t, summary.Counts{Planned: 4, Skipped: 4}, status.Attempts)
	_, err = r.Status(ctx, url, "other")
	require.ErrorContains(t, err, "holds no run named other")

	r.work(url, run.SurfaceOneshot)
	r.ends(run.StateComplete, twoRepeats)(r.Resume(ctx, "r", on(url, &due)))
	require.Equal(t, twoRepeats, r.LocalRuns()[0].Attempts)
}

func TestANamedRunIsJoinedInItsEpoch(t *testing.T) {
	r, url, ctx := newRig(t), bustest.Serve(t), t.Context()
	options := on(url, new([]int))
	options.RunID, options.Detach = "r", true
	_, err := r.Run(ctx, r.plan(request(2)), options)
	require.NoError(t, err)
	options.Detach, options.OnBegin = false, func(*run.Manifest, int) { r.work(url, run.SurfaceOneshot) }
	r.ends(run.StateComplete, twoRepeats)(r.Run(ctx, r.plan(request(2)), options))
	epoch, _, err := bustest.Connect(t, url).Epoch(ctx, "r")
	require.NoError(t, err)
	require.Equal(t, 1, epoch)
}

func TestAWorkerOfAnySurfaceTakesARescore(t *testing.T) {
	r, url, ctx := newRig(t), bustest.Serve(t), t.Context()
	r.ends(run.StateComplete, twoRepeats)(r.Run(ctx, r.plan(request(2)), on("", new([]int))))
	r.writeCase("bad", "Par")
	r.work(url, elsewhere)
	r.ends(run.StateComplete, summary.Counts{Planned: 4, Pass: 4})(r.Rescore(ctx, "r", producer.Request{}, false, on(url, new([]int))))
	r.ends(run.StateComplete, twoRepeats)(r.Rescore(ctx, "r", producer.Request{}, true, on("", new([]int))))
}
