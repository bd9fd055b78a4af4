package analysis

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/history"
	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/project"
	"aievals/internal/project/input"
)

// historyPatience outlasts a queue of other promotions, each of which reads the whole history.
const historyPatience = 2 * time.Minute

// History reads every snapshot.
func History(p *project.Project) (history.History, error) {
	return history.Load(p.HistoryDir())
}

// FindSnapshot finds a snapshot by its run's id, or the newest by `latest` or `history:latest`.
func FindSnapshot(p *project.Project, name string) (*history.Snapshot, error) {
	all, err := History(p)
	switch {
	case err != nil:
		return nil, err
	case len(all) == 0:
		return nil, input.Errorf("%s: there is no snapshot in %s yet; `ai-evals history promote RUN` makes one", name, p.HistoryDir())
	case name == "latest" || name == NewestSnapshot:
		return all[len(all)-1], nil
	case all.Run(name) == nil:
		return nil, input.Errorf("%s: no such snapshot; `ai-evals history list` lists them", name)
	default:
		return all.Run(name), nil
	}
}

// inHistory reports whether name stands for a snapshot. A fresh clone has history/ and no results/, so a run's id must
// find its snapshot too.
func inHistory(p *project.Project, name string) bool {
	_, err := os.Stat(history.Path(p.HistoryDir(), name))
	return name == NewestSnapshot || err == nil
}

// Promote puts a run into the project's history. maxUnscored is a fraction.
func Promote(ctx context.Context, p *project.Project, s *summary.Summary, maxUnscored float64) (*history.Snapshot, history.Change, error) {
	return PromoteTo(ctx, p.HistoryDir(), s, maxUnscored)
}

// PromoteTo is Promote for a history in any folder.
func PromoteTo(ctx context.Context, dir string, s *summary.Summary, maxUnscored float64) (*history.Snapshot, history.Change, error) {
	ctx, cancel := context.WithTimeout(ctx, historyPatience)
	defer cancel()
	snapshot, change, err := history.Promote(ctx, dir, s, maxUnscored)
	if errors.Is(err, results.ErrLocked) {
		err = input.Errorf("%s: another process has been writing it for %s, so run %s is not promoted", dir, historyPatience, s.RunID)
	}
	return snapshot, change, err
}

// PickTrends keeps the trends of the arms that a selector names.
func PickTrends(all history.History, trends []history.Trend, selector compare.Selector) []history.Trend {
	picked := map[string]bool{}
	for _, snapshot := range all {
		for _, arm := range snapshot.Arms {
			picked[arm.Name] = picked[arm.Name] || selector.Picks(arm.Arm)
		}
	}
	return slices.DeleteFunc(trends, func(trend history.Trend) bool { return !picked[trend.Arm] })
}
