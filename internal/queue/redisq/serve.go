package redisq

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hibiken/asynq"

	"aievals/internal/queue"
)

const (
	// idlePoll is how often an empty lane is asked for a job. asynq's default would add a second to every run.
	idlePoll    = 100 * time.Millisecond
	delayedPoll = 500 * time.Millisecond
)

// againError carries an answer through asynq, which knows only errors.
type againError struct{ queue.Answer }

func (againError) Error() string { return "to be delivered again" }

// Serve implements queue.Queue.
func (q *Queue) Serve(ctx context.Context, lane queue.Lane, slots int, handle queue.Handler) error {
	holder := newHolder(q, keysOf(q.name(lane)))
	defer holder.keep()()
	// An asynq server's queues and slots are fixed when it is made, so each lane has its own.
	server := asynq.NewServerFromRedisClient(q.client, asynq.Config{
		Queues: map[string]int{q.name(lane): 1}, Concurrency: slots,
		TaskCheckInterval: idlePoll, DelayedTaskCheckInterval: delayedPoll, ShutdownTimeout: never, JanitorInterval: never,
		RetryDelayFunc: delayOf, IsFailure: usesRetry, Logger: quiet{q.log},
	})
	// In a long outage asynq gives a job up and reuses its slot, though the handler goes on.
	taken := make(chan struct{}, slots)
	err := server.Start(asynq.HandlerFunc(func(task context.Context, job *asynq.Task) error {
		id, _ := asynq.GetTaskID(task)
		retries, _ := asynq.GetRetryCount(task)
		losses, release := holder.hold(id)
		taken <- struct{}{}
		defer func() { <-taken }()
		answer := queue.Wait(0)
		if ctx.Err() == nil {
			answer = handle(queue.Delivery{Body: job.Payload(), Retries: retries, Losses: losses})
		}
		if release(answer); answer.Again {
			return againError{answer}
		}
		return nil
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

func usesRetry(err error) bool {
	again, _ := errors.AsType[againError](err)
	return again.UsesRetry
}

// delayOf rounds up to a whole second of the clock, since asynq rounds down.
func delayOf(_ int, err error, _ *asynq.Task) time.Duration {
	again, _ := errors.AsType[againError](err)
	if again.After <= 0 {
		return 0
	}
	return time.Until(time.Now().Add(again.After).Truncate(time.Second).Add(time.Second + time.Millisecond))
}
