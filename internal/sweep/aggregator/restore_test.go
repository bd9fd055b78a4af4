package aggregator

import (
	"context"
	"errors"
	"iter"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

// slowQueue takes seconds to say that nothing is missing, or to fail.
type slowQueue struct {
	queue.Queue
	err error
}

func (slowQueue) Kind() run.QueueKind { return run.QueueRedis }

func (q slowQueue) Missing(context.Context, iter.Seq[queue.Job]) ([]queue.Job, error) {
	time.Sleep(2 * time.Second)
	return nil, q.err
}

func TestASlowLookPutsOffTheNextUnlessItFailed(t *testing.T) {
	for pause, failure := range map[time.Duration]error{time.Minute: nil, time.Second: errors.New("connection refused")} {
		synctest.Test(t, func(t *testing.T) {
			manifest := &run.Manifest{}
			f := &Follower{
				writer:   &results.Writer{Run: &results.Run{Manifest: manifest}, Ledger: results.NewLedger(manifest)},
				restorer: restorer{every: time.Second, jobs: slowQueue{err: failure}, queued: run.Event{Queue: run.QueueRedis}},
			}
			require.NoError(t, f.restoreIfDue(t.Context(), time.Now()))
			require.Equal(t, pause, time.Until(f.restorer.next))
		})
	}
}
