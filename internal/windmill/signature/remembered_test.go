package signature_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/windmill/signature"
)

func TestAnAnswerIsRecalledOnlyForItsOwnSource(t *testing.T) {
	t.Parallel()
	source, answer := signature.Source{Language: "bun", Entry: "main", Content: "x"}, signature.Answer{Script: &signature.Script{Unbound: 2}}
	source.Remember(answer)
	recalled, _ := source.Recall()
	require.Equal(t, answer, recalled)
	for _, other := range []signature.Source{
		{Language: "deno", Entry: "main", Content: "x"},
		{Language: "bun", Entry: "preprocessor", Content: "x"},
		{Language: "bun", Entry: "main", Content: "y"},
		{Language: "bun", Entry: "mai", Content: "nx"},
	} {
		_, known := other.Recall()
		require.False(t, known, other)
	}
}
