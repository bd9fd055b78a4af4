package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWindmillSettingsAreCheckedAndHoldNoSecret(t *testing.T) {
	for variable, value := range map[string]string{
		"AI_EVALS_ENGINE":             "server",
		"AI_EVALS_WINDMILL_URL":       "http://ann:s3cret@windmill:8000",
		"AI_EVALS_WINDMILL_WORKSPACE": "evals/../admins",
		"AI_EVALS_WINDMILL_TOKEN_ENV": "s3cretToken",
		"AI_EVALS_WINDMILL_STUB_HOST": "10.0.0.1:80",
	} {
		t.Run(variable, func(t *testing.T) {
			_, err := load(t, "", variables{variable: value})
			require.ErrorContains(t, err, variable)
			require.NotContains(t, err.Error(), "s3cret")
		})
	}
}
