package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestUpdate(t *testing.T) {
	const source = `{
		"sample_spec": {"mode": "one of: chat", "input_cost_per_token": "text"},
		"gpt-9": {"litellm_provider": "openai", "mode": "chat", "input_cost_per_token": 2e-6, "output_cost_per_token": 1e-5, "max_output_tokens": 64000,
			"cache_read_input_token_cost": 1e-7, "input_cost_per_token_above_272k_tokens": 4e-6, "output_cost_per_token_above_272k_tokens": 1.5e-5,
			"cache_read_input_token_cost_above_272k_tokens": 2e-7, "input_cost_per_token_above_100k_tokens_batches": 1e-6},
		"gpt-9-latest": {"litellm_provider": "openai", "mode": "chat", "input_cost_per_token": 1e-6, "output_cost_per_token": 1e-6},
		"gpt-1": {"litellm_provider": "openai", "mode": "chat", "input_cost_per_token": 1e-6, "output_cost_per_token": 1e-6, "deprecation_date": "2026-01-01"},
		"gemini/gemini-9": {"litellm_provider": "gemini", "mode": "chat", "input_cost_per_token": 0, "output_cost_per_token": 0}}`
	var table strings.Builder
	require.NoError(t, update(strings.NewReader(source), &table, "1.2.3", "2026-01-02"))
	require.JSONEq(t, `{"date": "2026-01-02", "source": "model_prices_and_context_window.json of LiteLLM 1.2.3 (MIT)", "unit": "USD per million tokens",
		"models": {"openai/gpt-9": {"input": 2, "cache_read": 0.1, "cache_write": 2, "output": 10, "max_output_tokens": 64000,
			"tiers": [{"above_tokens": 272000, "input": 4, "cache_read": 0.2, "cache_write": 4, "output": 15}]}}}`, table.String())
}
