// Package label says when two texts are the same label.
package label

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/check/pattern"
)

// wrapper matches markup around a whole text, and captures what is inside.
var wrapper = regexp.MustCompile("(?s)^(?:```\\w*\\n(.*)```|<\\w[^<>]*>(.*)</\\w+>|\\$(.*)\\$|\\\\[(\\[](.*)\\\\[)\\]]|\\\\[a-z]+\\{(.*)\\}|[>+] (\\pL.*))\\.?$")

// Key is the form in which labels are compared: without letter case, markup and punctuation. A sign that tells labels
// apart stays, as in C++, C#, A-, -1 and 1.5.
func Key(text string) string {
	text = strings.TrimSpace(norm.NFKC.String(cases.Fold().String(strings.Map(pattern.Keyboard, text))))
	for range 4 {
		if inside := wrapper.FindStringSubmatch(strings.Trim(text, "*_")); inside != nil {
			text = strings.TrimSpace(strings.Join(inside[1:], ""))
		}
	}
	runes := []rune(" " + strings.ReplaceAll(text, "i\u0307", "i") + " ")
	var key strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		switch before, r, after := runes[i-1], runes[i], runes[i+1]; {
		case !unicode.IsPunct(r) && r != '`', r == '%',
			r == '#' && unicode.IsLetter(before),
			r == '-' && inWord(before) && !strings.ContainsFunc(string(runes[i+1:min(i+4, len(runes))]), inWord),
			(r == '-' || r == '.') && unicode.IsDigit(after) && !unicode.IsLetter(before),
			strings.ContainsRune(",/:", r) && unicode.IsDigit(before) && unicode.IsDigit(after):
			key.WriteRune(r)
		case r != '\'' && (r != '.' || !unicode.IsLetter(before)):
			key.WriteByte(' ')
		}
	}
	if words := strings.Fields(key.String()); len(words) > 0 {
		return strings.Join(words, " ")
	}
	return text
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}
