package suite

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"aievals/internal/filetree"
	"aievals/internal/input"
)

// litter is what tools leave in a folder. Reading it would give a case another hash on another machine.
var litter = []string{".DS_Store", "Thumbs.db", ".git", ".gitkeep", "__pycache__", "node_modules"}

// disk reads a project's folders, each once however many cases share it.
type disk struct {
	fsys              fs.FS
	trees             map[string]filetree.Tree
	workspacesChecked map[string]bool
}

// tree reads a folder. Text files get LF line ends and lose a byte order mark, so that a checkout on Windows has the
// same hashes, and shell scripts that run.
func (d *disk) tree(dir string) (filetree.Tree, error) {
	if tree, ok := d.trees[dir]; ok {
		return tree, nil
	}
	info, err := fs.Stat(d.fsys, dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, errors.New("expected a folder")
	}
	sub, err := fs.Sub(d.fsys, dir)
	if err != nil {
		return nil, err
	}
	tree, err := filetree.ReadFS(sub, filetree.ReadOptions{Skip: func(name string, _ bool) bool {
		return slices.Contains(litter, path.Base(name))
	}})
	if err != nil {
		return nil, err
	}
	for name, content := range tree {
		if utf8.Valid(content) && bytes.IndexByte(content, 0) < 0 {
			tree[name] = bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		}
	}
	d.trees[dir] = tree
	return tree, nil
}

type dirEntry struct {
	path  string
	isDir bool
}

// list returns a folder's entries, with links followed. A folder that does not exist is empty. Hidden entries and an
// open spreadsheet's lock file are left out.
func (d *disk) list(dir string) ([]dirEntry, error) {
	if !d.exists(dir) {
		return nil, nil
	}
	found, err := fs.ReadDir(d.fsys, dir)
	if err != nil {
		return nil, &input.Error{File: dir, Message: input.Cause(err)}
	}
	var entries []dirEntry
	var errs []error
	for _, entry := range found {
		if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") || slices.Contains(litter, entry.Name()) {
			continue
		}
		name := path.Join(dir, entry.Name())
		if info, err := fs.Stat(d.fsys, name); err != nil {
			errs = append(errs, &input.Error{File: name, Message: input.Cause(err)})
		} else {
			entries = append(entries, dirEntry{name, info.IsDir()})
		}
	}
	return entries, errors.Join(errs...)
}

// exists is true of a broken link too, so that reading it reports the cause.
func (d *disk) exists(name string) bool {
	_, err := fs.Lstat(d.fsys, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// same reports whether two paths lead to one file or folder.
func (d *disk) same(a, b string) bool {
	infoA, errA := fs.Stat(d.fsys, a)
	infoB, errB := fs.Stat(d.fsys, b)
	return errA == nil && errB == nil && (a == b || os.SameFile(infoA, infoB))
}
