package aggregator

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"aievals/internal/analysis/results"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

// A local run's broker opens no port, so another process asks for a cancel by leaving this file in the run's folder.
const (
	cancelFile = ".cancel"
	cancelPoll = 250 * time.Millisecond
)

// Cancel ends a run's current epoch. Workers stop its attempts in flight.
func Cancel(ctx context.Context, b *bus.Bus, runID string, epoch int) error {
	return b.EndEpoch(ctx, runID, epoch, run.Faultf(run.ClassCancelled, "the run was cancelled"))
}

// AskToCancel asks whichever process is writing a run's folder to cancel it, and waits until that has let go.
func AskToCancel(ctx context.Context, folder *results.Run) error {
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

// ObeyCancel answers AskToCancel for the writer of a folder, until ctx ends. known is the latest epoch that the caller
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
		return Cancel(ctx, b, folder.Manifest.RunID, max(epoch, known))
	}
}
