package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/config"
)

func TestSettingsUnderANearNameAreNeverIgnored(t *testing.T) {
	load := func(name string) (*config.Settings, error) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("concurrency: 3"), 0o644))
		return config.Load(dir, nil, surfaces)
	}
	for _, name := range []string{"ai-evals.YAML", "AI-Evals.yaml", "ai-evals.yml", "ai_evals.yaml", "aievals.yaml", "ai-eval.yaml", ".ai-evals.yaml", "ai-evals.yaml.txt"} {
		// A file system that ignores letter case reads the first two.
		if settings, err := load(name); err == nil {
			require.Equal(t, 3, settings.Concurrency, name)
		} else {
			require.EqualError(t, err, name+": settings are read from ai-evals.yaml: rename the file")
		}
	}
	for _, name := range []string{"ai-evals.yaml.bak", "ai-evals.json", "ai-evals-pr.yml"} {
		_, err := load(name)
		require.NoError(t, err, name)
	}
}
