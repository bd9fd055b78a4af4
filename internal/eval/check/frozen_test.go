package check_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/testenv/frozen"
)

// A bundle holds a check in its parsed form, which is therefore a stored format.
func TestEveryKindHasAFrozenSample(t *testing.T) {
	paths, err := filepath.Glob(frozen.Format1 + "/project/results/*/bundle.json.gz")
	require.NoError(t, err)
	var bundles []byte
	for _, path := range paths {
		file, err := os.Open(path)
		require.NoError(t, err)
		reader, err := gzip.NewReader(file)
		require.NoError(t, err)
		data, err := io.ReadAll(reader)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		bundles = append(bundles, data...)
	}
	paths, err = filepath.Glob(frozen.Format1 + "/checks/*.json")
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var specs []check.Spec
		require.NoError(t, json.Unmarshal(data, &specs), path)
		again, err := json.Marshal(specs)
		require.NoError(t, err)
		require.Equal(t, string(data), string(again)+"\n", "a case's hash covers these very bytes")
		bundles = append(bundles, data...)
	}
	for _, def := range check.Defs() {
		require.Contains(t, string(bundles), `"kind":"`+def.Name+`"`)
	}
}
