package aggregator

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"aievals/internal/bus"
	"aievals/internal/queue"
	"aievals/internal/results"
	"aievals/internal/run"
	"aievals/internal/summary"
)

// troublePause is how long a run that could not be folded, say for a full disk, rests before the next try.
const troublePause = 10 * time.Second

// Service folds every run on a broker into Results/RUN.
type Service struct {
	Bus *bus.Bus
	// Jobs, if set, is where lost jobs are queued again.
	Jobs    queue.Queue
	Results string
	Log     *slog.Logger
	// OnEnd, if set, gets each final summary. It gets it again after a restart, and a new one after a late event or a
	// resume. If it fails, it is tried again.
	OnEnd func(*summary.Summary) error

	mu sync.Mutex
	// newest has the last event heard of for each run that is being folded.
	newest map[string]uint64
	// folded has the last event folded for each run that is not.
	folded map[string]uint64
}

// Run returns nil when ctx ends. All that it has not stored by then is still on the broker.
func (s *Service) Run(ctx context.Context) error {
	activity, err := s.Bus.Activity(ctx)
	if err != nil {
		return err
	}
	defer activity.Close()
	s.newest, s.folded = map[string]uint64{}, map[string]uint64{}
	var runs sync.WaitGroup
	defer runs.Wait()
	folding, stop := context.WithCancel(ctx)
	defer stop()
	stored, err := s.Bus.Runs(ctx)
	if err != nil {
		return err
	}
	for _, runID := range stored {
		if s.heard(bus.Entry{RunID: runID, Sequence: 1}) {
			runs.Go(func() { s.keepFolded(folding, runID) })
		}
	}
	for {
		entry, err := activity.Next(ctx)
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		if s.heard(entry) {
			runs.Go(func() { s.keepFolded(folding, entry.RunID) })
		}
	}
}

// heard notes an event, and reports whether its run needs a goroutine.
func (s *Service) heard(entry bus.Entry) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry.Sequence <= s.folded[entry.RunID] {
		return false
	}
	_, active := s.newest[entry.RunID]
	s.newest[entry.RunID] = entry.Sequence
	return !active
}

// rest reports whether the run has no event after seen. If so, the next one will start a new goroutine.
func (s *Service) rest(runID string, seen uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.newest[runID] > seen {
		return false
	}
	delete(s.newest, runID)
	s.folded[runID] = seen
	return true
}

func (s *Service) keepFolded(ctx context.Context, runID string) {
	for {
		seen, err := s.fold(ctx, runID)
		if ctx.Err() != nil || (err == nil && s.rest(runID, seen)) {
			return
		}
		if err == nil {
			continue
		}
		if _, unreadable := errors.AsType[*run.FormatError](err); unreadable {
			s.Log.Error("leaving a run alone", "run", runID, "error", err)
			return
		}
		s.Log.Error("cannot fold a run; trying again soon", "run", runID, "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(troublePause):
		}
	}
}

// fold follows a run to its end, and returns the last event's sequence.
func (s *Service) fold(ctx context.Context, runID string) (seen uint64, err error) {
	writer, err := s.openFolder(ctx, runID)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	follower, err := NewFollower(ctx, s.Bus, writer)
	if err != nil {
		return 0, err
	}
	defer follower.Close()
	follower.KeepQueued(s.Jobs, s.Log)
	s.Log.Info("following a run", "run", runID)
	if err := follower.Follow(ctx); err != nil {
		return 0, err
	}
	final, err := writer.Finish()
	if err == nil && s.OnEnd != nil {
		err = s.OnEnd(final)
	}
	if err == nil {
		s.Log.Info("run ended", "run", runID, "state", final.State, "scored", final.Attempts.Scored(), "planned", final.Attempts.Planned)
	}
	return follower.seen, err
}

// openFolder waits for as long as another process, such as a waiting producer, writes the same folder.
func (s *Service) openFolder(ctx context.Context, runID string) (*results.Writer, error) {
	manifest, err := s.Bus.Manifest(ctx, runID)
	if err != nil {
		return nil, err
	}
	bundle, err := s.Bus.Bundle(ctx, runID, manifest.Bundle)
	if err != nil {
		return nil, err
	}
	return results.OpenWriter(ctx, filepath.Join(s.Results, runID), manifest, bundle)
}

// Peek folds a run's stored events without writing anything.
func Peek(ctx context.Context, b *bus.Bus, runID string) (*results.Ledger, error) {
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
	return ledger, reader.CatchUp(ctx, 0, func(entry bus.Entry) error {
		ledger.Apply(entry.Event)
		return entry.Err
	})
}
