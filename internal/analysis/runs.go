// Package analysis finds a project's runs and snapshots by the names that users give them. Its sub-packages store,
// fold, compare and render them.
package analysis

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/project"
	"aievals/internal/project/input"
)

// ErrNoSuchRun is the error for a name that stands for no run.
var ErrNoSuchRun = input.Errorf("no such run; `ai-evals runs` lists them")

// FindRun opens a run's folder by the run's id, by `latest`, or by the path of the folder or of its summary.json.
func FindRun(p *project.Project, name string) (*results.Run, error) {
	if name == "latest" {
		latest, err := results.Latest(p.ResultsDir())
		if latest == nil && err == nil {
			err = input.Errorf("latest: there is no run in %s yet", p.ResultsDir())
		}
		return latest, err
	}
	path := p.Path(name)
	if filepath.Base(path) == results.SummaryFile {
		path = filepath.Dir(path)
	}
	for _, dir := range []string{filepath.Join(p.ResultsDir(), name), path} {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() || name == "" {
			continue
		}
		if stored, err := results.Open(dir); !errors.Is(err, fs.ErrNotExist) {
			return stored, err
		}
	}
	return nil, fmt.Errorf("%s: %w", name, ErrNoSuchRun)
}

// FindSummary is FindRun for those who can do with the numbers alone, so name may also be a summary that lies by
// itself, as a snapshot does. The run is nil in that case.
func FindSummary(p *project.Project, name string) (*summary.Summary, *results.Run, error) {
	stored, err := FindRun(p, name)
	if err == nil {
		numbers, err := stored.Summary()
		return numbers, stored, err
	}
	if info, statErr := os.Stat(p.Path(name)); errors.Is(err, ErrNoSuchRun) && statErr == nil && !info.IsDir() {
		numbers, err := results.ReadSummary(p.Path(name))
		return numbers, nil, err
	}
	if errors.Is(err, ErrNoSuchRun) && inHistory(p, name) {
		snapshot, err := FindSnapshot(p, name)
		if err != nil {
			return nil, nil, err
		}
		return &snapshot.Summary, nil, nil
	}
	return nil, nil, err
}
