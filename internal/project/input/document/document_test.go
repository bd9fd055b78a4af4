package document_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/project/input/document"
)

func TestParseKeepsOrderDigitsAndLines(t *testing.T) {
	for _, text := range []string{
		"{\"z\": 12345678901234567890,\n \"a\": [1.50, \"<é>\", null, true]}",
		"\ufeffz: 12345678901234567890\r\na: [1.50, <é>, ~, True]\r\n",
	} {
		value, err := document.Parse([]byte(text))
		require.NoError(t, err)
		require.Equal(t, `{"z":12345678901234567890,"a":[1.50,"<é>",null,true]}`, string(value.JSON()))
		require.Equal(t, 2, value.Get("a").Line())
	}
}

func TestCommentsAreComments(t *testing.T) {
	for _, text := range []string{
		"{\n// a comment\n\"a\": 1, \"b\": \"http://x/*y*/\"}",
		"// it's \"the\" flow: {\n{\"b\": \"http://x/*y*/\",\n\"a\": 1// one\n}\n// done",
		"/* two\nlines */ {/* a: 2, */\n\t\"a\":/**/1, \"b\": \"http://x/*y*/\", // last\n}",
		"\ufeff{ // note: this\r\n  b: 'http://x/*y*/', # it's YAML's\r\n  a: 1 /* it's one */ }",
		"{b: http://x/*y*/,\n // c\n a: 1}",
	} {
		value, err := document.Parse([]byte(text))
		require.NoError(t, err, text)
		require.JSONEq(t, `{"a": 1, "b": "http://x/*y*/"}`, string(value.JSON()), text)
		require.Equal(t, 3, value.Get("a").Line(), text)
	}
	value, err := document.Parse([]byte("code: |\n  // kept\nexpr: a // b\n"))
	require.NoError(t, err)
	require.JSONEq(t, `{"code": "// kept\n", "expr": "a // b"}`, string(value.JSON()))
}

func TestYAMLIsVersion12(t *testing.T) {
	value, err := document.Parse([]byte(`[yes, 2024-01-05, 1_000, 010, 0x1f, +.5, "1", !!str 2, !inline a.ts, &x {1: 2}, *x]`))
	require.NoError(t, err)
	require.Equal(t, `["yes","2024-01-05","1_000",10,31,0.5,"1","2","!inline a.ts",{"1":2},{"1":2}]`, string(value.JSON()))
}

func TestParseRefusesWithALine(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for text, want := range map[string]string{
		"a: 1\na: 2":                    `line 2: the key "a" appears twice`,
		"{\"a\": 1,\n\"content\": `x`}": "line 2: not valid JSON: invalid character '`'",
		"a: 1\nb: c: d":                 "line 2: not valid YAML",
		"a: 1\n---\nb: 2":               "line 3: expected one document",
		"a: &x [*x]":                    "inside the value that it stands for",
		bomb:                            "aliases expand to more than the limit",
		"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 16) + "]": "larger than 16 MiB",
		"a: {\n  // why\n  b: 1}":    "a comment in YAML starts with #",
		strings.Repeat("[", 100_000): "not valid YAML",
	} {
		_, err := document.Parse([]byte(text))
		require.ErrorContains(t, err, want)
	}
	_, err := document.ParseJSON([]byte("{\n\"a\": 1,\n}"))
	require.ErrorContains(t, err, "line 3: not valid JSON")
	_, err = document.ParseJSON(nil)
	require.Error(t, err)
}

func values(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.Float64().AsAny(), rapid.Int64().AsAny(), rapid.String().AsAny(),
		rapid.StringMatching(`[ \n\ta:#"\\01.-]*`).AsAny(),
	}
	if depth > 0 {
		choices = append(choices, rapid.SliceOf(values(depth-1)).AsAny(), rapid.MapOf(rapid.String(), values(depth-1)).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestLongLinesAreNotFolded(t *testing.T) {
	text := "list:\n  - summary:" + strings.Repeat(" word", 50) + "\n"
	value, err := document.Parse([]byte(text))
	require.NoError(t, err)
	require.Equal(t, text, string(value.YAML()))
}

func TestValuesSurviveJSONAndYAML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data, err := json.MarshalIndent(values(2).Draw(t, "value"), "", "\t")
		require.NoError(t, err)
		value, err := document.ParseJSON(data)
		require.NoError(t, err)
		require.JSONEq(t, string(data), string(value.JSON()))
		back, err := document.Parse(value.YAML())
		require.NoError(t, err)
		require.Equal(t, value.JSON(), back.JSON())
	})
}
