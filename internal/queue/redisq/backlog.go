package redisq

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"aievals/internal/bus"
	"aievals/internal/queue"
)

// batch is how many keys one round trip deals with.
const batch = 1000

// lanes lists those that have ever held a job, by name.
func (q *Queue) lanes(ctx context.Context) (lanes []queue.Lane, err error) {
	names, err := q.client.SMembers(ctx, allQueues).Result()
	slices.Sort(names)
	for _, name := range names {
		if rest, ours := strings.CutPrefix(name, q.prefix); ours {
			if lane, ok := queue.ParseLane(rest); ok {
				lanes = append(lanes, lane)
			}
		}
	}
	return lanes, err
}

// Depths implements queue.Queue.
func (q *Queue) Depths(ctx context.Context) (depths []queue.Depth, err error) {
	lanes, err := q.lanes(ctx)
	if err != nil {
		return nil, fmt.Errorf("count the jobs in Redis: %w", err)
	}
	for _, lane := range lanes {
		k, pipe := keysOf(q.name(lane)), q.client.TxPipeline()
		pending, delayed, active := pipe.LLen(ctx, k.pending()), pipe.ZCard(ctx, k.delayed()), pipe.LLen(ctx, k.active())
		if _, err := pipe.Exec(ctx); err != nil {
			return nil, fmt.Errorf("count the jobs in Redis: %w", err)
		}
		if depth := (queue.Depth{Lane: lane, Waiting: int(pending.Val() + delayed.Val()), Running: int(active.Val())}); depth.Waiting+depth.Running > 0 {
			depths = append(depths, depth)
		}
	}
	return depths, nil
}

// Missing implements queue.Queue.
func (q *Queue) Missing(ctx context.Context, jobs iter.Seq[queue.Job]) (missing []queue.Job, err error) {
	pipe, listed := q.client.Pipeline(), map[queue.Lane]keys{}
	var asked []queue.Job
	var found []*redis.IntCmd
	flush := func() error {
		if _, err := pipe.Exec(ctx); err != nil {
			return fmt.Errorf("look for jobs in Redis: %w", err)
		}
		for i, job := range asked {
			if found[i].Val() == 0 {
				missing = append(missing, job)
			}
		}
		asked, found = asked[:0], found[:0]
		return nil
	}
	for job := range jobs {
		k, ok := listed[job.Lane]
		if !ok {
			// A loss in the middle of an Enqueue leaves the rest of its jobs in a lane that Depths would not find.
			pipe.SAdd(ctx, allQueues, q.name(job.Lane))
			k = keysOf(q.name(job.Lane))
			listed[job.Lane] = k
		}
		asked, found = append(asked, job), append(found, pipe.Exists(ctx, k.task(job.Key()), k.held(job.Key())))
		if len(asked) == batch {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	err = flush()
	return missing, err
}

// dropScript removes the jobs whose keys begin with ARGV[2]. It passes over each list once, where asynq's DeleteTask
// would do so for every job.
var dropScript = redis.NewScript(`
local function dropped(id)
	if string.sub(id, 1, #ARGV[2]) ~= ARGV[2] then return false end
	redis.call("DEL", ARGV[1] .. id)
	return true
end
for list = 1, 2 do
	local ids, kept = redis.call("LRANGE", KEYS[list], 0, -1), {}
	for _, id in ipairs(ids) do
		if not dropped(id) then table.insert(kept, id) end
	end
	if #kept < #ids then
		for from = 1, #kept, 1000 do redis.call("RPUSH", KEYS[list], unpack(kept, from, math.min(from + 999, #kept))) end
		redis.call("LTRIM", KEYS[list], #ids, -1)
	end
end
for set = 3, 4 do
	for _, id in ipairs(redis.call("ZRANGE", KEYS[set], 0, -1)) do
		if dropped(id) then redis.call("ZREM", KEYS[set], id) end
	end
end
return 0`)

// Drop implements queue.Queue.
func (q *Queue) Drop(ctx context.Context, runID string, throughEpoch int) error {
	err := bus.Persist(ctx, func() error {
		lanes, err := q.lanes(ctx)
		for _, lane := range lanes {
			k := keysOf(q.name(lane))
			for epoch := 1; epoch <= throughEpoch && err == nil; epoch++ {
				err = dropScript.Run(ctx, q.client, []string{k.pending(), k.active(), k.leases(), k.delayed()}, k.task(""), queue.KeyPrefix(runID, epoch)).Err()
			}
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("drop the jobs of run %s from Redis: %w", runID, err)
	}
	return nil
}

// Erase removes every trace of this queue from Redis. It is for a local run, whose store ends with it.
func (q *Queue) Erase(ctx context.Context) error {
	lanes, err := q.lanes(ctx)
	if err != nil {
		return err
	}
	for cursor := uint64(0); ; {
		var found []string
		if found, cursor, err = q.client.Scan(ctx, cursor, "asynq:{"+q.prefix+"*", batch).Result(); err == nil && len(found) > 0 {
			err = q.client.Unlink(ctx, found...).Err()
		}
		if err != nil {
			return err
		}
		if cursor == 0 {
			break
		}
	}
	pipe := q.client.Pipeline()
	for _, lane := range lanes {
		pipe.SRem(ctx, allQueues, q.name(lane))
	}
	_, err = pipe.Exec(ctx)
	return err
}

// Served reports whether any worker has asked this Redis for jobs in the last seconds.
func (q *Queue) Served() (bool, error) {
	servers, err := asynq.NewInspectorFromRedisClient(q.client).Servers()
	for _, server := range servers {
		for name := range server.Queues {
			if strings.HasPrefix(name, q.prefix) {
				return true, nil
			}
		}
	}
	return false, err
}
