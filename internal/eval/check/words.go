package check

import (
	"strings"

	"aievals/internal/terminal"
)

// JoinSome keeps a detail short, however many files a model wrote.
func JoinSome(items []string, separator string) string {
	return terminal.JoinSome(items, separator, 5)
}

// Shortened keeps both ends of a long message: the first names the failure, and the last of a log explains it.
func Shortened(text string) string {
	const each = 600
	runes := []rune(strings.TrimSpace(text))
	if len(runes) <= 2*each {
		return string(runes)
	}
	return string(runes[:each]) + " … " + string(runes[len(runes)-each:])
}

// When is the text if the condition holds, and else nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// ListOrNone lists a few of the items.
func ListOrNone(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	return JoinSome(items, ", ")
}
