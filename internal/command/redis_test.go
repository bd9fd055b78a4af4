package command_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/queue/redisq/redistest"
	"aievals/internal/scripted"
)

func TestALocalRunOnRedisOutlastsAFlushAndLeavesNothing(t *testing.T) {
	r := newRig(t, 5)
	redis := redistest.Start(t)
	r.start("ai-evals run --redis redis://127.0.0.1:1 " + rigSweep).exits(64)
	_, err := os.Stat(filepath.Join(r.dir, "results"))
	require.ErrorIs(t, err, os.ErrNotExist)

	held, release := r.pauseAfter(10)
	local := r.start("ai-evals run --concurrency 2 --redis " + redis.URL + " " + rigSweep)
	r.await(held, 2)
	redis.Do("FLUSHALL")
	local.awaitLog("queueing jobs that the queue does not hold")
	release()

	final := local.exits(0).summary()
	require.Equal(t, rigSweepCounts, final.Attempts)
	r.recount("results", final)
	require.Len(t, r.takeRequests(), 40, "the two calls under way are not made again")
	require.EqualValues(t, 0, redis.Do("DBSIZE"))
}

// pauseAfter answers so many calls and holds the rest until release. held gets a value for each of those.
func (r *rig) pauseAfter(answers int) (held <-chan struct{}, release func()) {
	tickets, holding, released := make(chan struct{}, answers), make(chan struct{}, 1000), make(chan struct{})
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		select {
		case tickets <- struct{}{}:
		default:
			holding <- struct{}{}
			select {
			case <-released:
			case <-ctx.Done():
			}
		}
		return rigAnswer(ctx, request)
	})
	return holding, func() { close(released) }
}
