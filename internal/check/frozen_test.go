package check_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/check"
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
	for name := range check.Kinds() {
		require.Contains(t, string(bundles), `"kind":"`+name+`"`)
	}
}
