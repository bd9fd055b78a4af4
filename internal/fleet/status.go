package fleet

import (
	"context"
	"slices"

	"aievals/internal/analysis"
	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

// RunStatus is how far a run has come.
type RunStatus struct {
	Figures
	// SpentUSD adds to TotalCostUSD the calls of the attempts under way.
	SpentUSD *float64 `json:"spent_usd"`
	// Interrupted: it has not ended, and no process is writing its folder.
	Interrupted bool `json:"interrupted"`
	// Archive is set when the broker says that an aggregator has stored the run to its end.
	Archive *Location `json:"archive,omitempty"`
}

func statusOf(figures Figures) RunStatus {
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
func (p *Client) LocalRuns() []RunStatus {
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
	status := statusOf(FiguresOf(numbers))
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
func (p *Client) BrokerRuns(ctx context.Context, url string) ([]RunStatus, error) {
	broker, err := p.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer broker.Close()
	return p.runsOn(ctx, broker)
}

func (p *Client) runsOn(ctx context.Context, broker *Broker) ([]RunStatus, error) {
	ids, err := broker.Runs(ctx)
	if err != nil {
		return nil, err
	}
	statuses := []RunStatus{}
	for _, runID := range ids {
		// An archived run's record saves replaying it.
		stored, err := broker.Lookup(ctx, runID)
		var status RunStatus
		if err == nil && stored.Archive != nil {
			status = archivedStatus(stored.Archive)
		} else if err == nil {
			status, _, err = broker.peek(ctx, runID)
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

func archivedStatus(archive *Archive) RunStatus {
	status := statusOf(archive.Figures)
	status.Archive = &archive.Location
	return status
}

func (b *Broker) peek(ctx context.Context, runID string) (RunStatus, *summary.Summary, error) {
	ledger, err := replay(ctx, b.Bus, runID)
	if err != nil {
		return RunStatus{}, nil, err
	}
	numbers := ledger.Summary()
	status := statusOf(FiguresOf(numbers))
	if numbers.State == run.StateRunning {
		status.SpentUSD = ledger.Progress().SpentUSD
	}
	return status, numbers, nil
}

// Status describes a run from a fleet's broker, or from its folder if url is empty. It writes nothing.
func (p *Client) Status(ctx context.Context, url, name string) (*RunDetail, error) {
	if url == "" {
		numbers, folder, err := analysis.FindSummary(p.Project, name)
		if err != nil {
			return nil, err
		}
		status, err := localStatus(numbers, folder)
		return &RunDetail{status, emptyFleet(), numbers}, err
	}
	broker, runID, err := p.ConnectTo(ctx, url, name)
	if err != nil {
		return nil, err
	}
	defer broker.Close()
	detail, err := broker.detail(ctx, runID)
	if err != nil || detail.State != run.StateRunning {
		return detail, unknownToBroker(err, runID)
	}
	manifest, err := broker.Manifest(ctx, runID)
	if err == nil {
		detail.Fleet, err = broker.Fleet(ctx, manifest)
		detail.warnOfUnequalLimits()
	}
	return detail, err
}

// detail leaves the fleet empty.
func (b *Broker) detail(ctx context.Context, runID string) (*RunDetail, error) {
	status, numbers, peekErr := b.peek(ctx, runID)
	// Afterwards, because the events of a run that is being cleared are not all there.
	stored, err := b.Lookup(ctx, runID)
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
func (p *Client) Overview(ctx context.Context, url string) (*Overview, error) {
	if url == "" {
		return overviewOf(p.LocalRuns(), emptyFleet()), nil
	}
	broker, err := p.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer broker.Close()
	runs, err := p.runsOn(ctx, broker)
	if err != nil {
		return nil, err
	}
	fleet, err := broker.Fleet(ctx, nil)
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
