package aievals_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
)

func TestBenchIsSingleShotFlowsThatASmallModelCanTake(t *testing.T) {
	_, cases := builtIn(t, "bench")
	offer := run.Offer{Languages: []string{"bun", "python3", "bash", "deno", "go"}}
	difficulties, withSecondAnswer := map[string]int{}, 0
	for _, c := range cases {
		difficulties[c.Difficulty]++
		if len(c.Right) > 0 {
			withSecondAnswer++
		}
		require.Equal(t, []run.Surface{run.SurfaceOneshot}, c.Surfaces, c.ID)
		require.Equal(t, run.KindFlow, c.Artifact.Kind, c.ID)
		require.Empty(t, c.Rubric, c.ID)
		require.Less(t, len(oneshot.UserMessage(c.Brief(), offer)), 6000, c.ID)
	}
	require.Equal(t, map[string]int{"easy": 6, "medium": 6, "hard": 6}, difficulties)
	require.GreaterOrEqual(t, withSecondAnswer, 6)
}
