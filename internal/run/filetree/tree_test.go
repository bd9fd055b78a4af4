package filetree_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run/filetree"
)

func TestTreeSurvivesDiskAndJSON(t *testing.T) {
	tree := filetree.Tree{"a/b.txt": []byte("héllo"), "logo.png": {0xff, 0, 0xfe}, "empty": {}}
	dir := t.TempDir()
	require.NoError(t, tree.Write(dir))
	read, err := filetree.Read(dir, filetree.ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, tree, read)

	data, err := json.Marshal(tree)
	require.NoError(t, err)
	require.JSONEq(t, `{"a/b.txt": "héllo", "empty": "", "logo.png": {"base64": "/wD+"}}`, string(data))
	var decoded filetree.Tree
	require.NoError(t, json.Unmarshal(data, &decoded))
	require.Equal(t, tree, decoded)

	require.ErrorContains(t, json.Unmarshal([]byte(`{"../x": ""}`), &decoded), "not a clean relative path")
}

func TestReadFollowsNoLinkOutAndOpensNoPipe(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	require.NoError(t, filetree.Tree{"secret": []byte("key")}.Write(outside))
	require.NoError(t, filetree.Tree{"own": []byte("x")}.Write(dir))
	require.NoError(t, os.Symlink("own", filepath.Join(dir, "inner")))
	require.NoError(t, os.Symlink(filepath.Join(outside, "secret"), filepath.Join(dir, "outer")))
	require.NoError(t, os.Symlink(outside, filepath.Join(dir, "outerdir")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))

	_, err := filetree.Read(dir, filetree.ReadOptions{})
	require.ErrorIs(t, err, filetree.ErrIrregular)

	var left []string
	tree, err := filetree.Read(dir, filetree.ReadOptions{OnIrregular: func(path string) { left = append(left, path) }})
	require.NoError(t, err)
	require.Equal(t, filetree.Tree{"own": []byte("x"), "inner": []byte("x")}, tree)
	require.Equal(t, []string{"outer", "outerdir", "pipe"}, left)
}

func TestReadRefusesAHugeFolder(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, filetree.Tree{"big": nil}.Write(dir))
	require.NoError(t, os.Truncate(filepath.Join(dir, "big"), filetree.MaxBytes+1))
	_, err := filetree.Read(dir, filetree.ReadOptions{})
	require.ErrorIs(t, err, filetree.ErrTooLarge)
}

func TestHashSeparatesNamesFromContents(t *testing.T) {
	require.NotEqual(t, filetree.Tree{"ab": []byte("c")}.Hash(), filetree.Tree{"a": []byte("bc")}.Hash())
}

func TestSelectingFiles(t *testing.T) {
	before := filetree.Tree{"f/a.ts": []byte("1"), "f/x/b.ts": []byte("2"), "fa.py": {}}
	after := filetree.Tree{"f/a.ts": []byte("1"), "f/x/b.ts": []byte("3"), "new": {}}
	require.Equal(t, []string{"f/x/b.ts", "fa.py", "new"}, after.ChangedFrom(before))
	require.Equal(t, []string{"f/a.ts", "f/x/b.ts"}, before.Glob("**/*.ts"))
	require.Equal(t, []string{"g/a.ts", "g/x/b.ts"}, before.Sub("f").Under("g").Paths())
}
