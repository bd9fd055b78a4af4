package aggregator

import (
	"context"

	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

// TrimEvery is how many messages, some 6 MB of short attempts, a local run's stream gathers before it is trimmed.
const TrimEvery = 4096

// trimmer makes a local run's stream a log in front of its folder. Left whole, the stream would hold a second copy on
// disk, and the broker an index of every attempt and all that the last 10 s wrote in memory.
type trimmer struct {
	// every is zero for a stream that is kept whole.
	every uint64
	tried uint64
	// awaited lists, in stream order, the generations that a worker may yet look for.
	awaited []awaitedGeneration
}

type awaitedGeneration struct {
	attemptID string
	sequence  uint64
}

// TrimBehind has the follower drop the events that its folder holds, about every so many messages. The stream must have no
// other run, and no reader but this one and that of the run's only worker.
func (f *Follower) TrimBehind(every uint64) {
	f.trimmer.every = every
}

// trimIfDue is called with each entry that has been applied.
func (f *Follower) trimIfDue(ctx context.Context, entry bus.Entry) error {
	t, event, ledger := &f.trimmer, entry.Event, f.writer.Ledger
	if t.every == 0 || entry.Damage != nil {
		return nil
	}
	if event.Kind == run.EventGeneration && entry.Generation != nil {
		t.awaited = append(t.awaited, awaitedGeneration{entry.Generation.AttemptID, entry.Sequence})
	}
	// A result shows that the worker has read its epoch's beginning. Nothing shows that it has read an early end.
	if event.Kind != run.EventResult || event.Epoch != ledger.Epoch() || ledger.Ended() || entry.Sequence < t.tried+t.every {
		return nil
	}
	for len(t.awaited) > 0 && ledger.Done(t.awaited[0].attemptID) {
		t.awaited = t.awaited[1:]
	}
	t.tried = entry.Sequence
	keepFrom := entry.Sequence
	if len(t.awaited) > 0 {
		keepFrom = t.awaited[0].sequence
	}
	if err := f.writer.Sync(); err != nil {
		return err
	}
	return f.bus.DropEventsBefore(ctx, keepFrom)
}
