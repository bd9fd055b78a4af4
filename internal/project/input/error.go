// Package input reads the files that users write, and says where they are wrong.
package input

import (
	"fmt"
	"strconv"
	"strings"
)

// Error is a mistake in a user's flags, settings or cases. A command that meets one exits 64.
type Error struct {
	// File, Line and Field are left out of the message when they are zero.
	File    string
	Line    int
	Field   string
	Message string
}

// Errorf reports a mistake that has no place in a file, such as a flag's.
func Errorf(format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	var parts []string
	switch {
	case e.File != "" && e.Line > 0:
		parts = append(parts, e.File+":"+strconv.Itoa(e.Line))
	case e.File != "":
		parts = append(parts, e.File)
	}
	if e.Field != "" {
		parts = append(parts, e.Field)
	}
	return strings.Join(append(parts, e.Message), ": ")
}
