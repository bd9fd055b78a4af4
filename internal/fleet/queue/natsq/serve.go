package natsq

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/fleet/queue"
)

const (
	// pullExpiry bounds how long a pull that a broker's restart swallowed is waited for.
	pullExpiry = 5 * time.Second
	errorPause = time.Second
)

// Serve implements queue.Queue.
func (q *Queue) Serve(ctx context.Context, lane queue.Lane, slots int, handle queue.Handler) error {
	consumer, err := q.consumer(ctx, lane)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	var handlers sync.WaitGroup
	defer handlers.Wait()
	taken, next := make(chan struct{}, slots), make(chan jetstream.Msg)
	defer close(next)
	goroutines := 0
	for {
		// The client's own Consume would prefetch hundreds of jobs, and keep them from idle workers.
		unused := takeFree(ctx, taken)
		if ctx.Err() != nil {
			return nil
		}
		err := pull(ctx, consumer, unused, func(msg jetstream.Msg) {
			unused--
			// A goroutine stays for the next job, since growing a new one's stack is a twentieth of a quick attempt.
			if goroutines < slots {
				goroutines++
				handlers.Go(func() {
					for msg := range next {
						q.deliver(msg, handle)
						<-taken
					}
				})
			}
			next <- msg
		})
		for range unused {
			<-taken
		}
		switch {
		case err == nil || ctx.Err() != nil:
		case errors.Is(err, nats.ErrConnectionClosed):
			return err
		default:
			q.log.Warn("cannot pull jobs; trying again", "lane", lane.Name(), "error", err)
			select {
			case <-ctx.Done():
			case <-time.After(errorPause):
				// The consumer may have gone with the broker's store.
				_, _ = q.consumer(ctx, lane)
			}
		}
	}
}

// takeFree waits for one free slot, and takes every other one that is free too.
func takeFree(ctx context.Context, taken chan<- struct{}) int {
	select {
	case taken <- struct{}{}:
	case <-ctx.Done():
		return 0
	}
	for count := 1; ; count++ {
		select {
		case taken <- struct{}{}:
		default:
			return count
		}
	}
}

func pull(ctx context.Context, consumer jetstream.Consumer, count int, start func(jetstream.Msg)) error {
	ctx, cancel := context.WithTimeout(ctx, pullExpiry)
	defer cancel()
	batch, err := consumer.Fetch(count, jetstream.FetchContext(ctx))
	if err != nil {
		return err
	}
	for msg := range batch.Messages() {
		start(msg)
	}
	if errors.Is(batch.Error(), context.DeadlineExceeded) {
		return nil
	}
	return batch.Error()
}
