package results

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Folder gives a folder that is not a run's the same safety: one writer at a time, and no file ever half written.
type Folder struct {
	dir  string
	lock *flock.Flock
}

// FolderIgnore is a .gitignore for what a Folder keeps beside the files put into it.
const FolderIgnore = "/" + lockFile + "\n.*.new\n"

// LockFolder creates dir and waits for its lock, until ctx's deadline gives ErrLocked.
func LockFolder(ctx context.Context, dir string) (*Folder, error) {
	held, err := lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	return &Folder{dir: dir, lock: held}, nil
}

// Put makes data the content of a file below the folder. A file that has it already is not touched.
func (f *Folder) Put(name string, data []byte) (changed bool, err error) {
	path := filepath.Join(f.dir, name)
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return false, err
	}
	return true, replaceFile(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// Close frees the lock.
func (f *Folder) Close() error {
	return f.lock.Close()
}
