package sandbox

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// WorkDir is an empty folder with a sandbox around it, for one command. Setting up a sandbox costs more than most scripts
// do, so one that its command left without a trace serves a later WorkDir with the same grants. The command's processes
// are always new, and never meet another's.
type WorkDir struct {
	// Dir is the command's working folder, as a real path. It is emptied by Close.
	Dir string

	instance *instance
	key      idleKey
}

// WorkDir grants readOnly and writable as a Command does. The caller closes it. An error is a *run.Fault of ClassSandbox.
func (s *Sandbox) WorkDir(readOnly, writable []string) (*WorkDir, error) {
	var kind strings.Builder
	fmt.Fprintln(&kind, "workdir", len(readOnly))
	for _, path := range slices.Concat(readOnly, writable) {
		// A mount shows the file that had the name when it was made.
		var stat syscall.Stat_t
		if err := syscall.Stat(path, &stat); err != nil {
			return nil, fault(fmt.Errorf("%s: %w", path, err))
		}
		fmt.Fprintf(&kind, "%q %d %d\n", path, stat.Dev, stat.Ino)
	}
	key := idleKey{s, kind.String()}
	in, kept := reuse(key).(*instance)
	if !kept {
		var err error
		if in, err = s.openInstance(readOnly, writable, true); err != nil {
			return nil, fault(err)
		}
	}
	return &WorkDir{Dir: in.work, instance: in, key: key}, nil
}

// Run is Sandbox.Run, once. The WorkDir's folder and grants replace the command's.
func (w *WorkDir) Run(ctx context.Context, command Command) (Result, error) {
	process, err := w.Start(ctx, command)
	if err != nil {
		return Result{}, err
	}
	return process.complete(command.Stdin)
}

// Start is the same for Sandbox.Start. Close the Process before the WorkDir. One that is killed takes its sandbox with it.
func (w *WorkDir) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	command.Dir = w.Dir
	return w.instance.start(ctx, command, func() {})
}

// Close removes what is in Dir.
func (w *WorkDir) Close() {
	if in := w.instance; in.spotless && in.workMarks != "" && emptyFolder(in.work) == nil && marks(in.work) == in.workMarks {
		keepIdle(w.key, in)
	} else {
		in.close()
	}
}

func emptyFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := os.RemoveAll(filepath.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	now := time.Now()
	return os.Chtimes(folder, now, now)
}
