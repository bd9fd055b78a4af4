package sweep

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"aievals/internal/analysis"
	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

// RunStatus is how far a run has come.
type RunStatus struct {
	aggregator.Figures
	// SpentUSD adds to TotalCostUSD the calls of the attempts under way.
	SpentUSD *float64 `json:"spent_usd"`
	// Interrupted: it has not ended, and no process is writing its folder.
	Interrupted bool `json:"interrupted"`
	// Archive is set when the broker says that an aggregator has stored the run to its end.
	Archive *aggregator.Location `json:"archive,omitempty"`
}

func statusOf(figures aggregator.Figures) RunStatus {
	return RunStatus{Figures: figures, SpentUSD: figures.TotalCostUSD}
}

// RunDetail is a run's status, with the fleet as far as it concerns the run.
type RunDetail struct {
	RunStatus
	Fleet
	// Summary is nil for a run that has been cleared from the broker.
	Summary *summary.Summary `json:"-"`
}

// Overview is the runs under way, and the fleet that works on them.
type Overview struct {
	Runs []RunStatus `json:"runs"`
	// SpentUSD is the sum over Runs.
	SpentUSD *float64 `json:"spent_usd"`
	Fleet
}

// LocalRuns lists the runs under results/, newest first. It notes those that it cannot read, and leaves them out.
func (p *Runner) LocalRuns() []RunStatus {
	runs, err := results.List(p.ResultsDir())
	if err != nil {
		p.Notef("left out: %v", err)
	}
	statuses := []RunStatus{}
	for _, stored := range runs {
		var status RunStatus
		numbers, err := stored.Summary()
		if err == nil {
			status, err = localStatus(numbers, stored)
		}
		if err != nil {
			p.Notef("left out: %v", err)
			continue
		}
		statuses = append(statuses, status)
	}
	return statuses
}

// localStatus takes a nil folder for a summary that lies by itself.
func localStatus(numbers *summary.Summary, folder *results.Run) (RunStatus, error) {
	status := statusOf(aggregator.FiguresOf(numbers))
	if numbers.State != run.StateRunning || folder == nil {
		return status, nil
	}
	ledger, err := folder.Ledger()
	if err != nil {
		return status, err
	}
	status.Interrupted, status.SpentUSD = !folder.Active(), ledger.Progress().SpentUSD
	return status, nil
}

// BrokerRuns lists the runs that a fleet's broker holds, newest first.
func (p *Runner) BrokerRuns(ctx context.Context, url string) ([]RunStatus, error) {
	view, err := p.viewFleet(ctx, url)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	return p.runsOn(ctx, view)
}

func (p *Runner) runsOn(ctx context.Context, view *fleetView) ([]RunStatus, error) {
	ids, err := view.Runs(ctx)
	if err != nil {
		return nil, err
	}
	statuses := []RunStatus{}
	for _, runID := range ids {
		// An archived run's record saves replaying it.
		stored, err := view.catalog.Lookup(ctx, runID)
		var status RunStatus
		if err == nil && stored.Archive != nil {
			status = archivedStatus(stored.Archive)
		} else if err == nil {
			status, _, err = view.peek(ctx, runID)
		}
		switch {
		case run.IsNewer(err) || bus.IsLost(err):
			p.Notef("left out: %v", err)
		case err != nil:
			return nil, err
		case !stored.Cleared():
			statuses = append(statuses, status)
		}
	}
	slices.SortStableFunc(statuses, func(a, b RunStatus) int { return b.Timestamp.Compare(a.Timestamp) })
	return statuses, nil
}

func archivedStatus(archive *aggregator.Archive) RunStatus {
	status := statusOf(archive.Figures)
	status.Archive = &archive.Location
	return status
}

func (v *fleetView) peek(ctx context.Context, runID string) (RunStatus, *summary.Summary, error) {
	ledger, err := aggregator.Peek(ctx, v.Bus, runID)
	if err != nil {
		return RunStatus{}, nil, err
	}
	numbers := ledger.Summary()
	status := statusOf(aggregator.FiguresOf(numbers))
	if numbers.State == run.StateRunning {
		status.SpentUSD = ledger.Progress().SpentUSD
	}
	return status, numbers, nil
}

