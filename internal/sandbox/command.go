package sandbox

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"aievals/internal/sandbox/supervisor"
)

// SystemPath is the PATH of a Command whose Env sets none.
const SystemPath = "/usr/bin:/bin"

// Command is one program to run. Paths are absolute, and the same inside as outside.
type Command struct {
	// Argv is the program and its arguments. A bare name is looked up in the PATH of Env.
	Argv []string
	// Function, if set, runs in place of a program, and Argv holds only arguments.
	Function Function
	// Env is laid over PATH, LANG, TZ, and a HOME and TMPDIR that are empty and last for this run. Nothing is inherited.
	Env []string
	// Dir is the working folder, which must be granted too. The default is that HOME.
	Dir string
	// ReadOnly and Writable list the files and folders that it may use beside the system's programs and libraries.
	// Under Landlock, whatever lies in a writable folder is writable: keep read-only things beside it.
	// What it leaves may be links or pipes, so read that with ReadFile or filetree.
	ReadOnly, Writable []string
	// Services is all the network that it has.
	Services []*Service
	Limits   Limits
	Timing

	// Stdin is for Run; nil is an empty input.
	Stdin io.Reader
	// MergeOutput sends stderr to stdout, in the order written.
	MergeOutput bool
	// EndsAlone makes it CapProcesses to exit with 0 and leave a process running. Either way that process is killed.
	EndsAlone bool
	// NoteRefusals asks for Result.Refused.
	NoteRefusals bool

	// pooled: it is looked at only between Acquire and Release.
	pooled bool
}

// Limits caps a run, all its processes together. A zero field takes the default.
type Limits struct {
	// Time is for the program's work and sleep, without pauses or waits for a processor. With
	// NoTimeLimit, only the context ends the run.
	Time time.Duration
	// Memory, Output and Disk are in bytes. Output is stdout and stderr together, over the whole run. Disk is all that
	// the writable folders hold, including what was there before.
	Memory, Output, Disk int64
	Processes            int
}

// NoTimeLimit is a Limits.Time.
const NoTimeLimit time.Duration = -1

// WithDefaults fills in the zero fields.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Time:      cmp.Or(l.Time, time.Minute),
		Memory:    cmp.Or(l.Memory, 1<<30),
		Output:    cmp.Or(l.Output, 16<<20),
		Disk:      cmp.Or(l.Disk, 512<<20),
		Processes: cmp.Or(l.Processes, 128),
	}
}

// Cap names one of the Limits.
type Cap = supervisor.Cap

// The caps.
const (
	CapTime      Cap = "time"
	CapMemory        = supervisor.CapMemory
	CapProcesses     = supervisor.CapProcesses
	CapDisk          = supervisor.CapDisk
	CapOutput    Cap = "output"
)

// Result is how a program ended. Whatever it says is the program's own doing.
type Result struct {
	// ExitCode is 128 plus the number of the signal, if one ended it.
	ExitCode int
	// Cap is the limit that it reached, or "". It outranks ExitCode, which may even be 0.
	Cap Cap
	// Stdout is empty after Start, whose caller reads it.
	Stdout, Stderr []byte
	// Elapsed is the time that counted toward Limits.Time.
	Elapsed time.Duration
	// Refused, such as "create /tmp/out.csv", is something that Landlock refused it and bubblewrap would have allowed.
	// How it ended after that says more about the sandbox than about the program.
	Refused string

	limits Limits
	// left names the process that it left running.
	left string
	// landlocked: it asked for NoteRefusals, and ran under Landlock.
	landlocked bool
}

// OK reports whether it exited with 0 within its limits.
func (r Result) OK() bool {
	return r.Cap == "" && r.ExitCode == 0
}

// Cause completes a sentence about the program, such as "reached the memory limit of 512 MiB".
func (r Result) Cause() string {
	switch r.Cap {
	case CapTime:
		return fmt.Sprintf("reached the time limit (timeout after %s)", r.limits.Time)
	case CapMemory:
		return "reached the memory limit of " + size(r.limits.Memory)
	case CapOutput:
		return "reached the output limit of " + size(r.limits.Output)
	case CapDisk:
		return "reached the disk limit of " + size(r.limits.Disk)
	case CapProcesses:
		if r.left != "" {
			return fmt.Sprintf("left a detached child process running (%q)", r.left)
		}
		return fmt.Sprintf("reached the limit of %d processes", r.limits.Processes)
	}
	return fmt.Sprintf("exited with code %d", r.ExitCode)
}

func size(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
