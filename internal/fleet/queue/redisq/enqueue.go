package redisq

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/hibiken/asynq"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
)

// Enqueue implements queue.Queue.
func (q *Queue) Enqueue(ctx context.Context, jobs iter.Seq[queue.Job]) error {
	// The client is new, since one lists each queue only once, and would not do so again after a loss.
	client := asynq.NewClientFromRedisClient(q.client)
	for job := range jobs {
		// A task that ran out of retries would be archived without a result, so the handler decides when to give up.
		task := asynq.NewTask(taskType, job.Body,
			asynq.Queue(q.name(job.Lane)), asynq.TaskID(job.Key()), asynq.MaxRetry(math.MaxInt32), asynq.Timeout(never))
		err := persist(ctx, func() error {
			if _, err := client.EnqueueContext(ctx, task); !errors.Is(err, asynq.ErrTaskIDConflict) {
				return err
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("queue job %s in Redis: %w", job.Key(), err)
		}
	}
	return nil
}

// persist is bus.Persist with Redis's lasting errors. asynq passes on only their text.
func persist(ctx context.Context, operation func() error) error {
	return bus.Persist(ctx, func() error {
		err := operation()
		for _, code := range []string{"NOPERM", "NOAUTH", "WRONGPASS", "WRONGTYPE"} {
			if err != nil && strings.Contains(err.Error(), code) {
				return fmt.Errorf("%w: %w", bus.ErrRefused, err)
			}
		}
		return err
	})
}
