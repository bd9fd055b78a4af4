package expression_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/windmill"
	"aievals/internal/windmill/expression"
)

func TestRewriteIsTextual(t *testing.T) {
	for source, want := range map[string]string{
		`results.a.b + results?.c`:           `(await results.a).b + (await results?.c)`,
		`results["a"].b + results["c"]`:      `(await results["a"]).b + (await results["c"])`,
		`results['a'] + results[name]`:       `results['a'] + results[name]`,
		`"see results.csv"`:                  `"see (await results.csv)"`,
		`obj.results.x`:                      `obj.(await results.x)`,
		`resource(variable(f("p")) + "é").x`: `(await resource((await variable(f("p"))) + "é")).x`,
		`a) + variable(`:                     `a) + (await variable()`,
		`variable(a + variable(b))`:          `(await variable(a + )(await variable(b)))`,
	} {
		require.Equal(t, want, expression.Rewrite(source))
	}
}

func TestImpliesReturn(t *testing.T) {
	for source, want := range map[string]bool{
		`1 + 1`: true, `1 + 1;`: false, `"a;b" + 'c\';' + ` + "`;`": true, `await variable("p")`: false,
		`variable("p")`: true, `if (a) return 1`: false, `letter`: true, `return 1`: false, `for_each`: true,
	} {
		require.Equal(t, want, expression.ImpliesReturn(source), source)
	}
}

func TestBarePath(t *testing.T) {
	path, ok := expression.BarePath("1 +\nresults.a[2].b.c\n+ 3")
	require.True(t, ok)
	require.Equal(t, expression.Path{Step: "a", Keys: []string{"2", "b", "c"}}, path)
	for _, source := range []string{"results.a.length", "results.a.b[0]", "results.a + 1", "1 +\n results.a", `results["a"]`} {
		_, ok := expression.BarePath(source)
		require.False(t, ok, source)
	}
}

func TestCheckFindsWhatIsNamed(t *testing.T) {
	for text, want := range map[string][]string{
		"results.a.x": {"a"},
		"`${results.a} results.b` + results['c'] + results?.d + results[e] + results.a": {"a", "c", "d"},
		"const results = [1]; return results.length":                                    nil,
		"results.my-step": {"my-step"},
		"flow_input.2fa":  nil,
		"1 +\n//# sourceMappingURL=file:///no/such/file\n1": nil,
	} {
		mentions, err := expression.Check(windmill.PlaceInput, text, "my-step")
		require.NoError(t, err, text)
		require.Equal(t, want, mentions.Steps, text)
	}
	mentions, err := expression.Check(windmill.PlaceSkipIf, `variable("f/a/v") + resource('f/a/r').x + variable(name)`)
	require.NoError(t, err)
	require.Equal(t, []windmill.Reference{{Kind: windmill.EntryVariable, Path: "f/a/v"}, {Kind: windmill.EntryResource, Path: "f/a/r"}}, mentions.References)
}

func TestCheckExplainsWhatDoesNotParse(t *testing.T) {
	for _, c := range []struct {
		place      windmill.Place
		text, want string
	}{
		{windmill.PlaceInput, "[1].map(x => x + results.a)", "rewrites it as [1].map(x => x + (await results.a))"},
		{windmill.PlaceInput, "[1].map(function (x) { return variable(x) })", "SyntaxError"},
		{windmill.PlaceInput, "previous_result.results.x", "rewrites it"},
		{windmill.PlaceBranch, "result > 1;", "without a semicolon"},
		{windmill.PlaceBranch, "result.some(x => { return x; })", "without a semicolon"},
		{windmill.PlaceInput, "1 +", "SyntaxError"},
		{windmill.PlaceInput, strings.Repeat("(", 1_000_000), ""},
	} {
		_, err := expression.Check(c.place, c.text)
		require.ErrorContains(t, err, c.want, c.text)
	}
}
