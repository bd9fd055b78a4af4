// Package project is a user's folder of settings, cases, variants and results. Its sub-packages read the files.
package project

import (
	"log/slog"
	"path/filepath"
	"sync"

	"github.com/spf13/pflag"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/project/config"
	"aievals/internal/project/suite"
)

// Project is a folder with settings, cases, variants and results. A worker's may hold the settings alone, or nothing.
type Project struct {
	*host.Host

	// dir is the folder as the user named it, for paths in messages.
	dir string

	unreadOnce sync.Once
}

// Open reads a project's settings.
func Open(dir string, notef func(format string, args ...any), log *slog.Logger) (*Project, error) {
	return OpenWithFlags(dir, nil, notef, log)
}

// OpenWithFlags lays a command's flags over them.
func OpenWithFlags(dir string, flags *pflag.FlagSet, notef func(format string, args ...any), log *slog.Logger) (*Project, error) {
	settings, err := config.Load(dir, flags, eval.SurfaceNames())
	if err != nil {
		return nil, err
	}
	return &Project{Host: host.New(settings, notef, log), dir: dir}, nil
}

// Suite reads the cases and variants.
func (p *Project) Suite() (*suite.Project, error) {
	project, err := suite.Load(p.Settings.Dir)
	if err != nil {
		return nil, err
	}
	p.unreadOnce.Do(func() {
		for _, name := range project.Unread {
			p.Notef("%s seems to hold cases, and is not read: save it as .yaml, .json, .jsonl, .csv or .tsv, or move it to a folder that starts with _", name)
		}
		for _, note := range project.Notes {
			p.Notef("%s", note)
		}
	})
	return project, nil
}

// ResultsDir holds a folder for each run.
func (p *Project) ResultsDir() string {
	return filepath.Join(p.dir, "results")
}

// ResolvePath resolves a path from the command line as git does: against the folder given with -C.
func ResolvePath(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// Path resolves a path from the command line.
func (p *Project) Path(name string) string {
	return ResolvePath(p.dir, name)
}

// HistoryDir holds the project's snapshots.
func (p *Project) HistoryDir() string {
	return p.Path("history")
}

// Agents lists what --agent may name.
func (p *Project) Agents() (names []string) {
	for _, surface := range eval.Surfaces() {
		if surface.Agents != nil {
			names = append(names, surface.Agents(p.Settings)...)
		}
	}
	return names
}
