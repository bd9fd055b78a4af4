package prices

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
)

func TestLookupMatchesExactIDsOnly(t *testing.T) {
	require.Equal(t, &run.Price{Rates: run.Rates{Input: 3, CacheRead: 0.3, CacheWrite: 3.75, Output: 15}}, Lookup("anthropic/claude-sonnet-4-6"))
	for _, ref := range []string{"", "claude-sonnet-4-6", "anthropic/claude-sonnet-4", "anthropic/claude-sonnet-4-6-fast", "openrouter/anthropic/claude-sonnet-4-6"} {
		require.Nil(t, Lookup(ref), ref)
	}
}

func TestEveryClaudeModelHasItsMaximum(t *testing.T) {
	for ref := range table().Models {
		if id, ok := strings.CutPrefix(ref, "anthropic/"); ok {
			require.GreaterOrEqual(t, MaxOutput(id), 64_000, id)
		}
	}
	require.Zero(t, MaxOutput("claude"))
}

func TestOllamaIsFreeExceptInItsCloud(t *testing.T) {
	require.Equal(t, &run.Price{}, Lookup("ollama/qwen3:8b"))
	require.Nil(t, Lookup("ollama/gpt-oss:120b-cloud"))
	require.Nil(t, Lookup("ollama/glm-4.6:cloud"))
}

func TestLongPromptsCostMore(t *testing.T) {
	price := Lookup("openai/gpt-6.2-sol")
	require.InDelta(t, 0.544+0.01, *price.Cost(&run.Usage{Input: 272_000, Output: 1000}), 1e-12)
	require.InDelta(t, 1.088+0.0002+0.015, *price.Cost(&run.Usage{Input: 272_000, CacheRead: 1000, Output: 1000}), 1e-12)

	price.Tiers[0].Input = 0
	require.InDelta(t, 4, Lookup("openai/gpt-6.2-sol").Tiers[0].Input, 0, "a caller changed the table")
}

func TestNoListedTokenIsFree(t *testing.T) {
	_, err := time.Parse(time.DateOnly, table().Date)
	require.NoError(t, err)
	require.NotEmpty(t, table().Models)
	for ref, price := range table().Models {
		above := int64(-1)
		for _, tier := range append([]run.PriceTier{{Rates: price.Rates}}, price.Tiers...) {
			require.Greater(t, tier.AboveTokens, above, ref)
			require.Positive(t, min(tier.Input, tier.CacheRead, tier.CacheWrite, tier.Output), ref)
			above = tier.AboveTokens
		}
	}
}
