// Package redisq is the job queue on asynq and Redis, with an asynq queue per lane.
package redisq

import (
	"context"
	"log/slog"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

const (
	taskType = "attempt"
	// never stands in where asynq has no way to say so, and would take 30 minutes for a job and 8 s for a drain.
	never = 365 * 24 * time.Hour
)

// Queue implements queue.Queue.
type Queue struct {
	client    *redis.Client
	inspector *asynq.Inspector
	// prefix begins the name of each of its asynq queues, and of its own keys.
	prefix string
	lease  time.Duration
	log    *slog.Logger
}

// heldKey exists while a live handler has had a job for some time, even if Redis has lost the job itself.
func (q *Queue) heldKey(jobKey string) string { return q.prefix + "held:" + jobKey }

// retriesKey counts a job's retries. asynq has one count, which also takes in the deliveries that got no answer.
func (q *Queue) retriesKey(jobKey string) string { return q.prefix + "retries:" + jobKey }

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
