package command

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"aievals/internal/input"
	"aievals/internal/terminal"
)

// session is what every command shares. Results go to stdout; progress and notes go to stderr.
type session struct {
	stdout, stderr io.Writer
	// dir is the project's folder.
	dir  string
	json bool
}

func (s *session) checkDir() error {
	if info, err := os.Stat(s.dir); err != nil || !info.IsDir() {
		return input.Errorf("-C %s: no such folder", s.dir)
	}
	return nil
}

// path resolves a path from the command line as git does: against the folder given with -C.
func (s *session) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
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
