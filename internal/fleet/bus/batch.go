package bus

import (
	"context"
	"sync"

	"github.com/nats-io/nats.go"
)

// batchBytes ends a batch, far below the largest message.
const batchBytes = 32 << 10

// batcher sends one message at a time to each subject. Events that arrive meanwhile share the next one, a line each, so
// a busy process pays for few messages and an idle one waits for nothing.
type batcher struct {
	mu sync.Mutex
	// waiting has a key for as long as the subject has a sender.
	waiting map[string][]*batch
}

type batch struct {
	lines  []byte
	stored chan struct{}
	err    error
}

// publish returns once send has stored the line. The line may still be stored after ctx has ended.
func (b *batcher) publish(ctx context.Context, subject string, line []byte, send func(context.Context, *nats.Msg) error) error {
	b.mu.Lock()
	queue, sending := b.waiting[subject]
	if len(queue) == 0 || len(queue[len(queue)-1].lines) > batchBytes {
		queue = append(queue, &batch{stored: make(chan struct{})})
	}
	joined := queue[len(queue)-1]
	joined.lines = append(append(joined.lines, line...), '\n')
	if b.waiting == nil {
		b.waiting = map[string][]*batch{}
	}
	b.waiting[subject] = queue
	b.mu.Unlock()

	if !sending {
		go func() {
			for next := b.take(subject); next != nil; next = b.take(subject) {
				next.err = send(context.Background(), &nats.Msg{Subject: subject, Data: next.lines})
				close(next.stored)
			}
		}()
	}
	select {
	case <-joined.stored:
		return joined.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (b *batcher) take(subject string) *batch {
	b.mu.Lock()
	defer b.mu.Unlock()
	queue := b.waiting[subject]
	if len(queue) == 0 {
		delete(b.waiting, subject)
		return nil
	}
	b.waiting[subject] = queue[1:]
	return queue[0]
}
