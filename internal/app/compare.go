package app

import (
	"os"
	"strings"

	"aievals/internal/compare"
	"aievals/internal/input"
)

// NewestSnapshot is the name that stands for a snapshot in history.
const NewestSnapshot = "history:latest"

// FindArms resolves RUN or RUN@WORD.
func (p *Project) FindArms(name string) (compare.Selection, error) {
	runName, selector, err := p.cutSelector(name)
	if err != nil {
		return compare.Selection{}, err
	}
	if runName != NewestSnapshot {
		numbers, _, err := p.FindSummary(runName)
		if err != nil {
			return compare.Selection{}, err
		}
		return compare.Select(numbers, selector)
	}
	snapshots, err := p.History()
	if err != nil {
		return compare.Selection{}, err
	}
	snapshot := snapshots.Latest(selector.Picks, nil)
	if snapshot == nil {
		return compare.Selection{}, input.Errorf("%s: no snapshot has such an arm; `ai-evals history list` lists them", name)
	}
	return compare.Select(&snapshot.Summary, selector)
}

// Match gives each candidate arm its baseline from the run named. With othersOnly, the baseline's own arms are no
// candidates, so that `RUN@baseline RUN` means all the rest.
func (p *Project) Match(baselineName string, candidate compare.Selection, othersOnly bool) (compare.Matching, error) {
	runName, selector, err := p.cutSelector(baselineName)
	if err != nil {
		return compare.Matching{}, err
	}
	if runName == NewestSnapshot {
		return p.MatchHistory(selector, candidate)
	}
	baseline, err := p.FindArms(baselineName)
	if err != nil {
		return compare.Matching{}, err
	}
	if othersOnly {
		candidate = candidate.Without(baseline)
	}
	return compare.Match(baseline, candidate)
}

// MatchHistory is Match for history:latest, for a caller whose names must never be taken for paths.
func (p *Project) MatchHistory(selector compare.Selector, candidate compare.Selection) (compare.Matching, error) {
	snapshots, err := p.History()
	if err != nil {
		return compare.Matching{}, err
	}
	// A mistyped word would leave every arm without a baseline, and so pass. A word that the candidate's run knows is
	// no mistake: that arm is merely new.
	if _, unknown := compare.Select(candidate.Run, selector); unknown != nil && len(snapshots) > 0 && snapshots.Latest(selector.Picks, nil) == nil {
		return compare.Matching{}, input.Errorf("%s@%s: no snapshot has such an arm; `ai-evals history list` lists them", NewestSnapshot, selector)
	}
	return compare.MatchHistory(snapshots.Without(candidate.Run.RunID).Find, selector, candidate)
}

// cutSelector splits RUN@WORD. A path and a model's name may each hold "@", so the run is the longest part that
// exists as a path, or else what comes before the first "@".
func (p *Project) cutSelector(name string) (string, compare.Selector, error) {
	runName, _, _ := strings.Cut(name, "@")
	for end := len(name); end > len(runName); end = strings.LastIndex(name[:end], "@") {
		if _, err := os.Stat(p.path(name[:end])); err == nil {
			runName = name[:end]
		}
	}
	selector, selects := strings.CutPrefix(name[len(runName):], "@")
	// An unset shell variable must not widen the choice to every arm.
	if runName == "" || selects && selector == "" {
		return "", "", input.Errorf("%q: expected RUN or RUN@WORD", name)
	}
	return runName, compare.Selector(selector), nil
}
