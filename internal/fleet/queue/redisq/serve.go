package redisq

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"aievals/internal/fleet/queue"
)

const (
	// idlePoll is how often an empty lane is asked for a job. asynq's default would add a second to every run.
	idlePoll    = 100 * time.Millisecond
	delayedPoll = 500 * time.Millisecond
	// retriesLife outlasts any job that is still being tried.
	retriesLife = 7 * 24 * time.Hour
)

// againError carries an answer through asynq, which knows only errors.
type againError struct{ queue.Answer }

func (againError) Error() string { return "to be delivered again" }

// Serve implements queue.Queue.
func (q *Queue) Serve(ctx context.Context, lane queue.Lane, slots int, handle queue.Handler) error {
	// An asynq server's queues and slots are fixed when it is made, so each lane has its own.
	server := asynq.NewServerFromRedisClient(q.client, asynq.Config{
		Queues: map[string]int{q.name(lane): 1}, Concurrency: slots,
		TaskCheckInterval: idlePoll, DelayedTaskCheckInterval: delayedPoll, ShutdownTimeout: never, JanitorInterval: never,
		RetryDelayFunc: delayOf, IsFailure: isCounted, Logger: quiet{q.log},
	})
	// In a long outage asynq gives a job up and reuses its slot, though the handler goes on.
	taken := make(chan struct{}, slots)
	err := server.Start(asynq.HandlerFunc(func(task context.Context, job *asynq.Task) error {
		id, _ := asynq.GetTaskID(task)
		defer q.hold(id)()
		taken <- struct{}{}
		defer func() { <-taken }()
		if ctx.Err() != nil {
			return againError{queue.Wait(0)}
		}
		delivery := queue.Delivery{Body: job.Payload()}
		if counted, _ := asynq.GetRetryCount(task); counted > 0 {
			retries, err := q.client.Get(task, q.retriesKey(id)).Int()
			if err != nil && !errors.Is(err, redis.Nil) {
				return againError{queue.Wait(0)}
			}
			delivery.Retries = min(retries, counted)
			delivery.Losses = counted - delivery.Retries
		}
		answer := handle(delivery)
		if !answer.Again {
			return nil
		}
		if answer.UsesRetry {
			// If this fails, the retry counts as a loss, and the job still cannot go round for ever.
			q.client.Set(task, q.retriesKey(id), delivery.Retries+1, retriesLife)
		}
		return againError{answer}
	}))
	if err != nil {
		return fmt.Errorf("serve lane %s: %w", lane.Name(), err)
	}
	<-ctx.Done()
	server.Stop()
	server.Shutdown()
	for range slots {
		taken <- struct{}{}
	}
	return nil
}

// hold marks a job as under way until release, so that it is not queued again if Redis loses it. A mark that fails only
// lets the job run twice.
func (q *Queue) hold(id string) (release func()) {
	held, release := context.WithCancel(context.Background())
	go func() {
		for due := time.Tick(q.lease / 5); ; {
			select {
			case <-due:
				q.client.Set(held, q.heldKey(id), 1, q.lease)
			case <-held.Done():
				return
			}
		}
	}()
	return release
}

// isCounted leaves out only a wait. Any other error than ours is asynq's word that a delivery got no answer.
func isCounted(err error) bool {
	again, answered := errors.AsType[againError](err)
	return again.UsesRetry || !answered
}

// delayOf rounds up to a whole second of the clock, since asynq rounds down.
func delayOf(_ int, err error, _ *asynq.Task) time.Duration {
	again, _ := errors.AsType[againError](err)
	if again.After <= 0 {
		return 0
	}
	return time.Until(time.Now().Add(again.After).Truncate(time.Second).Add(time.Second + time.Millisecond))
}
