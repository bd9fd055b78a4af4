// Package aggregator folds a run's events into its results folder.
package aggregator

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

const (
	// tick is how often new records become visible in the folder, and progress is told.
	tick = 100 * time.Millisecond
	// summaryEvery is the least time between summaries of a run under way.
	summaryEvery = 2 * time.Second
)

// Follower replays one run's events, from the first, through a consumer of its own.
type Follower struct {
	// OnProgress, if set, is called a few times a second during Follow, and at its end.
	OnProgress func(results.Progress)

	bus         *bus.Bus
	reader      *bus.Reader
	writer      *results.Writer
	seen        uint64
	caughtUp    bool
	brokerEpoch int
	restorer    restorer
	trimmer     trimmer
	writeOffs   fleet.WriteOffs
}

// NewFollower starts reading. Events that the folder already holds change nothing.
func NewFollower(ctx context.Context, b *bus.Bus, writer *results.Writer) (*Follower, error) {
	reader, err := b.Events(ctx, writer.Manifest.RunID)
	if err != nil {
		return nil, err
	}
	return &Follower{bus: b, reader: reader, writer: writer}, nil
}

// KeepUp gives the follower its duties towards a broker. A local run's stream is only a log in front of its folder, and
// of its queues only Redis can lose a job.
func (f *Follower) KeepUp(broker *fleet.Broker, log *slog.Logger) {
	f.KeepQueued(broker.Jobs, log)
	if broker.Local() {
		f.TrimBehind(TrimEvery)
		f.restorer.roundsOnly = broker.Jobs.Kind() != run.QueueRedis
	}
}

// Close stops reading. f may be nil.
func (f *Follower) Close() {
	if f != nil {
		f.reader.Close()
	}
}

// BrokerEpoch is the latest epoch that has been seen to begin on this broker. The folder may know of later ones.
func (f *Follower) BrokerEpoch() int {
	return f.brokerEpoch
}

// CatchUp folds every event that is stored now.
func (f *Follower) CatchUp(ctx context.Context) error {
	if err := f.reader.CatchUp(ctx, f.seen, func(entry bus.Entry) error { return f.apply(ctx, entry) }); err != nil {
		return err
	}
	if !f.caughtUp {
		f.caughtUp, f.restorer.heldBack = true, f.writer.Ledger.HeldBack()
	}
	return f.writer.Flush()
}

// Follow folds events until the run has ended. It ends a run that makes no progress for the time its manifest sets.
// The tasks run alongside for as long, and the first of them to fail ends it all.
func (f *Follower) Follow(ctx context.Context, tasks ...func(context.Context) error) error {
	ended := errors.New("the run has ended")
	group, ctx := errgroup.WithContext(ctx)
	for _, task := range tasks {
		group.Go(func() error { return task(ctx) })
	}
	group.Go(func() error { return cmp.Or(f.follow(ctx), ended) })
	if err := group.Wait(); !errors.Is(err, ended) {
		return err
	}
	return nil
}

func (f *Follower) follow(ctx context.Context) error {
	defer f.tellProgress()
	for {
		// An epoch that has ended may be followed by another, further down the stream.
		if err := f.CatchUp(ctx); err != nil || f.writer.Ledger.Ended() {
			return err
		}
		if err := f.followEpoch(ctx); err != nil {
			return err
		}
	}
}

func (f *Follower) followEpoch(ctx context.Context) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	watch := stallWatch{limit: f.writer.Manifest.StallSeconds}
	nextSummary, summarised := time.Now().Add(summaryEvery), f.seen
	for !f.writer.Ledger.Ended() {
		if err := f.queueNewRound(ctx); err != nil {
			return err
		}
		select {
		case entry, ok := <-f.reader.Entries:
			if !ok {
				return bus.ErrClosed
			}
			if err := f.apply(ctx, entry); err != nil {
				return err
			}
		case now := <-ticker.C:
			if err := f.writer.Flush(); err != nil {
				return err
			}
			f.tellProgress()
			if now.After(nextSummary) && summarised != f.seen {
				if err := f.writer.WriteRunningSummary(); err != nil {
					return err
				}
				// A large run's summary takes long, and must not become the main work.
				nextSummary, summarised = time.Now().Add(max(summaryEvery, 50*time.Since(now))), f.seen
			}
			if err := f.restoreIfDue(ctx, now); err != nil {
				return err
			}
			if err := f.endIfStalled(ctx, &watch); err != nil {
				return err
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (f *Follower) apply(ctx context.Context, entry bus.Entry) error {
	if entry.Err != nil {
		return entry.Err
	}
	f.seen = entry.Sequence
	f.writeOffs.Settle(f.writer.Manifest, &entry)
	if entry.Kind == run.EventBegin || entry.Kind == run.EventQueued {
		f.brokerEpoch = max(f.brokerEpoch, entry.Epoch)
	}
	if entry.Kind == run.EventQueued && entry.Epoch >= f.restorer.queued.Epoch {
		f.restorer.queued = entry.Event
	}
	if err := f.writer.Relay(entry.Relayed); err != nil {
		return err
	}
	return f.trimIfDue(ctx, entry)
}

func (f *Follower) tellProgress() {
	if f.OnProgress != nil {
		f.OnProgress(f.writer.Ledger.Progress())
	}
}
