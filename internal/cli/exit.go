package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/terminal"
)

// Exit codes. 2 is the gate's alone: it means that a critical case broke.
const (
	exitFailed      = 1
	exitNoVerdict   = 3
	exitUsage       = 64
	exitFault       = 70
	exitInterrupted = 130
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

// What a command returns once it has said why it failed, or why it has no verdict.
const (
	ErrFailed    = exitStatus(exitFailed)
	ErrNoVerdict = exitStatus(exitNoVerdict)
)

func (e exitStatus) Error() string {
	return fmt.Sprintf("exit status %d", int(e))
}

func reportExit(stderr io.Writer, program string, err error) int {
	code := exitCodeOf(err)
	if _, said := errors.AsType[exitStatus](err); err != nil && !said && code != exitInterrupted {
		fmt.Fprintf(stderr, "%s: %s\n", program, terminal.Safe(err.Error()))
	}
	return code
}

func exitCodeOf(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	_, isInput := errors.AsType[*input.Error](err)
	_, isFormat := errors.AsType[*run.FormatError](err)
	if isInput || isFormat {
		return exitUsage
	}
	return exitFault
}

// exitOnPanic keeps a crash from exiting 2, as Go would have it.
func exitOnPanic(stderr io.Writer, code *int) {
	if cause := recover(); cause != nil {
		fmt.Fprintf(stderr, "internal error: %v\n%s", cause, debug.Stack())
		*code = exitFault
	}
}
