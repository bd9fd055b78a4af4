package redisq_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/run"
)

func TestEachJobIsQueuedOnceThoughRedisForgetsItsScripts(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL
	client := open(t, url, "store")
	options, err := redis.ParseURL(url)
	require.NoError(t, err)
	admin := redis.NewClient(options)
	defer admin.Close()

	lanes := []queue.Lane{
		{ScoringVersion: "1", Surface: run.SurfaceCLI, Provider: "a", Size: queue.SizeSmall},
		{ScoringVersion: "1", Surface: run.SurfaceCLI, Provider: "b", Size: queue.SizeSmall},
	}
	jobs := make([]queue.Job, 2100)
	for i := range jobs {
		jobs[i] = queue.Job{Lane: lanes[i%2], RunID: "r", Epoch: 1, ID: strconv.Itoa(i), Body: []byte("body")}
	}
	require.NoError(t, client.Enqueue(t.Context(), slices.Values(jobs[:10])))
	require.NoError(t, client.Enqueue(t.Context(), func(yield func(queue.Job) bool) {
		for i := 0; i < len(jobs) && yield(jobs[i]); i++ {
			if i == 1500 {
				require.NoError(t, admin.ScriptFlush(t.Context()).Err())
			}
		}
	}))
	depths, err := client.Depths(t.Context())
	require.NoError(t, err)
	require.Equal(t, []queue.Depth{{Lane: lanes[0], Waiting: 1050}, {Lane: lanes[1], Waiting: 1050}}, depths)

	// One lane is emptied whole, and the other has a job to keep.
	require.NoError(t, client.Enqueue(t.Context(), slices.Values([]queue.Job{{Lane: lanes[1], RunID: "other", Epoch: 1, ID: "a"}})))
	require.NoError(t, client.Drop(t.Context(), "r", 1))
	depths, err = client.Depths(t.Context())
	require.NoError(t, err)
	require.Equal(t, []queue.Depth{{Lane: lanes[1], Waiting: 1}}, depths)
	require.Equal(t, 1, strings.Count(admin.Info(t.Context(), "commandstats").Val(), "cmdstat_lrem:calls=1050,"))
}
