package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

// Lookup says what the broker has of a run. Its answer holds for as long as the run's lock is held, but for late events.
func (b *Broker) Lookup(ctx context.Context, runID string) (stored StoredRun, err error) {
	if stored.Newest, err = b.LastSequence(ctx, runID); err != nil {
		return stored, err
	}
	record, err := b.RunRecord(ctx, runID)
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
		if epoch, _, err := b.Epoch(ctx, runID); err != nil || epoch > archive.Epoch {
			return stored, err
		}
	}
	stored.Archive = archive
	return stored, nil
}

// PutArchive replaces the record of a run.
func (b *Broker) PutArchive(ctx context.Context, archive *Archive) error {
	record, err := json.Marshal(archive)
	if err != nil {
		return err
	}
	return b.PutRunRecord(ctx, archive.RunID, record)
}

// StoredPlan fetches a run's manifest and bundle, or says why the broker has none.
func (b *Broker) StoredPlan(ctx context.Context, runID string) (*run.Manifest, []byte, error) {
	manifest, bundle, err := b.Plan(ctx, runID)
	if err := b.CheckNotCleared(ctx, runID); err != nil {
		return nil, nil, err
	}
	return manifest, bundle, unknownToBroker(err, runID)
}

// CheckNotCleared returns a *ClearedError for a run that is gone from the broker.
func (b *Broker) CheckNotCleared(ctx context.Context, runID string) error {
	stored, err := b.Lookup(ctx, runID)
	if stored.Cleared() {
		return &ClearedError{stored.Archive}
	}
	return err
}

// ClearedError says that only an aggregator's folder has the whole of a run.
type ClearedError struct {
	*Archive
}

func (e *ClearedError) Error() string {
	return "run " + e.RunID + " " + DescribeArchive(&e.Location) + ": copy that folder into results/ to read or resume the run"
}

// Unwrap makes it the user's to mend.
func (e *ClearedError) Unwrap() error {
	return &input.Error{Message: e.Error()}
}

// IsAllIn reports whether a folder with these numbers lacks none of the archive's scores.
func (e *ClearedError) IsAllIn(numbers *summary.Summary) bool {
	return numbers.Provenance.Timestamp.Equal(e.Timestamp) && numbers.Attempts.Scored() >= e.Attempts.Scored()
}

// DescribeArchive says where to find a run that an aggregator has stored.
func DescribeArchive(at *Location) string {
	text := fmt.Sprintf("was archived in %s on %s at %s", at.Folder, at.Host, at.ArchivedAt.Format(time.RFC3339))
	if at.ClearedAt != nil {
		text += ", and cleared from the broker at " + at.ClearedAt.Format(time.RFC3339)
	}
	return text
}
