// Package filetree holds a folder's files in memory. Artifacts, fixtures and variants are all trees.
package filetree

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Tree maps clean, relative, slash-separated paths to contents. It holds no links, modes or empty folders.
// Methods never change their receiver, and the trees they return share contents with it.
type Tree map[string][]byte

// Paths lists the files in order.
func (t Tree) Paths() []string {
	return slices.Sorted(maps.Keys(t))
}

// Hash identifies the paths and contents.
func (t Tree) Hash() string {
	sum := sha256.New()
	for _, path := range t.Paths() {
		// The lengths keep a byte from moving between a name and a content unnoticed.
		_, _ = fmt.Fprintf(sum, "%d:%s%d:", len(path), path, len(t[path]))
		sum.Write(t[path])
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Sub returns the files under dir, with paths relative to it.
func (t Tree) Sub(dir string) Tree {
	prefix := strings.TrimSuffix(dir, "/") + "/"
	sub := Tree{}
	for path, content := range t {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			sub[rest] = content
		}
	}
	return sub
}

// Under returns the tree moved into dir.
func (t Tree) Under(dir string) Tree {
	prefix := strings.TrimSuffix(dir, "/") + "/"
	moved := make(Tree, len(t))
	for path, content := range t {
		moved[prefix+path] = content
	}
	return moved
}

// Overlay merges trees; a later one wins where paths are equal.
func Overlay(trees ...Tree) Tree {
	merged := Tree{}
	for _, tree := range trees {
		maps.Copy(merged, tree)
	}
	return merged
}

// Glob lists, in order, the files that match a pattern in which ** spans folders. A malformed pattern matches nothing.
func (t Tree) Glob(pattern string) []string {
	return slices.DeleteFunc(t.Paths(), func(path string) bool {
		matched, err := doublestar.Match(pattern, path)
		return err != nil || !matched
	})
}

// ChangedFrom lists, in order, the files that were added, edited or deleted since before.
func (t Tree) ChangedFrom(before Tree) []string {
	return slices.DeleteFunc(Overlay(before, t).Paths(), func(path string) bool {
		old, was := before[path]
		current, is := t[path]
		return was && is && bytes.Equal(old, current)
	})
}
