package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/config"
	"aievals/internal/project/input"
)

// FuzzLoad holds that settings are refused as the user's mistake, or else every model that they name can be run.
func FuzzLoad(f *testing.F) {
	f.Add([]byte("providers: {l: {api: anthropic, base_url: 'http://127.0.0.1:1/v1', api_key_env: K}}\nprices: [{model: l/m, input: 1, output: 2}]\n" +
		"models: [{name: n, model: l/m, temperature: 0, extra_body: {a: [1]}, limits: {turns: 2}}]\njudge: n\nsuites: {s: {model: n, repeat: 2}}\n"))
	f.Add([]byte("languages: [bun]\npackages: {npm: ['@a/b@1.2.3'], pypi: [a==1.0]}\ncsv_columns: {A: ignore}\nretries: {count: 1}\n" +
		"agents: {a: {command: [a, b]}}\nengine: windmill\nwindmill: {url: 'http://127.0.0.1:1'}\n"))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, config.FileName), data, 0o644))
		settings, err := config.Load(dir, nil, surfaces)
		if err != nil {
			require.ErrorAs(t, err, new(*input.Error))
			return
		}
		for _, name := range settings.ModelNames() {
			_, err := settings.Model(name)
			require.NoError(t, err)
		}
	})
}
