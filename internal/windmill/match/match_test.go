package match_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/windmill/match"
)

func paths(t *testing.T, texts ...string) []match.Path {
	var parsed []match.Path
	for _, text := range texts {
		path, err := match.ParsePath(text)
		require.NoError(t, err)
		parsed = append(parsed, path)
	}
	return parsed
}

func TestDiff(t *testing.T) {
	type options = match.Options
	anyOrder := []match.Path{match.Everywhere}
	for _, c := range []struct {
		want, got string
		options   options
		diff      string
	}{
		{`{"a":1,"b":[1.0,1e2,-0]}`, `{"b":[1,100,0],"a":1}`, options{}, ""},
		{`9007199254740993`, `9007199254740992`, options{}, "r: expected 9007199254740993, got 9007199254740992"},
		{`1`, `1e999999999`, options{}, "r: expected 1, got 1e999999999"},
		{`1`, `1 2`, options{}, "r: expected 1, got 1 2, which is not JSON"},
		{`6`, `"6"`, options{Tolerance: "1"}, `r: expected 6, got "6"`},
		{`1`, `1.1`, options{Tolerance: "0.1"}, ""},
		{`1`, `0.8999`, options{Tolerance: "0.1"}, "r: expected 1, got 0.8999"},
		{`{"a":null,"b c":[1,2]}`, `{"b c":[1],"d":"<"}`, options{}, "r.a: missing, expected null\nr[\"b c\"][1]: missing, expected 2\nr.d: not expected, got \"<\""},
		{`[{"a":1}]`, `[{"a":1,"b":2}]`, options{Subset: true}, ""},
		{`[1]`, `[1,2]`, options{Subset: true}, "r[1]: not expected, got 2"},
		{`[1,3]`, `[1,2,3]`, options{ExtraItems: true}, ""},
		{`[3,1]`, `[1,2,3]`, options{ExtraItems: true}, "r: lacks the item 1"},
		{`[1,1,2]`, `[2,1,2]`, options{AnyOrder: anyOrder}, "r: lacks the item 1\nr[2]: not expected, got 2"},
		{`[{},{"a":1}]`, `[{"a":1},{"b":1}]`, options{AnyOrder: anyOrder, Subset: true}, ""},
		{`[[1,2],[3]]`, `[[3],[1,2]]`, options{AnyOrder: paths(t, "$")}, ""},
		{`[[1,2]]`, `[[2,1]]`, options{AnyOrder: paths(t, "$")}, "r: lacks the item [1,2]\nr[0]: not expected, got [2,1]"},
		{`{"l":[{"id":1,"n":1},{"n":2}]}`, `{"l":[{"n":1},{"id":9,"n":3}]}`, options{Ignore: paths(t, "l[*].id")}, "r.l[1].n: expected 2, got 3"},
		{`{"x":{}}`, `{"at":1,"x":{"at":2},"a.b":3}`, options{Ignore: paths(t, "**.at", `["a.b"]`)}, ""},
	} {
		require.Equal(t, c.diff, match.Diff("r", []byte(c.want), []byte(c.got), c.options), "%s and %s", c.want, c.got)
	}
}

func TestEmptyValuesMatchOnlyThemselves(t *testing.T) {
	values := []string{`0`, `false`, `""`, `null`, `[]`, `{}`}
	for _, want := range values {
		for _, got := range values {
			diff := match.Diff("r", []byte(want), []byte(got), match.Options{Subset: true, ExtraItems: true, Tolerance: "1"})
			require.Equal(t, want == got, diff == "", "%s and %s", want, got)
		}
	}
}

func TestALongDiffIsCutShort(t *testing.T) {
	got, err := json.Marshal(strings.Split(strings.Repeat(strings.Repeat("é", 1000)+",", 29), ","))
	require.NoError(t, err)
	diff := match.Diff("r", []byte(`[]`), got, match.Options{})
	require.Less(t, len(diff), 5000)
	require.True(t, strings.HasSuffix(diff, "…\nand 20 more"), diff)
}

func TestAnyShuffleMatchesInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.IntRange(0, 5)).Draw(t, "items")
		want, _ := json.Marshal(append([]int{}, items...))
		got, _ := json.Marshal(append([]int{}, rapid.Permutation(items).Draw(t, "shuffled")...))
		require.Empty(t, match.Diff("r", want, got, match.Options{AnyOrder: []match.Path{match.Everywhere}, Tolerance: "1"}))
	})
}

func TestMalformedPathsAreRefused(t *testing.T) {
	for _, text := range []string{"", "a..b", "a[", "a[x]", "a."} {
		_, err := match.ParsePath(text)
		require.Error(t, err, text)
	}
}
