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

// Room is an empty folder with a sandbox around it, for one command. Setting up a sandbox costs more than most scripts
// do, so one that its command left without a trace serves a later Room with the same grants. The command's processes
// are always new, and never meet another's.
type Room struct {
	// Dir is the command's working folder, as a real path. It is emptied by Close.
	Dir string

	cell *cell
	key  spareKey
}

// Room grants readOnly and writable as a Command does. The caller closes it. An error is a *run.Fault of ClassSandbox.
func (s *Sandbox) Room(readOnly, writable []string) (*Room, error) {
	var kind strings.Builder
	fmt.Fprintln(&kind, "room", len(readOnly))
	for _, path := range slices.Concat(readOnly, writable) {
		// A mount shows the file that had the name when it was made.
		var stat syscall.Stat_t
		if err := syscall.Stat(path, &stat); err != nil {
			return nil, fault(fmt.Errorf("%s: %w", path, err))
		}
		fmt.Fprintf(&kind, "%q %d %d\n", path, stat.Dev, stat.Ino)
	}
	key := spareKey{s, kind.String()}
	c, kept := takeSpare(key).(*cell)
	if !kept {
		var err error
		if c, err = s.openCell(readOnly, writable, true); err != nil {
			return nil, fault(err)
		}
	}
	return &Room{Dir: c.work, cell: c, key: key}, nil
}

// Run is Sandbox.Run, once. The Room's folder and grants replace the command's.
func (r *Room) Run(ctx context.Context, command Command) (Result, error) {
	process, err := r.Start(ctx, command)
	if err != nil {
		return Result{}, err
	}
	return process.complete(command.Stdin)
}

// Start is the same for Sandbox.Start. Close the Process before the Room. One that is killed takes its sandbox with it.
func (r *Room) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	command.Dir = r.Dir
	return r.cell.start(ctx, command, func() {})
}

// Close removes what is in Dir.
func (r *Room) Close() {
	if c := r.cell; c.spotless && c.workMarks != "" && emptyFolder(c.work) == nil && marks(c.work) == c.workMarks {
		keepSpare(r.key, c)
	} else {
		c.close()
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
