package app

import (
	"os"
	"strings"

	"aievals/internal/compare"
	"aievals/internal/input"
)

// FindArms resolves RUN or RUN@WORD.
func (p *Project) FindArms(name string) (compare.Selection, error) {
	runName, selector, err := p.cutSelector(name)
	if err != nil {
		return compare.Selection{}, err
	}
	numbers, _, err := p.FindSummary(runName)
	if err != nil {
		return compare.Selection{}, err
	}
	return compare.Select(numbers, selector)
}

// Match gives each candidate arm its baseline from the run named. With othersOnly, the baseline's own arms are no
// candidates, so that `RUN@baseline RUN` means all the rest.
func (p *Project) Match(baselineName string, candidate compare.Selection, othersOnly bool) (compare.Matching, error) {
	baseline, err := p.FindArms(baselineName)
	if err != nil {
		return compare.Matching{}, err
	}
	if othersOnly {
		candidate = candidate.Without(baseline)
	}
	return compare.Match(baseline, candidate)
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
