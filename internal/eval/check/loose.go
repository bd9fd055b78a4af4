package check

import (
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/check/pattern"
)

// afterDigit finds what would run into the digits before it, as 1½ would become 11/2, and 10² 102.
var afterDigit = regexp.MustCompile(`\d[¼-¾⅐-⅞⁺⁻⁰¹²³⁴-⁹]`)

// keyboardForm spells a text as it would be typed: straight quotes, hyphens, plain spaces, no ligatures or wide
// letters, and nothing invisible.
func keyboardForm(text string) string {
	text = afterDigit.ReplaceAllStringFunc(text, func(pair string) string {
		if strings.ContainsRune(norm.NFKC.String(pair), '⁄') {
			return pair[:1] + " " + pair[1:]
		}
		return pair[:1] + "^" + pair[1:]
	})
	return norm.NFKC.String(strings.Map(pattern.Keyboard, text))
}

// looseFor gives the form in which the loose checks compare a text with these phrases. Typographic signs by themselves
// are looked for as they are: whoever forbids — does not forbid the hyphen.
func looseFor(phrases ...string) func(string) string {
	for _, phrase := range phrases {
		if keyboardForm(phrase) != phrase && !wordy.MatchString(phrase) || looseForm(phrase) == "" {
			return cases.Fold().String
		}
	}
	return looseForm
}

var wordy = regexp.MustCompile(`[\p{Lu}\p{Ll}\p{Lo}\pN]`)

// leftOver mends what Unicode's own forms leave: the slash of ½, and the dot that İ keeps in lower case.
var leftOver = strings.NewReplacer("⁄", "/", "i\u0307", "i")

func looseForm(text string) string {
	return norm.NFC.String(leftOver.Replace(cases.Fold().String(keyboardForm(text))))
}
