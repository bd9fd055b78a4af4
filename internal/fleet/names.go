package fleet

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"aievals/internal/analysis"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// runIDPattern keeps an id safe as a folder's name, and as one token of a subject or key on the broker.
var runIDPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)

// ConnectTo connects to a fleet, and finds the id that a name stands for there.
func (p *Client) ConnectTo(ctx context.Context, url, name string) (broker *Broker, runID string, err error) {
	if broker, err = p.Connect(ctx, url); err != nil {
		return nil, "", err
	}
	if runID, err = p.idOnBroker(ctx, broker, name); err != nil {
		broker.Close()
		return nil, "", err
	}
	return broker, runID, nil
}

// idOnBroker takes `latest` for the broker's newest run, and any other name as FindRun does, or else for an id.
func (p *Client) idOnBroker(ctx context.Context, broker *Broker, name string) (string, error) {
	if name == "latest" {
		runs, err := p.runsOn(ctx, broker)
		if err != nil {
			return "", err
		}
		if len(runs) == 0 {
			return "", input.Errorf("latest: the broker holds no run")
		}
		return runs[0].RunID, broker.checkNoneLater(ctx, runs)
	}
	if stored, err := analysis.FindRun(p.Project, name); err == nil {
		name = stored.Manifest.RunID
	}
	if !runIDPattern.MatchString(name) {
		return "", unknownToBroker(bus.ErrNotFound, name)
	}
	return name, nil
}

// checkNoneLater refuses to take the first of the listed runs for the latest if one that could not be read began after it.
func (b *Broker) checkNoneLater(ctx context.Context, listed []RunStatus) error {
	control, err := b.Control(ctx)
	if err != nil {
		return err
	}
	defer control.Close()
	begun := map[string]bool{}
	return control.CatchUp(ctx, 0, func(entry bus.Entry) error {
		if begun[entry.RunID] || (entry.Kind != run.EventBegin && entry.Err == nil) {
			return nil
		}
		begun[entry.RunID] = true
		if !begun[listed[0].RunID] || slices.ContainsFunc(listed, func(status RunStatus) bool { return status.RunID == entry.RunID }) {
			return nil
		}
		// It may also have begun only now.
		if _, _, err := b.peek(ctx, entry.RunID); err != nil {
			return input.Errorf("latest: run %s may be the latest, and cannot be read: %v", entry.RunID, err)
		}
		return nil
	})
}

func unknownToBroker(err error, runID string) error {
	if errors.Is(err, bus.ErrNotFound) {
		return input.Errorf("the broker holds no run named %s; `ai-evals runs --nats URL` lists those that it does", runID)
	}
	return err
}

// CheckRunID refuses an id that a user may not give a run.
func CheckRunID(runID string) error {
	if !runIDPattern.MatchString(runID) || runID == "latest" {
		return input.Errorf("--run-id %s: expected up to 100 letters, digits, - and _, starting with a letter or digit, and not `latest`", runID)
	}
	return nil
}
