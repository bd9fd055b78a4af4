package bus

import (
	"context"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// Discard deletes the streams of an embedded server whose store is about to be removed. Left to Close, that server would
// write their indexes, sleep 50 ms for the pulls that are open, and then 10 ms for each lane.
func (b *Bus) Discard(ctx context.Context) {
	if b.stopServer == nil {
		return
	}
	for name := range b.js.StreamNames(ctx).Name() {
		_ = b.js.DeleteStream(ctx, name) // One that stays only makes Close slower.
	}
}

// DropEventsBefore removes the start of the event stream, whichever runs that belongs to.
func (b *Bus) DropEventsBefore(ctx context.Context, sequence uint64) error {
	if sequence <= 1 {
		return nil // The broker would take 0 for all.
	}
	if err := Persist(ctx, func() error { return b.events.Purge(ctx, jetstream.WithPurgeSequence(sequence)) }); err != nil {
		return fmt.Errorf("drop the events that are stored elsewhere: %w", err)
	}
	return nil
}
