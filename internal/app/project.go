// Package app wires the parts together, for one process or for a fleet. Commands call it and print what it returns.
package app

import (
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"aievals/internal/project/config"
	"aievals/internal/project/suite"
)

// Project is a folder with settings, cases, variants and results. A worker's may hold the settings alone, or nothing.
type Project struct {
	Settings *config.Settings
	// Notef tells the user something that is not a result.
	Notef func(format string, args ...any)
	Log   *slog.Logger
	// Connections applies to every broker that the project uses.
	Connections Connections

	// dir is the folder as the user named it, for paths in messages.
	dir string

	runtime     *Runtime
	runtimeOnce sync.Once
	unreadOnce  sync.Once
}

// Open reads a project's settings.
func Open(dir string, notef func(format string, args ...any), log *slog.Logger) (*Project, error) {
	settings, err := config.Load(dir, os.Getenv)
	if err != nil {
		return nil, err
	}
	return &Project{Settings: settings, Notef: notef, Log: log, dir: dir}, nil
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

func (p *Project) path(name string) string {
	return ResolvePath(p.dir, name)
}
