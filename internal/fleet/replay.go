package fleet

import (
	"context"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

// replay folds a run's stored events without writing anything.
func replay(ctx context.Context, b *bus.Bus, runID string) (*results.Ledger, error) {
	manifest, err := b.Manifest(ctx, runID)
	if err != nil {
		return nil, err
	}
	reader, err := b.Events(ctx, runID)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	ledger := results.NewLedger(manifest)
	var lost WriteOffs
	return ledger, reader.CatchUp(ctx, 0, func(entry bus.Entry) error {
		lost.Settle(manifest, &entry)
		ledger.Apply(entry.Event)
		return entry.Err
	})
}

// WriteOffs makes a damaged event cost its attempt, as an error that a later score or a resume replaces. The event may have
// been the attempt's result, whose job is gone.
type WriteOffs struct {
	// epoch is that of this place in the stream, so that every reader books the same. A folder may be further on.
	epoch int
}

// Settle must see each entry in turn. It turns a damaged one into that error.
func (w *WriteOffs) Settle(manifest *run.Manifest, entry *bus.Entry) {
	if w.epoch = max(w.epoch, entry.Epoch); entry.Damage == nil || entry.AttemptID == "" {
		return
	}
	for slot := range manifest.Slots() {
		if slot.AttemptID == entry.AttemptID {
			attempt := slot.Attempt(w.epoch)
			attempt.Score = run.Unscored(run.FaultOf(entry.Damage))
			entry.Event = run.Event{Kind: run.EventResult, RunID: entry.RunID, Epoch: w.epoch, Attempt: &attempt}
			return
		}
	}
}
