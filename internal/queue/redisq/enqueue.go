package redisq

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"aievals/internal/bus"
	"aievals/internal/queue"
)

// Enqueue implements queue.Queue.
func (q *Queue) Enqueue(ctx context.Context, jobs iter.Seq[queue.Job]) error {
	var waiting []queue.Job
	flush := func() error {
		if len(waiting) == 0 {
			return nil
		}
		// The jobs' keys make it safe to send a batch again.
		if err := bus.Persist(ctx, func() error { return q.send(ctx, waiting) }); err != nil {
			return fmt.Errorf("queue job %s in Redis: %w", waiting[0].Key(), err)
		}
		waiting = waiting[:0]
		return nil
	}
	for job := range jobs {
		if waiting = append(waiting, job); len(waiting) == batch {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// send gives the first job a round trip of its own, which loads asynq's script if Redis lacks it, and the rest one together.
// Its clients are new, since one lists each queue in allQueues only once, and would not do so again after a loss.
func (q *Queue) send(ctx context.Context, jobs []queue.Job) error {
	pipe := q.client.Pipeline()
	client, later := asynq.NewClientFromRedisClient(q.client), asynq.NewClientFromRedisClient(pipelined{q.client, pipe})
	for _, job := range jobs {
		// A task that ran out of retries would be archived without a result, so the handler decides when to give up.
		task := asynq.NewTask(taskType, job.Body,
			asynq.Queue(q.name(job.Lane)), asynq.TaskID(job.Key()), asynq.MaxRetry(math.MaxInt32), asynq.Timeout(never))
		if _, err := client.EnqueueContext(ctx, task); err != nil && !errors.Is(err, asynq.ErrTaskIDConflict) {
			return err
		}
		client = later
	}
	_, err := pipe.Exec(ctx)
	return err
}

// pipelined holds back the scripts of asynq, which can only queue one job at a time.
type pipelined struct {
	*redis.Client
	pipe redis.Pipeliner
}

// EvalSha answers that the job was new. Whether it was makes no difference to Enqueue, and a failure comes from Exec.
func (p pipelined) EvalSha(ctx context.Context, sha string, keys []string, args ...any) *redis.Cmd {
	p.pipe.EvalSha(ctx, sha, keys, args...)
	return redis.NewCmdResult(int64(1), nil)
}
