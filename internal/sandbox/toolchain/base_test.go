package toolchain_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox/toolchain"
)

func TestABaseCacheIsReadAndNeverWritten(t *testing.T) {
	base, own := t.TempDir(), t.TempDir()
	build := func(context.Context, string) error { return nil }
	baked, err := toolchain.New(toolchain.Options{Cache: base}).Cached(t.Context(), "tool", "1", build)
	require.NoError(t, err)
	before, err := os.ReadDir(base)
	require.NoError(t, err)

	t.Setenv(toolchain.BaseCacheVariable, base)
	tools := toolchain.New(toolchain.Options{Cache: own})
	found, err := tools.Cached(t.Context(), "tool", "1", func(context.Context, string) error { return errors.New("built again") })
	require.NoError(t, err)
	require.Equal(t, baked, found)

	added, err := tools.Cached(t.Context(), "tool", "2", build)
	require.NoError(t, err)
	require.Equal(t, own, filepath.Dir(added))
	after, err := os.ReadDir(base)
	require.NoError(t, err)
	require.Len(t, after, len(before))
}
