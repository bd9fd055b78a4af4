package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/results"
	"aievals/internal/analysis/sequential"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/testenv/frozen"
)

func (p *rigProcess) comparison() compare.Comparison {
	var result compare.Result
	require.NoError(p.t, json.Unmarshal(p.stdout.Bytes(), &result), p.stdout.String())
	require.Len(p.t, result.Comparisons, 1)
	return result.Comparisons[0]
}

func TestARunUntilDecidedOutlivesItsProducerAndAWorker(t *testing.T) {
	const cases = 16
	r := newRig(t, cases)
	r.start("ai-evals run --model local/m1 --repeat 10 --run-id base").exits(0)

	// Every fifth answer is wrong. From the second round on, calls are held until the kills are done.
	var calls atomic.Int32
	held, killed := make(chan struct{}, 1000), make(chan struct{})
	r.answerWith(func(ctx context.Context, _ scripted.Request) scripted.Reply {
		call := calls.Add(1)
		if call > cases {
			held <- struct{}{}
			select {
			case <-killed:
			case <-ctx.Done():
			}
		}
		return scripted.Reply{Text: map[bool]string{true: "wrong", false: "right"}[call%5 == 0], Usage: rigUsage}
	})
	url := bustest.Serve(t)
	nats := "--nats " + url + shortLease
	var workers []*rigProcess
	for i := range 4 {
		workers = append(workers, r.startWorker(fmt.Sprint(nats, "--concurrency 1 --name w", i)))
	}
	command := "producer --wait --json --run-id early --model local/m1 --until-decided --against base " + nats
	producer := r.start(command)
	r.await(held, len(workers))
	producer.signal(syscall.SIGKILL).exits(-1)
	workers[0].signal(syscall.SIGKILL).exits(-1)
	close(killed)

	final := r.start(command).exits(0).summary()
	require.Equal(t, []any{run.StateComplete, 0, 1}, []any{final.State, final.Attempts.Unscored(), final.CallsLost})
	require.Equal(t, 10*cases, final.Attempts.Planned+final.UntilDecided.AttemptsSaved)
	require.Positive(t, final.UntilDecided.AttemptsSaved)
	r.recount("results", final)
	found := final.UntilDecided.Findings[0]
	require.Equal(t, sequential.Worse, found.Decision)

	stored, err := results.Open(filepath.Join(r.dir, "results/early"))
	require.NoError(t, err)
	replay := results.NewLedger(stored.Manifest)
	require.NoError(t, readEvents(t, url, "early", func(entry bus.Entry) error {
		replay.Apply(entry.Event)
		return entry.Err
	}))
	require.Equal(t, final.Attempts, replay.Summary().Attempts)
	require.Equal(t, []sequential.Finding{found}, replay.Summary().UntilDecided.Findings)
	require.Equal(t, &found, r.start("ai-evals gate base early --json --pass-mark 0").exits(1).comparison().UntilDecided)
}

func TestARunUntilDecidedGoesOnUnderAHigherBudget(t *testing.T) {
	r := newRig(t, 6)
	const sweep = "ai-evals compare --json --until-decided --model local/m1 --variant baseline,sloppy"
	first := r.start(sweep).exits(0)
	require.Regexp(t, `spent, \d+ saved; worse\n`, first.stderr.String())
	whole := first.comparison()
	require.Equal(t, compare.VerdictWorse, whole.Verdict)

	cut := r.start(fmt.Sprint(sweep, " --budget ", 15*rigCallUSD)).exits(3).comparison()
	require.Equal(t, []any{compare.VerdictNone, sequential.Undecided}, []any{cut.Verdict, cut.UntilDecided.Decision})
	r.start("ai-evals gate latest --allow-undecided --max-unscored 100").exits(3)
	require.Equal(t, run.StateComplete, r.start("ai-evals run --json --resume latest --budget 10").exits(0).summary().State)
	require.Equal(t, whole.UntilDecided, r.start("ai-evals gate latest --json").exits(1).comparison().UntilDecided)

	require.Contains(t, r.start("ai-evals history promote latest").exits(64).stderr.String(), "needs fixed repeats")
	require.Contains(t, r.start("ai-evals run --model local/m1 --until-decided --against latest@baseline").exits(64).stderr.String(), "no fair sample")
}

func TestARunUntilDecidedSpendsNothingOnAVerdictThatErrorsRuleOut(t *testing.T) {
	r := newRig(t, 10)
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		if prompt := request.Messages[0].Text; prompt == "c9" || prompt == "c10" {
			return scripted.Reply{Status: 400, Text: "no"}
		}
		return rigAnswer(ctx, request)
	})
	r.start("ai-evals compare --model local/m1 --variant baseline,sloppy --until-decided").exits(3)
	require.Len(t, r.takeRequests(), 40, "two rounds of the ten")

	r.start("ai-evals run --model local/m1 --run-id holed").exits(3)
	require.Contains(t, r.start("ai-evals run --model local/m1 --until-decided --against holed").exits(64).stderr.String(), "resume that run first")
}

func TestAFrozenRunKeepsItsDecision(t *testing.T) {
	r := newRig(t, 1)
	require.NoError(t, os.CopyFS(r.dir, os.DirFS(filepath.Join(frozen.Format1, "../format2"))))
	stored := r.read("results/early/summary.json")
	whole[run.Manifest](t, "the manifest", r.read("results/early/manifest.json"))
	want := readWhole[summary.Summary](t, "the summary", stored).UntilDecided.Findings[0]
	require.Equal(t, sequential.NoWorse, want.Decision)

	// Counted afresh, the same rounds must follow from the same seed.
	require.NoError(t, os.Remove(filepath.Join(r.dir, "results/early/summary.json")))
	frozen.RequireWhole(t, "the summary", stored, r.start("ai-evals report early --json").exits(0).summary())
	require.Equal(t, want, r.start("ai-evals rescore early --stored-cases --json").exits(0).summary().UntilDecided.Findings[0])
	require.Equal(t, &want, r.start("ai-evals gate latest --json").exits(0).comparison().UntilDecided)
}
