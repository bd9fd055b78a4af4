package sweep

import (
	"context"
	"errors"
	"time"

	"aievals/internal/analysis"
	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

// stopPatience outlasts a local run's last writes, and the agents that it has to stop.
const stopPatience = time.Minute

// Cancel ends a run, on a fleet or, if url is empty, in the process that is writing its folder. Attempts in flight are
// stopped and what is finished is kept. A run that has ended is left as it is.
func (p *Runner) Cancel(ctx context.Context, url, name string) (RunStatus, error) {
	folder, err := analysis.FindRun(p.Project, name)
	if url != "" {
		status, fleetErr := p.cancelOnFleet(ctx, url, name)
		// With the fleet's address in a variable, a local run must still be within reach.
		if !errors.Is(fleetErr, bus.ErrNotFound) || err != nil || !folder.Active() {
			return status, unknownToBroker(fleetErr, name)
		}
	}
	if err != nil {
		return RunStatus{}, err
	}
	return cancelLocally(ctx, folder)
}

func cancelLocally(ctx context.Context, folder *results.Run) (RunStatus, error) {
	runID := folder.Manifest.RunID
	ctx, stop := context.WithTimeoutCause(ctx, stopPatience, input.Errorf("the process that is writing run %s has not stopped after %s", runID, stopPatience))
	defer stop()
	if err := aggregator.AskToCancel(ctx, folder); err != nil {
		return RunStatus{}, err
	}
	numbers, err := folder.Summary()
	if err != nil {
		return RunStatus{}, err
	}
	if numbers.State == run.StateRunning {
		return RunStatus{}, input.Errorf("no process is writing run %s, so there is nothing to stop here; if it is on a fleet, add --nats URL", runID)
	}
	return localStatus(numbers, folder)
}

func (p *Runner) cancelOnFleet(ctx context.Context, url, name string) (RunStatus, error) {
	view, err := p.viewFleet(ctx, url)
	if err != nil {
		return RunStatus{}, err
	}
	defer view.Close()
	if name == "latest" {
		// On a shared broker the newest run may be somebody else's.
		runs, err := p.runsOn(ctx, view)
		if err != nil {
			return RunStatus{}, err
		}
		if runs = underWay(runs); len(runs) != 1 {
			return RunStatus{}, input.Errorf("latest: %d runs are under way on the broker, so name one by its id; `ai-evals status --nats URL` lists them", len(runs))
		}
		name = runs[0].RunID
	}
	runID, err := p.idOnBroker(ctx, view, name)
	if err != nil {
		return RunStatus{}, err
	}
	// The figures come second, because replaying a large run takes long, and its workers would spend meanwhile.
	if err := view.cancel(ctx, runID); err != nil {
		return RunStatus{}, err
	}
	detail, err := view.detail(ctx, runID)
	if bus.IsLost(err) {
		p.Notef("run %s is stopped, but has no figures: %v", runID, err)
		return statusOf(aggregator.Figures{RunID: runID, State: run.StateCancelled}), nil
	} else if err != nil {
		return RunStatus{}, err
	}
	return detail.RunStatus, nil
}

// cancel may end an epoch that has ended already, which changes none of its figures.
func (v *fleetView) cancel(ctx context.Context, runID string) error {
	if stored, err := v.catalog.Lookup(ctx, runID); err != nil || stored.Archive != nil {
		return err
	}
	// Workers may have the plan of a run that has begun, whatever has become of it on the broker.
	epoch, _, err := v.Epoch(ctx, runID)
	if err == nil && epoch == 0 {
		_, err = v.Manifest(ctx, runID)
	}
	if err != nil {
		return err
	}
	if err := aggregator.Cancel(ctx, v.Bus, runID, epoch); err != nil {
		return err
	}
	return v.jobs.Drop(ctx, runID, epoch)
}
