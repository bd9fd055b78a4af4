// Package redisq is the job queue on asynq and Redis, with an asynq queue per lane.
//
// asynq queues, delivers and delays jobs. What its API does too slowly (finding a dead worker's jobs, counting and
// dropping jobs in bulk) is done on its keys, so an upgrade of asynq must pass the conformance test.
package redisq

import (
	"context"
	"log/slog"
	"time"

	"github.com/redis/go-redis/v9"

	"aievals/internal/queue"
	"aievals/internal/run"
)

const (
	taskType = "attempt"
	// never stands in where asynq has no way to say so, and would take 30 minutes for a job and 8 s for a drain.
	never = 365 * 24 * time.Hour
	// allQueues is asynq's set of queue names.
	allQueues = "asynq:queues"
)

// Queue implements queue.Queue.
type Queue struct {
	client *redis.Client
	// prefix begins the name of each of its asynq queues.
	prefix string
	lease  time.Duration
	log    *slog.Logger
}

// keys is how the Redis keys of one lane begin.
type keys string

func keysOf(name string) keys { return keys("asynq:{" + name + "}:") }

func (k keys) pending() string       { return string(k) + "pending" }
func (k keys) active() string        { return string(k) + "active" }
func (k keys) leases() string        { return string(k) + "lease" }
func (k keys) delayed() string       { return string(k) + "retry" }
func (k keys) task(id string) string { return string(k) + "t:" + id }

// held is our own. It exists while a live handler has the job, even if Redis has lost the job itself.
func (k keys) held(id string) string { return string(k) + "held:" + id }

func (q *Queue) name(lane queue.Lane) string {
	return q.prefix + lane.Name()
}

// Kind implements queue.Queue.
func (q *Queue) Kind() run.QueueKind {
	return run.QueueRedis
}

// Ping implements queue.Queue.
func (q *Queue) Ping(ctx context.Context) error {
	return q.client.Ping(ctx).Err()
}

// Close disconnects. Every Serve must have returned, or asynq panics.
func (q *Queue) Close() {
	_ = q.client.Close()
}
