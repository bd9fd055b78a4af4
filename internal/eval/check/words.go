package check

import (
	"fmt"
	"strings"
)

// JoinSome keeps a detail short, however many files a model wrote.
func JoinSome(items []string, separator string) string {
	const most = 5
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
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
