package check_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLooseChecksTakeTypographicFormsForAKeyboards(t *testing.T) {
	for typed, printed := range map[string]string{
		"I can't": "I can’t", "don't": "DONʼT", "it's": "it´s", `say "no"`: "say “no”", `"ja"`: "„ja“", `5'11"`: "5′11″",
		"30 days": "30\u202fdays", "10 km": "10\u00a0km", "a b": "a\u3000b", "e-mail": "e\u2011mail", "3-5": "3–5", "-4": "−4", "so-no": "so—no",
		"wait...": "wait…", "refund": "re\u00adfund", "sorry": "sor\u200bry", "office": "oﬃce", "abc1": "ＡＢＣ１", "café": "CAFE\u0301",
		"1 1/2": "1½", "10^2": "10²", "m2": "m²", "istanbul": "İstanbul", "✔ ok": "✔\ufe0f ok",
	} {
		for _, pair := range [][2]string{{typed, printed}, {printed, typed}} {
			for kind, passes := range map[string]bool{"icontains": true, "mentions": true, "not_icontains": false, "not_mentions": false, "contains": false} {
				assert.Equal(t, passes, checkReply(t, fmt.Sprintf("%s: %q", kind, pair[0]), "Well, "+pair[1]+" then.").Passed, "%s %q", kind, pair)
			}
		}
	}
	require.False(t, checkReply(t, "icontains: 102", "10²").Passed)
	require.False(t, checkReply(t, "icontains: cafe", "café").Passed)
}

func TestATypographicSignByItselfIsMeant(t *testing.T) {
	for _, sign := range []string{"—", "’", "…", "\u200b"} {
		for _, kind := range []string{"not_icontains", "not_mentions"} {
			text := fmt.Sprintf("%s: %q", kind, sign)
			require.True(t, checkReply(t, text, "It's well-known...").Passed, text)
			require.False(t, checkReply(t, text, "a"+sign+"b").Passed, text)
		}
	}
}

func TestPatternsFire(t *testing.T) {
	for text, reply := range map[string]string{"/sorry/i": "Sorry, no.", "[0-9]": "4711", "[A-Z, a-z]": "x", "[sorry, no]": "sorry", "['0-9']": "0-9", `'\bcafé\b'`: "Un cafe\u0301 noir."} {
		require.False(t, checkReply(t, "not_regex: "+text, reply).Passed, text)
		require.True(t, checkReply(t, "regex: "+text, reply).Passed, text)
		require.True(t, checkReply(t, "not_regex: "+text, "?").Passed, text)
	}
	require.True(t, checkReply(t, "not_regex: ['0-9']", "4711").Passed)
}
