package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"aievals/internal/model/prices"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

type variables map[string]string

func (v variables) get(name string) string { return v[name] }

func load(t *testing.T, text string, env variables, args ...string) (*config.Settings, error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, config.FileName), []byte(text), 0o644))
	for name, value := range env {
		t.Setenv(name, value)
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	config.AddFlags(flags, config.Plans, config.Works, config.RunsCode)
	require.NoError(t, flags.Parse(args))
	return config.Load(dir, flags, surfaces)
}

func mustLoad(t *testing.T, text string) *config.Settings {
	t.Helper()
	settings, err := load(t, text, nil)
	require.NoError(t, err)
	return settings
}

func model(t *testing.T, settings *config.Settings, name string) run.Model {
	t.Helper()
	found, err := settings.Model(name)
	require.NoError(t, err)
	return found
}

const full = `
providers:
  My.Local:
    api: openai-chat
    base_url: http://127.0.0.1:8080/v1/
    api_key_env: LOCAL_API_KEY
    requests_per_minute: 600
prices:
  - {model: My.Local/Org/m1.5:q4, input: 3, output: 15, cache_read: 0}
models:
  - {name: cold, model: "My.Local/Org/m1.5:q4", temperature: 0, extra_body: {topK: 5}, limits: {turns: 2}}
judge: cold
limits: {seconds: 30}
retries: {count: 0}
windmill_source: checkout
suites:
  smoke: {tags: [smoke], surface: CLI, repeat: 2}
packages: {npm: ["@scope/a@1.2.3"], pypi: [requests==2.32.3]}
`

func TestLoad(t *testing.T) {
	s := mustLoad(t, full)
	local := s.Providers["My.Local"]
	require.Equal(t, "http://127.0.0.1:8080/v1", local.BaseURL)
	require.Equal(t, 600, local.RequestsPerMinute)
	require.True(t, local.Declared)
	require.Equal(t, run.Model{
		Name: "cold", Provider: "My.Local", ID: "Org/m1.5:q4", Temperature: new(0.0), ExtraBody: map[string]any{"topK": 5.0},
		Limits: run.Limits{Turns: 2}, Price: &run.Price{Rates: run.Rates{Input: 3, Output: 15, CacheRead: 0, CacheWrite: 3}},
	}, model(t, s, s.Judge))
	require.Equal(t, run.Limits{Turns: 20, Seconds: 30}, s.Limits)
	require.Equal(t, config.Retries{Count: 0, BackoffSeconds: 1, RateLimitSeconds: 300}, s.Retries)
	require.Equal(t, filepath.Join(s.Dir, "checkout"), s.WindmillSource)
	require.Equal(t, config.Selection{Tags: []string{"smoke"}, Surfaces: []string{"cli"}, Repeat: 2}, s.Suites["smoke"])
	require.Equal(t, config.Packages{NPM: []string{"@scope/a@1.2.3"}, PyPI: []string{"requests==2.32.3"}}, s.Packages)
}

func TestNoFileIsFine(t *testing.T) {
	s, err := config.Load(t.TempDir(), nil, surfaces)
	require.NoError(t, err)
	require.Equal(t, 8, s.Concurrency)
	require.Equal(t, run.APIOpenAIResponses, s.Providers["openai"].API)
	require.Equal(t, &run.Price{}, model(t, s, "builtin/faulty").Price)
}

func TestEveryDefaultIsInItsRange(t *testing.T) {
	for _, single := range config.Singles {
		t.Setenv(config.Variable(single.Key), single.Default)
	}
	mustLoad(t, "")
}

func TestFlagsOverrideVariablesAndEveryLayerIsChecked(t *testing.T) {
	const file = "concurrency: 2\nsandbox: none\nretries: {count: 0}\njudge: openai/Mixed-Case"
	s, err := load(t, file, variables{"AI_EVALS_CONCURRENCY": "3", "AI_EVALS_SANDBOX": " "}, "--concurrency", "4", "--judge", "")
	require.NoError(t, err)
	require.Equal(t, []any{4, "none", 0, "openai/Mixed-Case"}, []any{s.Concurrency, s.Sandbox, s.Retries.Count, s.Judge})

	_, err = load(t, "\nsandbox: landlok", nil, "--sandbox", "none", "--concurrency", "")
	require.ErrorContains(t, err, `ai-evals.yaml:2: sandbox: unknown value "landlok"; did you mean`)
	require.ErrorContains(t, err, "--concurrency: expected a whole number")
}

func TestTheMappingsExamplesLoad(t *testing.T) {
	var text strings.Builder
	for _, mapping := range config.Mappings {
		text.WriteString(strings.ReplaceAll(mapping.Key+":\n"+mapping.Example, "\n", "\n  ") + "\n")
	}
	require.Contains(t, mustLoad(t, text.String()).Agents["mine"].Env, "MINE_URL")
}

