package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
	"aievals/internal/sweep/producer"
)

// ErrTerminated is the cause of a context that SIGTERM has ended. It does not cancel a run that has a RunOptions.RunID,
// because that is how a scheduler moves a process, which it then starts again.
var ErrTerminated = fmt.Errorf("terminated: %w", context.Canceled)

// runOnce starts the run that the user has named, or joins it if it exists.
func (s *execution) runOnce(ctx context.Context) (*summary.Summary, error) {
	folder, err := results.Open(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		folder = nil
	} else if err != nil {
		return nil, err
	}
	if s.NATS == "" {
		if err := s.adoptFolder(folder); err != nil {
			return nil, err
		}
		return s.carryOut(ctx)
	}
	if left, err := s.claimID(ctx, folder); left || err != nil {
		return nil, err
	}
	return s.carryOut(ctx)
}

// claimID settles which plan the id stands for on a fleet. left says that a detached producer has nothing more to do.
func (s *execution) claimID(ctx context.Context, folder *results.Run) (left bool, err error) {
	broker, err := s.Connect(ctx, s.NATS)
	if err != nil {
		return false, err
	}
	defer broker.Close()
	var epoch int
	var planned, queued bool
	err = broker.WithLock(ctx, s.RunID, func(held context.Context) (err error) {
		if planned, err = s.settlePlan(held, broker, folder); err == nil && planned && s.Detach {
			epoch, queued, err = broker.Epoch(held, s.RunID)
		}
		return err
	})
	switch {
	case err != nil || !planned || !s.Detach:
		return false, err
	case queued:
		// Whoever follows the run queues what its first producer did not.
		s.OnBegin(s.manifest, s.manifest.Planned())
		return true, nil
	case epoch > 1 || folder != nil:
		return false, nil
	default:
		// Without the lock: queueing takes long, and a lock that a killed producer leaves would hold up its retry.
		s.broker = broker
		return true, s.queueFirstEpoch(ctx)
	}
}

// settlePlan reports whether the broker has the plan now. If not, only the folder does.
func (s *execution) settlePlan(ctx context.Context, broker *fleet.Broker, folder *results.Run) (planned bool, err error) {
	gone := broker.CheckNotCleared(ctx, s.RunID)
	if _, cleared := errors.AsType[*fleet.ClearedError](gone); cleared && folder != nil {
		return false, s.adoptFolder(folder)
	} else if gone != nil {
		return false, gone
	}
	switch manifest, bundle, err := broker.Plan(ctx, s.RunID); {
	case err == nil:
		return true, s.adopt(manifest, bundle)
	case bus.IsLost(err) && folder != nil:
		return false, s.adoptFolder(folder)
	case errors.Is(err, bus.ErrNotFound):
		return true, broker.PutPlan(ctx, s.manifest, s.bundle)
	default:
		return false, err
	}
}

func (s *execution) adoptFolder(folder *results.Run) error {
	if folder == nil {
		return nil
	}
	bundle, err := folder.Bundle()
	if err != nil {
		return err
	}
	return s.adopt(folder.Manifest, bundle)
}

// adopt takes the stored plan for this one. Were they to differ in silence, an old run's numbers would pass for a change's.
func (s *execution) adopt(stored *run.Manifest, bundle []byte) error {
	switch differences := strings.Join(producer.Differences(stored, s.manifest), "; "); {
	case differences == "":
		s.Notef("run %s exists already, so it is not started again", s.RunID)
	case s.KeepPlan:
		s.Notef("run %s exists already and keeps its own plan, which differs from this one in: %s", s.RunID, differences)
	default:
		return input.Errorf("run %s exists already, and its plan differs from this one in: %s. "+
			"Choose another --run-id for a new run, or add --keep-plan to go on with that one as it was planned", s.RunID, differences)
	}
	// The run keeps its own budget too.
	s.manifest, s.bundle, s.BudgetUSD = stored, bundle, 0
	return nil
}

// holdRun keeps a run that a fleet may already know from being cleared, or begun by another process, during do. It refuses
// a folder that is not fit to go on from. An interrupt ends only the wait for the lock.
func (s *execution) holdRun(interrupt context.Context, writer *results.Writer, do func(held context.Context) error) error {
	ctx, stop := context.WithCancelCause(context.WithoutCancel(interrupt))
	defer stop(nil)
	if s.worker != nil || (s.RunID == "" && !s.resumed) {
		return do(ctx)
	}
	ignoreInterrupt := context.AfterFunc(interrupt, func() { stop(context.Cause(interrupt)) })
	defer ignoreInterrupt()
	return s.broker.WithLock(ctx, s.manifest.RunID, func(held context.Context) error {
		if err := admit(held, s.broker, writer); err != nil {
			return err
		}
		ignoreInterrupt()
		return do(held)
	})
}

func admit(ctx context.Context, v *fleet.Broker, writer *results.Writer) error {
	runID := writer.Manifest.RunID
	err := v.CheckNotCleared(ctx, runID)
	if cleared, ok := errors.AsType[*fleet.ClearedError](err); ok {
		// From a copy that lacks some of its scores, those attempts would be paid for and drawn again.
		if writer.Ledger.Epoch() < cleared.Epoch || !cleared.IsAllIn(writer.Ledger.Summary()) {
			return fmt.Errorf("%s holds only a part: %w", writer.Dir, cleared)
		}
		// The aggregator may have been stopped half-way through clearing it.
		return v.Purge(ctx, runID)
	} else if err != nil {
		return err
	}
	onBroker, err := v.Manifest(ctx, runID)
	if bus.IsLost(err) {
		return nil
	} else if err != nil {
		return err
	}
	return checkSameRun(writer.Dir, onBroker)
}

// joins reports whether a named run is to be left in its epoch: it has ended, or a fleet is still working on it.
func (s *execution) joins(ledger *results.Ledger, follower *aggregator.Follower) bool {
	return s.RunID != "" && ledger.Epoch() > 0 && (ledger.Ended() || (s.worker == nil && follower.BrokerEpoch() == ledger.Epoch()))
}
