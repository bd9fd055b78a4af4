package script_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGoIsCalledAsWindmillCallsIt(t *testing.T) {
	t.Parallel()
	const wrongType = "in argument to main"
	for name, c := range map[string]struct{ source, args, want, fails string }{
		"numbers":                {source: "package inner\nfunc main(a, b int64, c float64, d float32, e uint8, f bool) (any, error) { return []any{a, b, c, d, e, f}, nil }", args: `{"a": 9007199254740, "c": 2, "d": 1.5, "e": 255, "f": null}`, want: `[9007199254740, 0, 2, 1.5, 255, false]`},
		"fraction-for-int":       {source: "package inner\nfunc main(a int64) (any, error) { return a, nil }", args: `{"a": 1.5}`, fails: "cannot unmarshal"},
		"named-types":            {source: "package inner\nimport \"time\"\ntype Row struct {\n\tAt *time.Time `json:\"at,omitempty\"`\n\tN  int\n}\ntype Counts map[string]int\ntype Day = time.Time\ntype Maybe *int\nfunc main(a Row, b []Row, c Counts, d Day, e Maybe) (any, error) { return []any{a, b, c, d.Year(), e}, nil }", args: `{"a": {"at": "2024-02-03T00:00:00Z"}, "b": [{"n": 1}], "c": {"x": 2}, "d": "2024-02-03T00:00:00Z"}`, want: `[{"at": "2024-02-03T00:00:00Z", "N": 0}, [{"N": 1}], {"x": 2}, 2024, null]`},
		"untyped-and-lists":      {source: "package inner\nfunc main(a any, b interface{}, c map[string]any, d []map[string]interface{}, e [][]int, f []byte) (any, error) { return []any{a, b, c, d, e, string(f)}, nil }", args: `{"a": 1, "b": "x", "c": {"k": 1}, "d": [{"k": 2}], "e": [[3]], "f": "aGk="}`, want: `[1, "x", {"k": 1}, [{"k": 2}], [[3]], "hi"]`},
		"struct-tagged":          {source: "package inner\nfunc main(a struct {\n\tN int `json:\"n\"`\n}) (any, error) { return a.N, nil }", args: `{"a": {"n": 1}}`, want: `1`},
		"struct-untagged":        {source: "package inner\nfunc main(a struct{ N int }) (any, error) { return a.N, nil }", args: `{"a": {"N": 1}}`, fails: wrongType},
		"struct-omitempty":       {source: "package inner\nfunc main(a struct {\n\tN int `json:\"n,omitempty\"`\n}) (any, error) { return a.N, nil }", args: `{"a": {"n": 1}}`, fails: wrongType},
		"package-type":           {source: "package inner\nimport \"time\"\nfunc main(a time.Time) (any, error) { return a, nil }", args: `{"a": "2024-02-03T00:00:00Z"}`, fails: wrongType},
		"pointer":                {source: "package inner\nfunc main(a *int) (any, error) { return a, nil }", args: `{"a": 1}`, fails: wrongType},
		"list-of-pointers":       {source: "package inner\nfunc main(a []*int) (any, error) { return a, nil }", args: `{"a": [1]}`, fails: wrongType},
		"typed-map":              {source: "package inner\nfunc main(a map[string]int) (any, error) { return a, nil }", args: `{"a": {"x": 1}}`, fails: wrongType},
		"list-of-typed-maps":     {source: "package inner\nfunc main(a []map[string]string) (any, error) { return a, nil }", args: `{"a": []}`, fails: wrongType},
		"array":                  {source: "package inner\nfunc main(a [2]int) (any, error) { return a, nil }", args: `{"a": [1, 2]}`, fails: wrongType},
		"generic":                {source: "package inner\ntype List[T any] []T\nfunc main(a List[int]) (any, error) { return a, nil }", args: `{"a": [1]}`, fails: wrongType},
		"variadic":               {source: "package inner\nfunc main(a ...int) (any, error) { return a, nil }", args: `{"a": [1]}`, fails: wrongType},
		"variadic-any":           {source: "package inner\nfunc main(a ...any) (any, error) { return a, nil }", args: `{"a": [1, 2]}`, want: `[[1, 2]]`},
		"underscore":             {source: "package inner\nfunc main(_id int, user_id int) (any, error) { return []int{_id, user_id}, nil }", args: `{"_id": 1, "user_id": 2}`, want: `[0, 2]`},
		"names-differ-in-case":   {source: "package inner\nfunc main(a, A int) (any, error) { return a + A, nil }", args: `{"a": 1, "A": 2}`, fails: "redeclared"},
		"unnamed":                {source: "package inner\nfunc main(int) (any, error) { return 1, nil }", args: `{}`, fails: "not enough arguments"},
		"declares-req":           {source: "package inner\ntype Req struct{ N int }\nfunc main(a Req) (any, error) { return a, nil }", args: `{"a": {}}`, fails: "redeclared"},
		"declares-run":           {source: "package inner\nfunc Run() int { return 1 }\nfunc main() (any, error) { return Run(), nil }", args: `{}`, fails: "redeclared"},
		"main-inside-a-line":     {source: `package inner; func main() (any, error) { return 1, nil }`, args: `{}`, fails: "a line that starts with"},
		"parenthesis-in-comment": {source: "package inner\nfunc main(\n\ta int, // 1) the count\n) (any, error) { return a, nil }", args: `{"a": 1}`, fails: "counts the parentheses"},
		"comment-above-package":  {source: "// Gives one.\npackage inner\nfunc main() (any, error) { return 1, nil }", args: `{}`, fails: "nothing above"},
		"func-in-block-comment":  {source: "package inner\n/* This func gives one. */\nfunc main() (any, error) { return 1, nil }", args: `{}`, fails: "looks for imports"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := call(t, inShop(t), job("go", c.source, c.args))
			if c.fails == "" {
				requireValue(t, c.want, result)
				return
			}
			require.False(t, result.Success)
			require.Contains(t, result.Error, c.fails)
		})
	}
}
