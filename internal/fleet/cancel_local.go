package fleet

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// A local run's broker opens no port, so another process asks for a cancel by leaving this file in the run's folder.
const (
	cancelFile = ".cancel"
	cancelPoll = 250 * time.Millisecond
)

// stopPatience outlasts a local run's last writes, and the agents that it has to stop.
const stopPatience = time.Minute

func cancelLocally(ctx context.Context, folder *results.Run) (RunStatus, error) {
	runID := folder.Manifest.RunID
	ctx, stop := context.WithTimeoutCause(ctx, stopPatience, input.Errorf("the process that is writing run %s has not stopped after %s", runID, stopPatience))
	defer stop()
	if err := askToCancel(ctx, folder); err != nil {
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

// askToCancel asks whichever process is writing a run's folder to cancel it, and waits until that has let go.
func askToCancel(ctx context.Context, folder *results.Run) error {
	path := filepath.Join(folder.Dir, cancelFile)
	defer os.Remove(path)
	for folder.Active() {
		// Again and again, because a process that is only starting takes the file for an old one.
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			return err
		}
		select {
		case <-time.After(cancelPoll):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// ObeyCancel answers askToCancel for the writer of a folder, until ctx ends. known is the latest epoch that the caller
// knows of: a fleet may have begun a later one, and a local run's broker may have dropped this one's beginning.
func ObeyCancel(ctx context.Context, b *bus.Bus, folder *results.Run, known int) error {
	path := filepath.Join(folder.Dir, cancelFile)
	// An asker that was killed must not cancel the next resume.
	_ = os.Remove(path)
	for {
		select {
		case <-time.After(cancelPoll):
		case <-ctx.Done():
			return nil
		}
		if err := os.Remove(path); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		epoch, _, err := b.Epoch(ctx, folder.Manifest.RunID)
		if err != nil {
			return err
		}
		return CancelEpoch(ctx, b, folder.Manifest.RunID, max(epoch, known))
	}
}
