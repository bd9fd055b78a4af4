package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/syntax"

	"aievals/internal/fleet"
	"aievals/internal/project"
	"aievals/internal/project/config"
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
	// flags are those of the command that runs.
	flags *pflag.FlagSet
}

func (s *session) checkDir() error {
	if info, err := os.Stat(s.dir); err != nil || !info.IsDir() {
		return input.Errorf("-C %s: no such folder", s.dir)
	}
	return nil
}

// project reads the settings. Its log keeps to warnings; a service, whose log is its output, sets its own.
func (s *session) project() (*sweep.Runner, error) {
	opened, err := project.OpenWithFlags(s.dir, s.flags, s.notef, s.logger(slog.LevelWarn))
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

func (s *session) print(document any, text func() error) error {
	if s.json {
		return s.printJSON(document)
	}
	return text()
}

// notef writes a line to stderr.
func (s *session) notef(format string, args ...any) {
	fmt.Fprintln(s.stderr, terminal.Safe(fmt.Sprintf(format, args...)))
}

// settingWords repeats, for a command that the user is told to run, the settings that this one's flags or their variables
// gave: either those that are part of a run's plan, or the others.
func (s *session) settingWords(planned bool) (words string) {
	for _, single := range config.Singles {
		if value := config.Override(s.flags, single.Key); value != "" && single.Planned == planned && s.flags.Lookup(single.FlagName()) != nil {
			words += " --" + single.FlagName() + " " + ShellWord(value)
		}
	}
	return words
}

// ShellWord quotes a word of a command that the user is told to run.
func ShellWord(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // Only a NUL cannot be quoted, and no argument holds one.
	return quoted
}
