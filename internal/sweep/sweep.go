package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
	"aievals/internal/sweep/producer"
	"aievals/internal/sweep/worker"
)

// execution is one epoch of one run, whether new, resumed or rescored, local or on a fleet.
type execution struct {
	*Runner
	RunOptions
	manifest *run.Manifest
	bundle   []byte
	dir      string
	// artifactsFrom is the run that a new rescore copies its artifacts from.
	artifactsFrom *results.Run
	resumed       bool

	broker *fleet.Broker
	// worker is nil on a fleet.
	worker *worker.Options
}

// queueAndLeave starts a new run on a fleet, and leaves the folding to an aggregator.
func (s *execution) queueAndLeave(ctx context.Context) (err error) {
	if s.broker, err = s.Connect(ctx, s.NATS); err != nil {
		return err
	}
	defer s.broker.Close()
	return s.queueFirstEpoch(ctx)
}

func (s *execution) queueFirstEpoch(ctx context.Context) error {
	epoch := s.epoch(1, nil)
	if err := epoch.Begin(ctx, s.bundle); err != nil {
		return err
	}
	s.OnBegin(s.manifest, s.manifest.Planned())
	return s.enqueue(ctx, epoch)
}

// enqueue is for a producer that does not wait. If it merely stopped at an interrupt, an aggregator would queue the rest.
func (s *execution) enqueue(interrupt context.Context, epoch producer.Epoch) error {
	err := epoch.Enqueue(interrupt)
	if err == nil || interrupt.Err() == nil {
		return err
	}
	return cmp.Or(s.onInterrupt(context.WithoutCancel(interrupt), interrupt, epoch.Number), context.Canceled)
}

func (s *execution) epoch(number int, scored func(string) bool) producer.Epoch {
	return producer.Epoch{Bus: s.broker.Bus, Queue: s.broker.Jobs, Manifest: s.manifest, Number: number, Scored: scored}
}

func (s *execution) carryOut(ctx context.Context) (final *summary.Summary, err error) {
	// What can be the user's mistake comes first, so that it leaves no folder behind.
	if s.NATS == "" {
		options, err := s.localWorker(ctx, s.manifest, s.bundle)
		if err != nil {
			return nil, err
		}
		if err := s.CheckRedis(ctx); err != nil {
			return nil, err
		}
		s.worker = &options
	} else {
		if s.broker, err = s.Connect(ctx, s.NATS); err != nil {
			return nil, err
		}
		defer s.broker.Close()
	}

	writer, err := s.openFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	if s.artifactsFrom != nil {
		if err := producer.CarryOver(s.artifactsFrom, writer); err != nil {
			return nil, err
		}
	}
	if s.worker == nil {
		if err := s.salvage(ctx, writer); err != nil {
			return nil, err
		}
		return s.fold(ctx, writer)
	}
	err = s.withStore(ctx, writer, func(embedded *fleet.Broker) error {
		s.broker = embedded
		final, err = s.fold(ctx, writer)
		return err
	})
	return final, err
}

// withStore runs use on the folder's own broker. The store is deleted once use has moved all of it into the folder.
func (s *execution) withStore(ctx context.Context, writer *results.Writer, use func(*fleet.Broker) error) error {
	embedded, err := s.Embed(context.WithoutCancel(ctx), writer.BrokerDir())
	if err != nil {
		return err
	}
	if err = use(embedded); err == nil {
		embedded.Discard(context.WithoutCancel(ctx))
	}
	embedded.Close()
	if err != nil {
		return cmp.Or(embedded.StoreFailure(), err)
	}
	return os.RemoveAll(writer.BrokerDir())
}

// salvage folds what a killed local run left in its store, before the run moves to a fleet.
func (s *execution) salvage(ctx context.Context, writer *results.Writer) error {
	if _, err := os.Stat(writer.BrokerDir()); err != nil {
		return nil
	}
	return s.withStore(ctx, writer, func(embedded *fleet.Broker) error {
		follower, err := aggregator.NewFollower(ctx, embedded.Bus, writer)
		if err != nil {
			return err
		}
		defer follower.Close()
		return follower.CatchUp(ctx)
	})
}

