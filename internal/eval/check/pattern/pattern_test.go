package pattern_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/eval/check/pattern"
)

func TestPatternsWorkAsMeant(t *testing.T) {
	for _, test := range []struct{ pattern, matches, misses string }{
		{`\bcafé\b`, "Un café noir.", "Deux cafés."},
		{`\bcaf\b`, "a caf", "Un café"},
		{`(?i)\b(été|hiver)\b`, "L'ÉTÉ.", "répété"},
		{`\bда\b`, "Ну да.", "правда"},
		{`\byes\b`, "答案是yes。", "eyes"},
		{`\b北京\b`, "在北京住", "南京"},
		{`é\B`, "cafés", "café "},
		{`^\w+$`, "Zürich", "a b"},
		{`^[\w-.]+$`, "São-Paulo", "a b"},
		{`\W`, "a b", "é"},
		{`^[^\W\d_]+$`, "Köln", "K_1"},
		{`30\sdays`, "30\u202fdays", "30days"},
		{`^\S+$`, "one", "one\u00a0two"},
		{`a[\s\S]b`, "a\nb", "ab"},
		{`\\w\Q\w\E`, `\w\w`, `\wa`},
		{`/sorry/i`, "Sorry, no.", "Fine."},
		{`/I can't re-do/i`, "I\u00a0can’t re\u2011do it", "I cant re-do"},
		{`can't`, "can't", "can’t"},
		{`(?i)^[^—]+$`, "a-b", "a—b"},
		{`/sorry/`, "so sorry", "Sorry"},
		{`/^a.b$/gms`, "x\na\nb", "ab"},
		{`/and\/or/`, "and/or", "and"},
		{`/usr/bin/`, "/usr/bin/env", "usr/bin"},
		{`/etc/`, "cat /etc/hosts", "fetch"},
		{`/static/img`, "/static/img", "static"},
		{`/*/`, "a/b", "ab"},
		{`r'\d+'`, "12", "r''"},
		{`costs $5`, "It costs $5.", "It costs 5."},
		{`$(\d+)`, "$12", "12"},
		{`x^2`, "x^2", "x2"},
		{`^a{,2}$`, "aa", "aaa"},
		{`^a{1, 2}$`, "aa", "aaa"},
		{`[:digit:]`, "4", "dig"},
		{`\d*`, "a1", "a\n\nb"},
		{`yes|no|`, "so no", "maybe"},
		{`^(sorry)?`, "sorry", "fine"},
		{`^\s*$`, "", "a"},
		{`(?m)^$`, "a\n\nb", "a\nb"},
		{`^(a+)+$`, "aa", strings.Repeat("a", 10_000) + "é"},
	} {
		p, err := pattern.Parse(test.pattern)
		require.NoError(t, err, test.pattern)
		require.NotNil(t, p.Find(test.matches), test.pattern)
		require.Nil(t, p.Find(test.misses), test.pattern)
		require.Equal(t, test.pattern, p.String())
	}
}

func TestFindAgreesWithRegexpInASCII(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "ab", "(b)a", "b+", "a*?", "(a|ab)", "(b|)", ".", "(?s:.)", `\b`, `\B`, `\w`, `\W?`, `[^\s]`, "(?i:A)", "(?m:^)", "(?m:$)", "a{2,3}", "(a*)*"})
	pieces := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(piece, 0, 3).Draw(t, "pieces"), "") })
	rapid.Check(t, func(t *rapid.T) {
		source := pieces.Draw(t, "before") + "[ab ]" + pieces.Draw(t, "after")
		text := rapid.StringMatching(`[abA \n]{0,12}`).Draw(t, "text")
		p, err := pattern.Parse(source)
		require.NoError(t, err)
		require.Equal(t, regexp.MustCompile(source).FindStringIndex(text), p.Find(text))
	})
}

func TestIsClass(t *testing.T) {
	for _, class := range []string{"[0-9]", "[^a-z]", "[A-Za-z0-9_]", "[0-9,.]", `[a-f\d]`, "[а-я]", "[.!?]", "[$€]", "[aeiou]", "[ABCD]", "[äöü]", "[a-zäöüß]", "[yYnN]"} {
		require.True(t, pattern.IsClass(class), class)
	}
	for _, list := range []string{"[sorry]", "[e-mail]", "[a,b]", `[\d+]`, `[^\d+-\d+$]`, "[10-12]", "[555-1234]", "[9-5]", "[—,–]", "[]", "[été]", "[да]", "[No]"} {
		require.False(t, pattern.IsClass(list), list)
	}
}
