package fleet

import (
	"context"
	"errors"

	"aievals/internal/analysis"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Cancel ends a run, on a fleet or, if url is empty, in the process that is writing its folder. Attempts in flight are
// stopped and what is finished is kept. A run that has ended is left as it is.
func (p *Client) Cancel(ctx context.Context, url, name string) (RunStatus, error) {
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

func (p *Client) cancelOnFleet(ctx context.Context, url, name string) (RunStatus, error) {
	broker, err := p.Connect(ctx, url)
	if err != nil {
		return RunStatus{}, err
	}
	defer broker.Close()
	if name == "latest" {
		// On a shared broker the newest run may be somebody else's.
		runs, err := p.runsOn(ctx, broker)
		if err != nil {
			return RunStatus{}, err
		}
		if runs = underWay(runs); len(runs) != 1 {
			return RunStatus{}, input.Errorf("latest: %d runs are under way on the broker, so name one by its id; `ai-evals status --nats URL` lists them", len(runs))
		}
		name = runs[0].RunID
	}
	runID, err := p.idOnBroker(ctx, broker, name)
	if err != nil {
		return RunStatus{}, err
	}
	// The figures come second, because replaying a large run takes long, and its workers would spend meanwhile.
	if err := broker.cancel(ctx, runID); err != nil {
		return RunStatus{}, err
	}
	detail, err := broker.detail(ctx, runID)
	if bus.IsLost(err) {
		p.Notef("run %s is stopped, but has no figures: %v", runID, err)
		return statusOf(Figures{RunID: runID, State: run.StateCancelled}), nil
	} else if err != nil {
		return RunStatus{}, err
	}
	return detail.RunStatus, nil
}

// cancel may end an epoch that has ended already, which changes none of its figures.
func (b *Broker) cancel(ctx context.Context, runID string) error {
	if stored, err := b.Lookup(ctx, runID); err != nil || stored.Archive != nil {
		return err
	}
	// Workers may have the plan of a run that has begun, whatever has become of it on the broker.
	epoch, _, err := b.Epoch(ctx, runID)
	if err == nil && epoch == 0 {
		_, err = b.Manifest(ctx, runID)
	}
	if err != nil {
		return err
	}
	if err := CancelEpoch(ctx, b.Bus, runID, epoch); err != nil {
		return err
	}
	return b.Jobs.Drop(ctx, runID, epoch)
}

// CancelEpoch ends a run's current epoch. Workers stop its attempts in flight.
func CancelEpoch(ctx context.Context, b *bus.Bus, runID string, epoch int) error {
	return b.EndEpoch(ctx, runID, epoch, run.Faultf(run.ClassCancelled, "the run was cancelled"))
}
