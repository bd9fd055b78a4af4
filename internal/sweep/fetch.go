package sweep

import (
	"context"
	"errors"
	"path/filepath"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

// FetchOptions says how long a fetch goes on.
type FetchOptions struct {
	// Wait follows the run to its end. If ctx ends first, the run goes on and the folder keeps what has come.
	Wait       bool
	OnProgress func(results.Progress)
}

// Fetch adds what a fleet's broker holds of a run to the run's folder under results/. It may be repeated at any time.
func (p *Runner) Fetch(ctx context.Context, url, name string, options FetchOptions) (*summary.Summary, error) {
	view, runID, err := p.viewRun(ctx, url, name)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	s := &execution{Runner: p, broker: view.broker, dir: filepath.Join(p.ResultsDir(), runID)}
	if s.manifest, s.bundle, err = view.plan(ctx, runID); err == nil {
		return s.fetch(ctx, view, options)
	}
	if cleared, ok := errors.AsType[*clearedError](err); ok {
		if folder, openErr := results.Open(s.dir); openErr == nil {
			if numbers, readErr := folder.Summary(); readErr == nil && numbers.State != run.StateRunning && cleared.isAllIn(numbers) {
				p.Notef("run %s %s; %s has it already", runID, DescribeArchive(&cleared.Location), s.dir)
				return numbers, nil
			}
		}
	}
	return nil, err
}

func (s *execution) fetch(ctx context.Context, view *fleetView, options FetchOptions) (_ *summary.Summary, err error) {
	if err := checkSameRun(s.dir, s.manifest); err != nil {
		return nil, err
	}
	writer, err := s.openFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	follower, err := aggregator.NewFollower(ctx, view.Bus, writer)
	if err != nil {
		return nil, err
	}
	defer follower.Close()
	err = follower.CatchUp(ctx)
	if clearedErr := view.checkNotCleared(ctx, s.manifest.RunID); clearedErr != nil || err != nil {
		return nil, errors.Join(clearedErr, err)
	}
	if options.Wait {
		follower.OnProgress = options.OnProgress
		group := newTeam(ctx)
		group.start(s.noteUnserved)
		group.start(func(ctx context.Context) error { return aggregator.ObeyCancel(ctx, view.Bus, writer.Run, 0) })
		if err := group.until(follower.Follow); err != nil {
			return nil, err
		}
	}
	if writer.Ledger.Ended() {
		return writer.Finish()
	}
	return writer.Ledger.Summary(), writer.WriteRunningSummary()
}

// plan fetches a run's manifest and bundle, or says why the broker has none.
func (v *fleetView) plan(ctx context.Context, runID string) (*run.Manifest, []byte, error) {
	manifest, bundle, err := v.Plan(ctx, runID)
	if err := v.checkNotCleared(ctx, runID); err != nil {
		return nil, nil, err
	}
	return manifest, bundle, unknownToBroker(err, runID)
}

func (v *fleetView) checkNotCleared(ctx context.Context, runID string) error {
	stored, err := v.catalog.Lookup(ctx, runID)
	if stored.Cleared() {
		return &clearedError{stored.Archive}
	}
	return err
}

// clearedError says that only an aggregator's folder has the whole of a run.
type clearedError struct {
	*aggregator.Archive
}

func (e *clearedError) Error() string {
	return "run " + e.RunID + " " + DescribeArchive(&e.Location) + ": copy that folder into results/ to read or resume the run"
}

// Unwrap makes it the user's to mend.
func (e *clearedError) Unwrap() error {
	return &input.Error{Message: e.Error()}
}

// isAllIn reports whether a folder with these numbers lacks none of the archive's scores.
func (e *clearedError) isAllIn(numbers *summary.Summary) bool {
	return numbers.Provenance.Timestamp.Equal(e.Timestamp) && numbers.Attempts.Scored() >= e.Attempts.Scored()
}

// checkSameRun keeps two runs that were given one id from being folded together.
func checkSameRun(dir string, onBroker *run.Manifest) error {
	if aggregator.OtherRunIn(dir, onBroker) != nil {
		return input.Errorf("%s holds another run than the broker's %s, under the same id: move that folder away", dir, onBroker.RunID)
	}
	return nil
}