func TestVariablesOverrideTheFile(t *testing.T) {
	s, err := load(t, full, variables{"AI_EVALS_JUDGE": "openai/x", "AI_EVALS_LIMITS_SECONDS": "5"})
	require.NoError(t, err)
	require.Equal(t, "openai/x", s.Judge)
	require.Equal(t, run.Limits{Turns: 20, Seconds: 5}, s.Limits)

	_, err = load(t, "", variables{"AI_EVALS_CONCURRENCY": "0"})
	require.EqualError(t, err, `AI_EVALS_CONCURRENCY: expected a whole number from 1 to 100000, found "0"`)
}

func TestListPricesHoldOnlyAtTheProvidersOwnAddress(t *testing.T) {
	const ref = "openai/gpt-4o"
	require.NotNil(t, prices.Lookup(ref))
	require.Equal(t, prices.Lookup(ref), model(t, mustLoad(t, "providers: {openai: {max_concurrency: 2}}"), ref).Price)
	require.Nil(t, model(t, mustLoad(t, "providers: {openai: {base_url: 'http://127.0.0.1:1/v1'}}"), ref).Price)
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"\njugde: a/b":                                                                `ai-evals.yaml:2: jugde: unknown key; did you mean "judge"?`,
		"judge: opnai/x":                                                              `judge: the model "opnai/x" has a provider that is neither built in nor under providers in ai-evals.yaml; did you mean "openai"?`,
		"judge: builtin/perfect":                                                      "unknown scripted model",
		"providers:\n  x:\n    api: anthropic":                                        "ai-evals.yaml:2: providers.x.base_url: missing",
		"providers: {builtin: {}}":                                                    "belongs to the scripted models",
		"prices: [{model: openai/x, input: 1}]":                                       "prices[0].output: missing",
		"prices: [{model: openai/x, input: -1}]":                                      "prices[0].input: expected a number from 0",
		"prices: [{model: openai/x, input: .nan}]":                                    "prices[0].input: expected a number from 0",
		"models: [{name: openai/y, model: openai/x}]":                                 "expected a name without /",
		"models:\n- {name: a, model: openai/x}\n- {name: a, model: openai/y}":         `:3: models[1].name: "a" is already the name of the model on line 2`,
		"models: [{name: a, model: openai/x, extra_body: {stream: true}}]":            "ai-evals.yaml:1: models[0].extra_body.stream: ai-evals sets this field",
		"models: [{name: a, model: openai/x, extra_body: {model: null}}]":             "models[0].extra_body.model: ai-evals sets this field",
		"models: [{name: a, model: openai/x, extra_body: {seed: 12345678901234567}}]": "would be sent rounded",
		"limits: {turns: 0}":                                                          "limits.turns: expected a whole number from 1",
		"limits: {turn: 3}":                                                           `did you mean "turns"?`,
		"packages: {npm: [zod@^3.0.0]}":                                               "exact version",
		"suites: {a: {models: [cold]}}":                                               "ai-evals.yaml:1: suites.a.models: expected a model as PROVIDER/NAME",
		"languages: []":                                                               "at least one language",
		"judge:\n---\njudge:":                                                         "ai-evals.yaml:3: expected one document",
	} {
		_, err := load(t, text, nil)
		require.ErrorContains(t, err, want)
		_, isInput := errors.AsType[*input.Error](err)
		require.True(t, isInput, text)
	}
}

func TestKey(t *testing.T) {
	s := mustLoad(t, full)
	key, err := s.Providers["My.Local"].Key(variables{"LOCAL_API_KEY": "dummy\n"}.get)
	require.NoError(t, err)
	require.Equal(t, "dummy", key)

	_, err = s.Providers["My.Local"].Key(variables{}.get)
	require.ErrorContains(t, err, "ai-evals.yaml:6: providers.My.Local.api_key_env: the variable LOCAL_API_KEY is not set")

	key, err = mustLoad(t, "providers: {openai: {api_key_env: ''}}").Providers["openai"].Key(variables{}.get)
	require.NoError(t, err)
	require.Empty(t, key)
}

func TestPastedSecretsAreNeverEchoed(t *testing.T) {
	for _, line := range []string{
		"api_key_env: sk-SECRET", "api_key_env: gsk_abcSECRET", "api_key_env: SECRET0123456789ABCDEF", "api_key: SECRET",
		"api_key_env: 'SECRET", "api_key_env: SECRET: x", "base_url: https://me:SECRET@host/v1", "base_url: https://host/v1?key=SECRET",
		"base_url: 'https://me:SECRET@ho st'", "base_url: SECRET",
	} {
		s, err := load(t, "providers:\n  openai:\n    "+line+"\n", nil)
		if err == nil {
			_, err = s.Providers["openai"].Key(variables{}.get)
		}
		require.ErrorContains(t, err, "ai-evals.yaml:3", line)
		require.NotContains(t, err.Error(), "SECRET")
	}
}

func TestOllamaGetsOneCallAtATimeUnlessTold(t *testing.T) {
	for entry, want := range map[string]int{"stream: false": 1, "max_concurrency: 4": 4} {
		require.Equal(t, want, mustLoad(t, "providers: {ollama: {"+entry+"}}").Providers["ollama"].MaxConcurrency)
	}
}
