package expression_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/windmill"
	"aievals/internal/windmill/expression"
)

// FuzzCheck holds that no step is named which the text does not spell, since a step that is not there fails grounding.
func FuzzCheck(f *testing.F) {
	for _, seed := range []string{"results.a.b[0]", "`${results?.a} ${variable('f/a/b')}`", "const x = results['b'];\nx /* results.c */", "flow_input.2fa", "(results => results.x)(1)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		mentions, err := expression.Check(windmill.PlaceInput, text, "a")
		if err != nil {
			require.Empty(t, mentions.Steps)
		}
		// An escape can spell a name in other letters.
		if !strings.Contains(text, `\`) {
			for _, step := range mentions.Steps {
				require.Contains(t, strings.ToValidUTF8(text, "\ufffd"), step)
			}
		}
	})
}
