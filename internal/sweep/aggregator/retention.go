package aggregator

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/run"
)

// holds reports whether this service's own folder has what was archived. Another aggregator may have another disk, and
// this one's may have been replaced.
func (s *Service) holds(archive *fleet.Archive) bool {
	if archive == nil {
		return false
	}
	final, err := results.ReadSummary(filepath.Join(s.Results, archive.RunID, results.SummaryFile))
	return err == nil && reflect.DeepEqual(fleet.FiguresOf(final), archive.Figures)
}

// markArchived starts the time after which a run is cleared, unless another aggregator has, or there is more to fold.
// It needs the run's lock.
func (s *Service) markArchived(ctx context.Context, final *summary.Summary, follower *Follower) error {
	stored, err := s.Lookup(ctx, final.RunID)
	if err != nil || stored.Archive != nil || stored.Newest > follower.seen {
		return err
	}
	// Both only tell a person where to look.
	host, _ := os.Hostname()
	folder, _ := filepath.Abs(filepath.Join(s.Results, final.RunID))
	return s.PutArchive(ctx, &fleet.Archive{
		Format: run.Format, Figures: fleet.FiguresOf(final), Epoch: follower.BrokerEpoch(), Sequence: follower.seen,
		Location: fleet.Location{Host: host, Folder: folder, ArchivedAt: time.Now().UTC()},
	})
}

// clear takes a run off the broker, unless it has had an event after newest. The mark comes first, so that nobody takes
// what a crash leaves for the whole run.
func (s *Service) clear(ctx context.Context, runID string, newest uint64) error {
	return s.WithLock(ctx, runID, func(held context.Context) error { return s.clearLocked(held, runID, newest) })
}

func (s *Service) clearLocked(ctx context.Context, runID string, newest uint64) error {
	stored, err := s.Lookup(ctx, runID)
	if err != nil || stored.Archive == nil || stored.Newest != newest {
		return err
	}
	if !stored.Cleared() {
		stored.Archive.ClearedAt = new(time.Now().UTC())
		if err := s.PutArchive(ctx, stored.Archive); err != nil {
			return err
		}
	}
	if err := s.Jobs.Drop(ctx, runID, stored.Archive.Epoch); err != nil {
		return err
	}
	if err := s.Purge(ctx, runID); err != nil {
		return err
	}
	s.Log.Info("cleared a run from the broker", "run", runID, "folder", stored.Archive.Folder)
	return nil
}
