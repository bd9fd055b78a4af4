package aggregator

import (
	"context"
	"slices"
	"time"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

// stallWatch counts ticks and not the time of day, so that a laptop's sleep or a stopped process is no stall.
type stallWatch struct {
	// limit is in seconds; zero is none.
	limit float64
	seen  uint64
	quiet time.Duration
	// ahead is the sequence of the last result that excused a silence.
	ahead uint64
}

func (w *stallWatch) stalled(seen uint64) bool {
	if w.quiet += tick; seen != w.seen {
		w.seen, w.quiet = seen, 0
	}
	if w.limit == 0 || w.quiet.Seconds() < w.limit {
		return false
	}
	w.quiet = 0
	return true
}

// endIfStalled is called once a tick. A run that is only queued behind others, which are moving, has not stalled, nor has
// one whose broker is away.
func (f *Follower) endIfStalled(ctx context.Context, watch *stallWatch) error {
	if !f.bus.Connected() {
		watch.quiet = 0
	}
	if !watch.stalled(f.seen) {
		return nil
	}
	if err := f.checkNotCleared(ctx); err != nil {
		return err
	}
	if err := f.CatchUp(ctx); err != nil || f.seen != watch.seen {
		return err
	}
	ahead, err := f.lastResultAhead(ctx)
	if err != nil {
		return err
	}
	if ahead > max(f.seen, watch.ahead) {
		watch.ahead = ahead
		return nil
	}
	reason := run.Faultf(run.ClassStalled,
		"nothing happened for %g s (stall_seconds): no worker serves this surface and provider, or scoring takes longer than that", watch.limit)
	return f.bus.EndEpoch(ctx, f.writer.Manifest.RunID, f.writer.Ledger.Epoch(), reason)
}

// lastResultAhead is the sequence of the newest result of any run that began before this one's last event and wants
// the same workers. Later runs do not count, or on a busy broker a run whose jobs are gone would never end.
func (f *Follower) lastResultAhead(ctx context.Context) (uint64, error) {
	control, err := f.bus.Control(ctx)
	if err != nil {
		return 0, err
	}
	defer control.Close()
	earlier := map[string]bool{}
	err = control.CatchUp(ctx, 0, func(entry bus.Entry) error {
		if entry.Sequence < f.seen && entry.RunID != f.writer.Manifest.RunID {
			earlier[entry.RunID] = true
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	var newest uint64
	for runID := range earlier {
		last, err := f.bus.LastResultSequence(ctx, runID)
		if err != nil {
			return 0, err
		}
		if last <= max(newest, f.seen) {
			continue
		}
		other, err := f.bus.Manifest(ctx, runID)
		if run.IsNewer(err) || bus.IsLost(err) {
			continue
		} else if err != nil {
			return 0, err
		}
		if shareWorkers(f.writer.Manifest, other) {
			newest = last
		}
	}
	return newest, nil
}

func shareWorkers(a, b *run.Manifest) bool {
	sameJudge := a.Judge != nil && b.Judge != nil && a.Judge.Provider == b.Judge.Provider
	return a.Provenance.Scoring() == b.Provenance.Scoring() && slices.ContainsFunc(a.Arms, func(ours run.PlannedArm) bool {
		return slices.ContainsFunc(b.Arms, func(theirs run.PlannedArm) bool {
			lane, other := queue.LaneOf(a, &ours), queue.LaneOf(b, &theirs)
			return lane.Surface == other.Surface && (lane.Provider == other.Provider || sameJudge)
		})
	})
}
