package aggregator

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Figures is a run in one line.
type Figures struct {
	RunID        string         `json:"run_id"`
	Timestamp    time.Time      `json:"timestamp"`
	State        run.State      `json:"state"`
	Attempts     summary.Counts `json:"attempts"`
	TotalCostUSD *float64       `json:"total_cost_usd"`
	BudgetUSD    *float64       `json:"budget_usd"`
	CallsLost    int            `json:"calls_lost"`
	Arms         []string       `json:"arms"`
}

// FiguresOf shortens a summary.
func FiguresOf(s *summary.Summary) Figures {
	figures := Figures{
		RunID: s.RunID, Timestamp: s.Provenance.Timestamp, State: s.State,
		Attempts: s.Attempts, TotalCostUSD: s.TotalCostUSD, BudgetUSD: s.BudgetUSD, CallsLost: s.CallsLost,
	}
	for _, arm := range s.Arms {
		figures.Arms = append(figures.Arms, arm.Name)
	}
	return figures
}

// Location says where a run was archived, and when.
type Location struct {
	Host       string    `json:"host"`
	Folder     string    `json:"folder"`
	ArchivedAt time.Time `json:"archived_at"`
	// ClearedAt is nil while the broker still holds the run.
	ClearedAt *time.Time `json:"cleared_at"`
}

// Archive is an aggregator's word, kept on the broker, that a folder holds a run to its end. It is all that stays there
// of a cleared run, and keeps the run's id taken.
type Archive struct {
	Format int `json:"format"`
	Figures
	Location
	Epoch int `json:"epoch"`
	// Sequence is that of the last event in the folder.
	Sequence uint64 `json:"sequence"`
}

// StoredRun is what a broker has of a run.
type StoredRun struct {
	// Newest is the sequence of the run's last event, or 0 if there is none.
	Newest uint64
	// Archive is nil if the run has never been archived, or has had events since.
	Archive *Archive
}

// Cleared reports whether the run's plan and events are gone, or going.
func (s StoredRun) Cleared() bool {
	return s.Archive != nil && s.Archive.ClearedAt != nil
}

// checkNotCleared is for a follower that takes attempts for missing. If it was away for long, they may instead have been
// done, archived and cleared without its seeing them.
func (f *Follower) checkNotCleared(ctx context.Context) error {
	runID := f.writer.Manifest.RunID
	_, err := f.bus.Manifest(ctx, runID)
	if errors.Is(err, bus.ErrDamaged) {
		return nil
	} else if errors.Is(err, bus.ErrNotFound) {
		return input.Errorf("run %[1]s was cleared from the broker before this process had read all of it; `ai-evals status %[1]s --nats URL` says where it is archived", runID)
	}
	return err
}

// Catalog says what a broker has of each run, and records its archiving.
type Catalog struct {
	*bus.Bus
	*bus.Registry
}

// OpenCatalog is for a fleet's broker.
func OpenCatalog(ctx context.Context, b *bus.Bus) (Catalog, error) {
	registry, err := b.OpenRegistry(ctx)
	return Catalog{b, registry}, err
}

// Lookup's answer holds for as long as the run's lock is held, but for late events.
func (c Catalog) Lookup(ctx context.Context, runID string) (stored StoredRun, err error) {
	if stored.Newest, err = c.LastSequence(ctx, runID); err != nil {
		return stored, err
	}
	record, err := c.RunRecord(ctx, runID)
	if errors.Is(err, bus.ErrNotFound) {
		return stored, nil
	} else if err != nil {
		return stored, err
	}
	archive := &Archive{}
	if err := run.Decode("the record of run "+runID, record, archive); run.IsNewer(err) {
		return stored, err
	} else if err != nil || archive.RunID != runID {
		return stored, nil // The run is archived again, which replaces the damaged record.
	}
	if stored.Newest > archive.Sequence {
		if archive.ClearedAt == nil {
			return stored, nil
		}
		// Only a resume brings a cleared run back. A stray event does not.
		if epoch, _, err := c.Epoch(ctx, runID); err != nil || epoch > archive.Epoch {
			return stored, err
		}
	}
	stored.Archive = archive
	return stored, nil
}

func (c Catalog) put(ctx context.Context, archive *Archive) error {
	record, err := json.Marshal(archive)
	if err != nil {
		return err
	}
	return c.PutRunRecord(ctx, archive.RunID, record)
}
