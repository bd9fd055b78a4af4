package results

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked means that another process is writing the run's folder.
var ErrLocked = errors.New("another process is writing this run")

const lockPoll = 20 * time.Millisecond

// lock takes a folder's lock, which the system frees when its process dies. It gives up with ErrLocked when ctx's
// deadline passes.
func lock(ctx context.Context, dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	held := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o644))
	locked, err := held.TryLock()
	if err == nil && !locked {
		_, err = held.TryLockContext(ctx, lockPoll)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrLocked
	}
	return held, err
}

// Active reports whether a process is writing the run. A run that says it is running and is not active was killed, or
// goes on elsewhere.
func (r *Run) Active() bool {
	probe := flock.New(r.path(lockFile), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	_ = probe.Close()
	return err == nil && !free
}
