package check

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// convention is the mark that starts the decimals. The other one groups thousands.
type convention int

const (
	withPoint convention = iota
	withComma
)

var (
	// padded matches digits such as 1.200. Few would write 1.2 so.
	padded    = regexp.MustCompile(`\.\d\d0\b`)
	euroAfter = regexp.MustCompile(`\d\pZ?€`)
)

// readings gives what the last number of a text can mean. Only digits such as 1.200 and 1,200 can mean two things, and the
// reply's other numbers and its language mostly settle which. If they disagree both stand, since a model that writes
// German often keeps English numbers, and a wrong answer is seldom wrong by exactly a thousand times.
func readings(text, reply, prompt string) (values []*big.Rat, written string) {
	english, written := lastNumber(text, withPoint)
	other, otherWritten := lastNumber(text, withComma)
	if written == otherWritten {
		return []*big.Rat{english}, written
	}
	point, comma := false, false
	for _, run := range digitRun.FindAllString(reply, -1) {
		if isPoint := decimalPoint.MatchString(run); isPoint != decimalComma.MatchString(run) {
			point, comma = point || isPoint, comma || !isPoint
		}
	}
	commaLanguage := cmp.Or(leaning(reply), leaning(prompt)) > 0 || euroAfter.MatchString(reply)
	switch {
	case !commaLanguage && (point || !comma):
		return []*big.Rat{english}, written
	case commaLanguage && !point && (comma || padded.MatchString(written)):
		return []*big.Rat{other}, otherWritten
	}
	return []*big.Rat{english, other}, written
}

// Common words of English, and of languages that write a decimal comma. None is a word of the other side.
var (
	englishWords = strings.Fields("the of and are it that this what how many much answer with has have there")
	commaWords   = strings.Fields(`der das und ist sind es ein eine wie viele viel antwort beträgt ergebnis insgesamt kostet
		le les une est sont et il combien réponse donc   el los las una que qué cuánto cuántos cuántas respuesta
		di che è sono quanti quanto risposta   é são não quantos resposta uma   het een zijn hoeveel antwoord
		och är svaret og er   jest ile wynosi odpowiedź je   bir kaç cevap   yang adalah berapa   là bao`)
)

// leaning is positive for a text in a language with a decimal comma, negative for English, and 0 if nothing shows.
func leaning(text string) (lean int) {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		// A single Greek letter is a symbol.
		letters := []rune(word)
		if slices.Contains(englishWords, word) {
			lean--
		} else if slices.Contains(commaWords, word) || len(letters) > 2 && unicode.In(letters[1], unicode.Cyrillic, unicode.Greek) {
			lean++
		}
	}
	return lean
}
