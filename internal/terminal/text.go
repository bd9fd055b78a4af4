// Package terminal lays out text for people: tables, figures, and model text made safe to print.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
)

// Safe spells out the control characters that could move the cursor, recolour or reorder a terminal's text.
// Line breaks and tabs stay. Everything that a model, a provider or a case wrote goes through it.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\t':
			safe.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&safe, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Line is Safe on one line of at most width characters.
func Line(text string, width int) string {
	runes := []rune(Safe(strings.Join(strings.Fields(text), " ")))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}

// Indent is Safe with prefix before every line.
func Indent(text, prefix string) string {
	return prefix + strings.ReplaceAll(Safe(strings.TrimRight(text, "\r\n")), "\n", "\n"+prefix)
}
