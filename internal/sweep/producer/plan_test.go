package producer_test

import (
	"log/slog"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"aievals/internal/parts"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/sweep/producer"
)

func init() { parts.Add() }

var reference = []string{"builtin/reference"}

func newPlan(t *testing.T, request producer.Request) (*producer.Plan, error) {
	dir, rest := t.TempDir(), "\nsurface: oneshot\nuser_prompt: Name a city.\nartifact_checks: [{contains: Paris}]\n"
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"cases/a.yaml":              {Data: []byte("id: a\ntags: [smoke]" + rest)},
		"cases/b.yaml":              {Data: []byte("id: b\ncritical: true" + rest)},
		"variants/oneshot/terse.md": {Data: []byte("Be terse.")},
	}))
	opened, err := project.Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return producer.New(t.Context(), opened, request)
}

func TestArmsKeepTheOrderInWhichTheyWereNamed(t *testing.T) {
	plan, err := newPlan(t, producer.Request{Selection: config.Selection{
		Variants: []string{"terse", "baseline", "terse"}, Models: []string{"builtin/reference", "builtin/faulty"}, Repeat: 3,
	}})
	require.NoError(t, err)
	var arms []string
	for _, arm := range plan.Manifest.Arms {
		arms = append(arms, arm.Variant+" "+arm.Settings.ID)
	}
	require.Equal(t, []string{"terse reference", "terse faulty", "baseline reference", "baseline faulty"}, arms)
	require.Equal(t, 24, plan.Manifest.Planned())
	require.NotEmpty(t, plan.Packed)
}

func TestAPlanSaysWhatItLeftOutAndHowItDiffers(t *testing.T) {
	whole, err := newPlan(t, producer.Request{Selection: config.Selection{Models: reference}})
	require.NoError(t, err)
	again, err := newPlan(t, producer.Request{Selection: config.Selection{Models: reference}})
	require.NoError(t, err)
	require.Empty(t, producer.Differences(whole.Manifest, again.Manifest))
	smoke, err := newPlan(t, producer.Request{Selection: config.Selection{Models: reference, Tags: []string{"smoke"}}})
	require.NoError(t, err)
	require.Equal(t, []string{"b"}, smoke.Manifest.CriticalLeftOut)
	require.Contains(t, producer.Differences(whole.Manifest, smoke.Manifest), "cases")
}

func TestWhatCannotWorkIsRefusedBeforeItStarts(t *testing.T) {
	for want, request := range map[string]producer.Request{
		"no model chosen":            {},
		"no case has the surface":    {Selection: config.Selection{Models: reference, Surfaces: []string{"cli"}}},
		"verbose":                    {Selection: config.Selection{Models: reference, Variants: []string{"verbose"}}},
		"more than 5000000 attempts": {Selection: config.Selection{Models: reference, Repeat: 3_000_000}},
		"is scripted":                {Selection: config.Selection{Models: reference}, Official: true},
		"has no price":               {Selection: config.Selection{Models: []string{"openai/unheard-of"}}, BudgetUSD: 1},
	} {
		_, err := newPlan(t, request)
		require.ErrorContains(t, err, want)
	}
}

func TestADryRunRefusesAConversationOverTheLimitOnTurns(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"ai-evals.yaml": {Data: []byte("limits: {turns: 1}")},
		"cases/a.yaml":  {Data: []byte("{id: a, user_prompt: Hi, artifact_checks: [{contains: x}], follow_ups: [{user_prompt: More}]}")},
	}))
	opened, err := project.Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	_, err = producer.New(t.Context(), opened, producer.Request{Selection: config.Selection{Models: reference}, DryRun: true})
	require.ErrorContains(t, err, "the case a has 2 turns")
}
