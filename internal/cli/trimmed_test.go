package cli_test

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

func TestARunWhoseBrokerHasDroppedItsStartIsKilledCancelledAndResumed(t *testing.T) {
	// With two calls at a time, an attempt is at least two messages.
	const slots, stretch = 2, aggregator.TrimEvery/2 + 52
	const planned = 2*stretch + 100
	r := newRig(t, 10)
	resume := fmt.Sprintf("ai-evals run --resume latest --json --concurrency %d", slots)

	held := r.hangAfter(stretch)
	killed := r.start(fmt.Sprintf("ai-evals run --model local/m1 --repeat %d --concurrency %d", planned/10, slots))
	r.await(held, slots)
	killed.signal(syscall.SIGKILL).exits(-1)

	held = r.hangAfter(stretch)
	resumed := r.start(resume)
	r.await(held, slots)
	r.start("ai-evals cancel latest").exits(0)
	cancelled := resumed.exits(3).summary()
	require.Equal(t, run.StateCancelled, cancelled.State)
	require.Equal(t, summary.Counts{Planned: planned, Pass: 2 * stretch, Skipped: 100}, cancelled.Attempts)

	r.answerWith(rigAnswer)
	final := r.start(resume).exits(0).summary()
	r.recount("results", final)
	require.Equal(t, summary.Counts{Planned: planned, Pass: planned}, final.Attempts)
	require.Len(t, r.takeRequests(), planned+2*slots, "each attempt once, and the calls in flight again")
	require.InDelta(t, planned*rigCallUSD, *final.TotalCostUSD, 1e-9)
	require.Equal(t, 2*slots, final.CallsLost)
}
