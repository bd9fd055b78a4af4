package aggregator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/run"
)

// troublePause is how long a run that could not be folded, say for a full disk, rests before the next try.
const troublePause = 10 * time.Second

// Service folds every run on a broker into Results/RUN, and later clears it from the broker.
type Service struct {
	*fleet.Broker
	Results string
	// ClearAfter is how long a run stays on the broker once it is archived; zero is for ever.
	ClearAfter time.Duration
	Log        *slog.Logger
	// OnEnd, if set, gets each final summary before its run counts as archived, and a new one after a late event or a
	// resume. If it fails, or the process dies, it is tried again.
	OnEnd func(*summary.Summary) error
	// Following counts the runs that are being folded now, and Troubles the tries that have failed.
	Following, Troubles atomic.Int64

	mu sync.Mutex
	// news has a channel for each run that a goroutine is watching.
	news map[string]chan struct{}
}

// Run returns nil when ctx ends. All that it has not stored by then is still on the broker.
func (s *Service) Run(ctx context.Context) error {
	if err := s.run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *Service) run(ctx context.Context) error {
	// Listening comes before listing, so that no run falls between the two.
	activity, err := s.Activity(ctx)
	if err != nil {
		return err
	}
	defer activity.Close()
	stored, err := s.Runs(ctx)
	if err != nil {
		return err
	}

	s.news = map[string]chan struct{}{}
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for _, runID := range stored {
		s.wake(ctx, runID, &watchers)
	}
	for {
		entry, err := activity.Next(ctx)
		if err != nil {
			return err
		}
		s.wake(ctx, entry.RunID, &watchers)
	}
}

// wake tells a run's goroutine to look again, and starts one if there is none.
func (s *Service) wake(ctx context.Context, runID string, watchers *sync.WaitGroup) {
	s.mu.Lock()
	defer s.mu.Unlock()
	news, watched := s.news[runID]
	if !watched {
		news = make(chan struct{}, 1)
		s.news[runID] = news
		watchers.Go(func() { s.watch(ctx, runID, news) })
	} else if len(news) == 0 {
		news <- struct{}{}
	}
}

// retire reports whether a run's goroutine may end. If so, the run's next event will start a new one.
func (s *Service) retire(runID string, news <-chan struct{}) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(news) > 0 {
		return false
	}
	delete(s.news, runID)
	return true
}

func (s *Service) watch(ctx context.Context, runID string, news <-chan struct{}) {
	for {
		rest, err := s.settle(ctx, runID)
		wakeEarly := news
		switch {
		case ctx.Err() != nil:
			return
		case run.IsNewer(err):
			s.Log.Error("leaving a run alone", "run", runID, "error", err)
			return
		case err != nil:
			s.Troubles.Add(1)
			s.Log.Error("cannot fold a run; trying again soon", "run", runID, "error", err)
			rest, wakeEarly = troublePause, nil
		case rest == 0 && s.retire(runID, news):
			return
		case rest == 0:
			<-news
			continue
		}
		select {
		case <-wakeEarly:
		case <-time.After(rest):
		case <-ctx.Done():
			return
		}
	}
}

