package redisq

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"aievals/internal/queue"
)

const (
	beatsPerLease = 5
	// sightings is how many beats in a row must find a job unheld. A live worker renews its hold in between, which it
	// may have to after Redis was away.
	sightings = 3
)

// holdScript counts the delivery as unanswered, and returns how many earlier ones still are. A field on a task that
// Redis has lost would block that job's key for ever.
var holdScript = redis.NewScript(`
redis.call("SET", KEYS[2], 1, "PX", ARGV[1])
if redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
return redis.call("HINCRBY", KEYS[1], "unanswered", 1) - 1`)

var answeredScript = redis.NewScript(`
if redis.call("HEXISTS", KEYS[1], "unanswered") == 1 then redis.call("HSET", KEYS[1], "unanswered", ARGV[1]) end
return 0`)

var unheldScript = redis.NewScript(`
local unheld = {}
for _, id in ipairs(redis.call("LRANGE", KEYS[1], 0, -1)) do
	if redis.call("EXISTS", ARGV[1] .. id) == 0 then table.insert(unheld, id) end
end
return unheld`)

// rescueScript puts a job back at the head of its lane.
var rescueScript = redis.NewScript(`
if redis.call("EXISTS", KEYS[1]) == 1 or redis.call("LREM", KEYS[2], 0, ARGV[1]) == 0 then return 0 end
redis.call("ZREM", KEYS[3], ARGV[1])
redis.call("RPUSH", KEYS[4], ARGV[1])
redis.call("HSET", KEYS[5], "state", "pending")
return 1`)

// holder marks the jobs that one Serve has under way, and rescues those of dead workers. asynq's own recovery takes one
// to two minutes, cannot be tuned, and does not tell a dead worker from a retry.
type holder struct {
	*Queue
	keys keys

	mu sync.Mutex
	// underWay counts handlers by job.
	underWay map[string]int
}

func newHolder(q *Queue, keys keys) *holder {
	return &holder{Queue: q, keys: keys, underWay: map[string]int{}}
}

// hold marks a job until release. If Redis fails here, a count is off by one or the job runs twice, and no worse.
func (h *holder) hold(id string) (losses int, release func(queue.Answer)) {
	ctx := context.Background()
	h.mu.Lock()
	h.underWay[id]++
	h.mu.Unlock()
	losses, _ = holdScript.Run(ctx, h.client, []string{h.keys.task(id), h.keys.held(id)}, h.lease.Milliseconds()).Int()
	return losses, func(answer queue.Answer) {
		if answer.Again {
			answeredScript.Run(ctx, h.client, []string{h.keys.task(id)}, losses)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.underWay[id]--; h.underWay[id] == 0 {
			delete(h.underWay, id)
		}
	}
}

// keep beats until stop is called.
func (h *holder) keep() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var beating sync.WaitGroup
	beating.Go(func() {
		var suspects map[string]int
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(h.lease / beatsPerLease):
				h.renew(ctx)
				suspects = h.rescue(ctx, suspects)
			}
		}
	})
	return func() {
		cancel()
		beating.Wait()
	}
}

func (h *holder) renew(ctx context.Context) {
	h.mu.Lock()
	ids := slices.Collect(maps.Keys(h.underWay))
	h.mu.Unlock()
	pipe := h.client.Pipeline()
	for _, id := range ids {
		pipe.Set(ctx, h.keys.held(id), 1, h.lease)
	}
	_, _ = pipe.Exec(ctx)
}

// rescue takes and returns how often in a row each job has been found unheld. An outage starts those counts afresh.
func (h *holder) rescue(ctx context.Context, before map[string]int) map[string]int {
	k := h.keys
	unheld, _ := unheldScript.Run(ctx, h.client, []string{k.active()}, k.held("")).StringSlice()
	suspects := map[string]int{}
	for _, id := range unheld {
		if seen := before[id] + 1; seen < sightings {
			suspects[id] = seen
		} else {
			rescueScript.Run(ctx, h.client, []string{k.held(id), k.active(), k.leases(), k.pending(), k.task(id)}, id)
		}
	}
	return suspects
}
