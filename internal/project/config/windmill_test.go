package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/config"
)

func TestWindmillSettingsAreCheckedAndHoldNoSecret(t *testing.T) {
	t.Parallel()
	for variable, value := range map[string]string{
		"AI_EVALS_ENGINE":             "server",
		"AI_EVALS_WINDMILL_URL":       "http://ann:s3cret@windmill:8000",
		"AI_EVALS_WINDMILL_WORKSPACE": "evals/../admins",
		"AI_EVALS_WINDMILL_TOKEN_ENV": "s3cretToken",
		"AI_EVALS_WINDMILL_STUB_HOST": "10.0.0.1:80",
	} {
		_, err := config.Load(t.TempDir(), func(name string) string { return map[string]string{variable: value}[name] }, surfaces)
		require.ErrorContains(t, err, variable)
		require.NotContains(t, err.Error(), "s3cret")
	}
}