// Status describes a run from a fleet's broker, or from its folder if url is empty. It writes nothing.
func (p *Runner) Status(ctx context.Context, url, name string) (*RunDetail, error) {
	if url == "" {
		numbers, folder, err := analysis.FindSummary(p.Project, name)
		if err != nil {
			return nil, err
		}
		status, err := localStatus(numbers, folder)
		return &RunDetail{status, emptyFleet(), numbers}, err
	}
	view, runID, err := p.viewRun(ctx, url, name)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	detail, err := view.detail(ctx, runID)
	if err != nil || detail.State != run.StateRunning {
		return detail, unknownToBroker(err, runID)
	}
	manifest, err := view.Manifest(ctx, runID)
	if err == nil {
		detail.Fleet, err = view.fleet(ctx, manifest)
		detail.warnOfUnequalLimits()
	}
	return detail, err
}

// detail leaves the fleet empty.
func (v *fleetView) detail(ctx context.Context, runID string) (*RunDetail, error) {
	status, numbers, peekErr := v.peek(ctx, runID)
	// Afterwards, because the events of a run that is being cleared are not all there.
	stored, err := v.catalog.Lookup(ctx, runID)
	switch {
	case err != nil:
		return nil, err
	case stored.Cleared():
		return &RunDetail{archivedStatus(stored.Archive), emptyFleet(), nil}, nil
	case stored.Archive != nil:
		status.Archive = &stored.Archive.Location
	}
	return &RunDetail{status, emptyFleet(), numbers}, peekErr
}

// Overview describes a fleet, or this project's folder if url is empty.
func (p *Runner) Overview(ctx context.Context, url string) (*Overview, error) {
	if url == "" {
		return overviewOf(p.LocalRuns(), emptyFleet()), nil
	}
	view, err := p.viewFleet(ctx, url)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	runs, err := p.runsOn(ctx, view)
	if err != nil {
		return nil, err
	}
	fleet, err := view.fleet(ctx, nil)
	fleet.warnOfUnequalLimits()
	return overviewOf(runs, fleet), err
}

func overviewOf(runs []RunStatus, fleet Fleet) *Overview {
	overview := &Overview{Runs: underWay(runs), SpentUSD: new(0.0), Fleet: fleet}
	for _, status := range overview.Runs {
		overview.SpentUSD = run.AddCost(overview.SpentUSD, status.SpentUSD)
	}
	return overview
}

func underWay(runs []RunStatus) []RunStatus {
	return slices.DeleteFunc(runs, func(status RunStatus) bool { return status.State != run.StateRunning })
}

// runIDPattern keeps an id safe as a folder's name, and as one token of a subject or key on the broker.
var runIDPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)

// viewRun is viewFleet with idOnBroker.
func (p *Runner) viewRun(ctx context.Context, url, name string) (view *fleetView, runID string, err error) {
	if view, err = p.viewFleet(ctx, url); err != nil {
		return nil, "", err
	}
	if runID, err = p.idOnBroker(ctx, view, name); err != nil {
		view.Close()
		return nil, "", err
	}
	return view, runID, nil
}

// idOnBroker takes `latest` for the broker's newest run, and any other name as FindRun does, or else for an id.
func (p *Runner) idOnBroker(ctx context.Context, view *fleetView, name string) (string, error) {
	if name == "latest" {
		runs, err := p.runsOn(ctx, view)
		if err != nil {
			return "", err
		}
		if len(runs) == 0 {
			return "", input.Errorf("latest: the broker holds no run")
		}
		return runs[0].RunID, view.checkNoneLater(ctx, runs)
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
func (v *fleetView) checkNoneLater(ctx context.Context, listed []RunStatus) error {
	control, err := v.Control(ctx)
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
		if _, _, err := v.peek(ctx, entry.RunID); err != nil {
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

// DescribeArchive says where to find a run that an aggregator has stored.
func DescribeArchive(at *aggregator.Location) string {
	text := fmt.Sprintf("was archived in %s on %s at %s", at.Folder, at.Host, at.ArchivedAt.Format(time.RFC3339))
	if at.ClearedAt != nil {
		text += ", and cleared from the broker at " + at.ClearedAt.Format(time.RFC3339)
	}
	return text
}
