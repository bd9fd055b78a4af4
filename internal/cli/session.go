package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"

	"mvdan.cc/sh/v3/syntax"

	"aievals/internal/fleet"
	"aievals/internal/project"
	"aievals/internal/project/input"
	"aievals/internal/sweep"
	"aievals/internal/terminal"
)

// session is what every command shares. Results go to stdout; progress and notes go to stderr.
type session struct {
	stdout io.Writer
	stderr *console
	// dir is the project's folder.
	dir         string
	json        bool
	connections fleet.Connections
}

func (s *session) checkDir() error {
	if info, err := os.Stat(s.dir); err != nil || !info.IsDir() {
		return input.Errorf("-C %s: no such folder", s.dir)
	}
	return nil
}

// project reads the settings. Its log keeps to warnings; a service, whose log is its output, sets its own.
func (s *session) project() (*sweep.Runner, error) {
	opened, err := project.Open(s.dir, s.notef, s.logger(slog.LevelWarn))
	return &sweep.Runner{Client: fleet.Client{Project: opened, Connections: s.resolvedConnections()}}, err
}

func (s *session) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(s.stderr, &slog.HandlerOptions{Level: level}))
}

func (s *session) path(name string) string {
	return project.ResolvePath(s.dir, name)
}

func (s *session) printJSON(document any) error {
	encoder := json.NewEncoder(s.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// notef writes a line to stderr.
func (s *session) notef(format string, args ...any) {
	fmt.Fprintln(s.stderr, terminal.Safe(fmt.Sprintf(format, args...)))
}

// shellWord quotes a word of a command that the user is told to run.
func shellWord(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // Only a NUL cannot be quoted, and no argument holds one.
	return quoted
}