// fold takes in the stored events, does in a new epoch what still has no score, and finishes the folder.
func (s *execution) fold(interrupt context.Context, writer *results.Writer) (*summary.Summary, error) {
	// An interrupt ends the run through an event like any other ending, so the machinery must outlive it.
	ctx := context.WithoutCancel(interrupt)
	var follower *aggregator.Follower
	defer func() { follower.Close() }()
	var epoch producer.Epoch
	due := 0
	err := s.holdRun(interrupt, writer, func(held context.Context) (err error) {
		// What was read under a lock that has been lost may have been cleared since.
		follower.Close()
		if follower, err = aggregator.NewFollower(held, s.broker.Bus, writer); err != nil {
			return err
		}
		follower.KeepUp(s.broker, s.Log)
		if err := follower.CatchUp(held); err != nil {
			return err
		}
		joins := s.joins(writer.Ledger, follower)
		if due = writer.Ledger.Progress().Unscored(); due == 0 || (joins && writer.Ledger.Ended()) {
			due = 0
			return nil
		}
		if err := checkScoring(s.manifest); err != nil {
			return err
		}
		epoch, err = s.begin(held, writer, follower, joins)
		return err
	})
	if err != nil {
		return nil, err
	}
	if due > 0 || s.Detach {
		s.OnBegin(s.manifest, due)
	}
	if due > 0 {
		if s.Detach {
			return nil, s.enqueue(interrupt, epoch)
		}
		follower.OnProgress = s.OnProgress
		if err := s.seeThrough(ctx, interrupt, epoch, follower, writer.Run); err != nil {
			return nil, err
		}
	}
	return writer.Finish()
}

// begin readies the next epoch for its jobs, or the present one if this process joins it.
func (s *execution) begin(ctx context.Context, writer *results.Writer, follower *aggregator.Follower, joins bool) (producer.Epoch, error) {
	epoch := s.epoch(writer.Ledger.Epoch(), writer.Ledger.ScoredSoFar())
	// Queueing is a producer's last step, so it shows that the broker has been told all that went before.
	brokerKnows := epoch.Number == 0 || follower.QueueKind() != ""
	if epoch.Queued = joins && brokerKnows; epoch.Queued {
		return epoch, nil
	}
	if !joins {
		epoch.Number++
		epoch.BudgetUSD, epoch.ChargedUSD = cmp.Or(s.BudgetUSD, writer.Ledger.BudgetUSD()), writer.Ledger.ChargedUSD()
		if err := epoch.Begin(ctx, s.bundle); err != nil {
			return epoch, err
		}
	}
	if s.worker == nil && !brokerKnows {
		if err := epoch.Replay(ctx, writer); err != nil {
			return epoch, err
		}
	}
	return epoch, epoch.OfferGenerations(ctx, writer.Run)
}

// seeThrough queues, works and folds side by side until the epoch has ended, or one of them fails.
func (s *execution) seeThrough(ctx, interrupt context.Context, epoch producer.Epoch, follower *aggregator.Follower, folder *results.Run) error {
	if epoch.Queued {
		if err := follower.RestoreNow(ctx); err != nil {
			return err
		}
	}
	group := newTeam(ctx)
	group.start(epoch.Enqueue)
	if s.worker != nil {
		group.start(func(ctx context.Context) error { return worker.RunAlone(ctx, s.broker.Bus, s.broker.Jobs, *s.worker) })
	} else {
		group.start(s.noteUnserved)
	}
	group.start(func(ctx context.Context) error { return fleet.ObeyCancel(ctx, s.broker.Bus, folder, epoch.Number) })
	group.start(func(ctx context.Context) error {
		select {
		case <-interrupt.Done():
			return s.onInterrupt(ctx, interrupt, epoch.Number)
		case <-ctx.Done():
			return nil
		}
	})
	if err := group.until(follower.Follow); err != nil {
		return err
	}
	// A worker that was stopped has still published what it had paid for.
	return follower.CatchUp(ctx)
}

// onInterrupt cancels the run, unless its process is only being moved.
func (s *execution) onInterrupt(ctx, interrupt context.Context, epoch int) error {
	if s.RunID != "" && errors.Is(context.Cause(interrupt), ErrTerminated) {
		return ErrTerminated
	}
	if s.worker == nil {
		var stop context.CancelFunc
		// Someone who has pressed Ctrl-C will not wait long for a broker that is away.
		ctx, stop = context.WithTimeout(ctx, s.broker.Lease()*2/3)
		defer stop()
	}
	if err := fleet.CancelEpoch(ctx, s.broker.Bus, s.manifest.RunID, epoch); err != nil {
		return fmt.Errorf("the broker did not take the cancel, so workers may go on with this run: %w", err)
	}
	return nil
}
