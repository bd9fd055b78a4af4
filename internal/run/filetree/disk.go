package filetree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
)

// Limits on what is read into memory, far above any real artifact or fixture.
const (
	MaxFiles = 10_000
	MaxBytes = 64 << 20
)

// ErrTooLarge marks a folder with more than MaxFiles or MaxBytes.
var ErrTooLarge = fmt.Errorf("more than %d files or %d MiB", MaxFiles, MaxBytes>>20)

// ErrIrregular marks an entry that is no file of the tree: a pipe, a device, or a link to anything but such a file.
var ErrIrregular = errors.New("not a regular file, nor a link to one inside the folder")

// ReadOptions tunes Read and ReadFS.
type ReadOptions struct {
	// Skip leaves out a file, or a folder with all that is in it.
	Skip func(path string, isDir bool) bool
	// OnIrregular, if set, hears of each entry that ErrIrregular describes; the entry is left out and is no error.
	OnIrregular func(path string)
}

// CheckPath refuses a path that cannot name a file of a tree.
func CheckPath(name string) error {
	if name == "." || !fs.ValidPath(name) {
		return fmt.Errorf("%q is not a clean relative path", name)
	}
	return nil
}

// Read loads a folder. It never follows a link out of it, because the folder may have been filled by a model.
func Read(dir string, options ReadOptions) (Tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return ReadFS(root.FS(), options)
}

// ReadFS loads every file of fsys, which must itself keep links from leading out.
func ReadFS(fsys fs.FS, options ReadOptions) (Tree, error) {
	tree := Tree{}
	room := int64(MaxBytes)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if name != "." && entry != nil && options.Skip != nil && options.Skip(name, entry.IsDir()) {
			return skipEntry(entry)
		}
		if err == nil && entry.IsDir() && fs.ValidPath(name) {
			return nil
		}
		if err != nil {
			return err
		}
		// Stat before Open: opening a pipe would block for ever. It also refuses names that are not UTF-8.
		if info, err := fs.Stat(fsys, name); err != nil || !info.Mode().IsRegular() {
			if options.OnIrregular == nil {
				return fmt.Errorf("%s: %w", name, ErrIrregular)
			}
			options.OnIrregular(name)
			return skipEntry(entry)
		}
		content, err := readAtMost(fsys, name, room+1)
		if err != nil {
			return err
		}
		if room -= int64(len(content)); room < 0 || len(tree) == MaxFiles {
			return fmt.Errorf("%s: the folder holds %w", name, ErrTooLarge)
		}
		tree[name] = content
		return nil
	})
	if err != nil {
		return nil, err
	}
	return tree, nil
}

func skipEntry(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func readAtMost(fsys fs.FS, name string, limit int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Write puts the files under dir, which it creates. A tree keeps no modes, so a file that starts with #! is made executable.
func (t Tree) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, content := range t {
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if bytes.HasPrefix(content, []byte("#!")) {
			mode = 0o755
		}
		if err := root.WriteFile(name, content, mode); err != nil {
			return err
		}
	}
	return nil
}
