package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

// ErrTerminated is the cause of a context that SIGTERM has ended. It does not cancel a run that has a RunOptions.RunID,
// because that is how a scheduler moves a process, which it then starts again.
var ErrTerminated = fmt.Errorf("terminated: %w", context.Canceled)

// settleID finds which plan the user's id stands for, and takes it.
func (s *execution) settleID(ctx context.Context) error {
	folder, err := results.Open(s.dir)
	if s.known.folder = err == nil; err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if s.known.local {
		return s.takePlan(ctx, folder)
	}
	return s.broker.WithLock(ctx, s.RunID, func(held context.Context) error { return s.takePlan(held, folder) })
}

func (s *execution) takePlan(ctx context.Context, folder *results.Run) (err error) {
	var manifest *run.Manifest
	var bundle []byte
	if !s.known.local {
		if err = s.broker.CheckNotCleared(ctx, s.RunID); err == nil {
			manifest, bundle, err = s.broker.Plan(ctx, s.RunID)
		}
		switch _, cleared := errors.AsType[*fleet.ClearedError](err); {
		case err == nil:
			s.known.plan = planStored
		case cleared:
			s.known.plan = planCleared
		case errors.Is(err, bus.ErrNotFound):
			s.known.plan = planAbsent
		case bus.IsLost(err):
			s.known.plan = planDamaged
		default:
			return err
		}
	}
	switch s.known.source() {
	case fromBroker:
		err = s.adopt(manifest, bundle)
	case fromFolder:
		if bundle, err = folder.Bundle(); err == nil {
			err = s.adopt(folder.Manifest, bundle)
		}
	case fromRequest:
		if !s.known.local {
			err = s.broker.PutPlan(ctx, s.manifest, s.bundle)
		}
	}
	if err == nil && s.Detach && !s.known.local && s.known.source() != fromFolder {
		s.known.brokerEpoch, s.known.queued, err = s.broker.Epoch(ctx, s.RunID)
	}
	return err
}

// adopt takes the stored plan for this one. Were they to differ in silence, an old run's numbers would pass for a change's.
func (s *execution) adopt(stored *run.Manifest, bundle []byte) error {
	switch differences := strings.Join(producer.Differences(stored, s.manifest), "; "); {
	case differences == "" && len(stored.ArmsOn(run.SurfaceTarget)) > 0 && !s.KeepPlan:
		// Only the run's events tell whether it has ended, so they must be read.
		s.onlyUnfinished, s.known.detach = true, false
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
	if s.known.local || (!s.known.named && !s.resumed) {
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
