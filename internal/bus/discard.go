package bus

import "context"

// Discard deletes the streams of an embedded server whose store is about to be removed. Left to Close, that server would
// write their indexes, sleep 50 ms for the pulls that are open, and then 10 ms for each lane.
func (b *Bus) Discard(ctx context.Context) {
	if !b.Embedded() {
		return
	}
	for name := range b.js.StreamNames(ctx).Name() {
		_ = b.js.DeleteStream(ctx, name) // One that stays only makes Close slower.
	}
}
