package signature_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill/signature"
)

// FuzzParse holds that whatever a model writes is either read or called a syntax error. Any other error would be
// counted as ours, and leave the attempt unscored.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"import * as wmill from 'windmill-client'\nexport async function main(a: RT.X, b = 1, {c}: any, ...d: string[]) { return wmill.getVariable(`f/${a}`) }",
		"const f = <T,>(x?: T) => x; export { f as main }",
		"a=\"$1\"\nb=\"${2:-x y}\"\nif true; then echo $(cat <<E\nE\n); fi",
		"package inner\nimport \"fmt\"\nfunc main(a, b int, c ...[]string) (any, error) { return fmt.Sprint(a), nil }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, language := range []string{"bun", "bash", "go"} {
			script, err := signature.Parse(language, source, signature.Main)
			if err != nil {
				require.IsType(t, &document.SyntaxError{}, err, language)
			} else {
				require.NotNil(t, script, language)
			}
		}
	})
}