// settle does all that is due for a run. It returns the time until the run's clearing, or 0 if none is to come.
func (s *Service) settle(ctx context.Context, runID string) (_ time.Duration, err error) {
	defer func() {
		// One run's data must not end the service for all.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	// folded vouches for a folder that differs from the archive, as one does that knows more than the broker.
	var folded uint64
	for {
		stored, err := s.Lookup(ctx, runID)
		switch {
		case err != nil || stored.Newest == 0:
			return 0, err
		case stored.Cleared():
			err = s.clear(ctx, runID, stored.Newest)
		case stored.Archive == nil || (folded < stored.Newest && !s.holds(stored.Archive)):
			folded, err = s.fold(ctx, runID)
		case s.ClearAfter == 0:
			return 0, nil
		default:
			if rest := time.Until(stored.Archive.ArchivedAt.Add(s.ClearAfter)); rest > 0 {
				return rest, nil
			}
			err = s.clear(ctx, runID, stored.Newest)
		}
		if err != nil {
			return 0, err
		}
	}
}

// fold follows a run to its end and archives it. It returns the last event's sequence.
func (s *Service) fold(ctx context.Context, runID string) (seen uint64, err error) {
	writer, err := s.openFolder(ctx, runID)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	// The folder's lock may have been held by another aggregator, which has done it all.
	if stored, err := s.Lookup(ctx, runID); err != nil || stored.Cleared() || s.holds(stored.Archive) {
		if err == nil && writer.Ledger.Ended() {
			_, err = writer.Finish()
		}
		return stored.Newest, err
	}
	follower, err := NewFollower(ctx, s.Bus, writer)
	if err != nil {
		return 0, err
	}
	defer follower.Close()
	follower.KeepQueued(s.Jobs, s.Log)
	if err := s.follow(ctx, follower); err != nil {
		return 0, err
	}
	// If it was cleared meanwhile, the follower has seen only a part.
	if stored, err := s.Lookup(ctx, runID); err != nil || stored.Cleared() {
		return 0, err
	}
	final, err := writer.Finish()
	if err != nil {
		return 0, err
	}
	return follower.seen, s.archive(ctx, final, follower)
}

func (s *Service) follow(ctx context.Context, follower *Follower) error {
	folder := follower.writer.Run
	s.Log.Info("following a run", "run", folder.Manifest.RunID)
	s.Following.Add(1)
	defer s.Following.Add(-1)
	return follower.Follow(ctx, func(ctx context.Context) error { return fleet.ObeyCancel(ctx, s.Bus, folder, 0) })
}

func (s *Service) archive(ctx context.Context, final *summary.Summary, follower *Follower) error {
	if s.OnEnd != nil {
		if err := s.OnEnd(final); err != nil {
			return err
		}
	}
	// The jobs of an epoch that was cut short are void, but would count as backlog and keep workers alive.
	if final.Attempts.Skipped > 0 {
		if err := s.Jobs.Drop(ctx, final.RunID, follower.BrokerEpoch()); err != nil {
			return err
		}
	}
	err := s.WithLock(ctx, final.RunID, func(held context.Context) error { return s.markArchived(held, final, follower) })
	if err != nil {
		return err
	}
	s.Log.Info("run ended", "run", final.RunID, "state", final.State, "scored", final.Attempts.Scored(), "planned", final.Attempts.Planned)
	return nil
}

// openFolder waits for as long as another process, such as a waiting producer, writes the same folder.
func (s *Service) openFolder(ctx context.Context, runID string) (*results.Writer, error) {
	manifest, bundle, err := s.Plan(ctx, runID)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(s.Results, runID)
	if OtherRunIn(dir, manifest) != nil {
		if err := s.moveAside(ctx, dir, manifest); err != nil {
			return nil, err
		}
	}
	return results.OpenWriter(ctx, dir, manifest, bundle)
}

// OtherRunIn is the run in dir if that is another one of the same id, as after a broker has lost its store. Its scores
// would pass for the new run's.
func OtherRunIn(dir string, manifest *run.Manifest) *run.Manifest {
	if stored, err := results.Open(dir); err == nil && !stored.Manifest.Provenance.Timestamp.Equal(manifest.Provenance.Timestamp) {
		return stored.Manifest
	}
	return nil
}

func (s *Service) moveAside(ctx context.Context, dir string, manifest *run.Manifest) (err error) {
	folder, err := results.LockFolder(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	other := OtherRunIn(dir, manifest)
	if other == nil {
		return nil
	}
	aside := fmt.Sprintf("%s.%d", dir, other.Provenance.Timestamp.UnixMilli())
	s.Log.Warn("moving aside another run of the same id", "run", manifest.RunID, "to", aside)
	return os.Rename(dir, aside)
}
