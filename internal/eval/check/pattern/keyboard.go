package pattern

import (
	"strings"
	"unicode"
)

// Keyboard gives the character that is typed for a typographic quote, dash or space, and -1 for an invisible one.
func Keyboard(r rune) rune {
	switch {
	case r < unicode.MaxASCII:
		return r
	case strings.ContainsRune("‘’‚‛‹›′‵´ʹʻʼʽꞌ❛❜", r):
		return '\''
	case strings.ContainsRune("“”„‟«»″‶ʺ〝〞〟❝❞", r):
		return '"'
	case unicode.Is(unicode.Dash, r):
		return '-'
	case r == '⁄', r == '∕':
		return '/'
	case unicode.Is(unicode.Zs, r):
		return ' '
	case unicode.IsSpace(r):
		return '\n'
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}
