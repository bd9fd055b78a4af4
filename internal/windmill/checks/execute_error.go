package checks

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/match"
)

func diffError(want string, result *engine.Result) string {
	if result.Success {
		return "expected an error, got the result " + match.Shorten(string(result.Value))
	}
	if value, _ := document.ParseJSON(result.Value); want == "" || mentions(value, want) {
		return ""
	}
	return fmt.Sprintf("expected an error that contains %s, got: %s", input.Quote(want), check.Shortened(cmp.Or(result.Error, string(result.Value))))
}

// mentions searches what a failure itself says. The rest could hold the text although the error says something else:
// a stack quotes code, a step's id is the model's choice, and a loop's other slots are results.
func mentions(value *document.Value, text string) bool {
	inner := value.Items()
	if slices.ContainsFunc(inner, holdsError) {
		inner = slices.DeleteFunc(slices.Clone(inner), func(item *document.Value) bool { return !holdsError(item) })
	}
	manual := value.Get("wm_failure").Kind() == document.String
	for _, field := range value.Fields() {
		if !slices.Contains([]string{"stack", "step_id", "extra"}, field.Key) && (!manual || field.Key == "error") {
			inner = append(inner, field.Value)
		}
	}
	return strings.Contains(ownWords(value.Text()), text) || slices.ContainsFunc(inner, func(item *document.Value) bool { return mentions(item, text) })
}

func holdsError(value *document.Value) bool {
	return value.Get("error").Kind() != document.Null || slices.ContainsFunc(value.Items(), holdsError)
}

var (
	quotedExpression = regexp.MustCompile("(?s)evaluation of expression `.*?`:")
	// crashReport is what a runtime prints after the error: Go's goroutines, bun's frames and version, a signal.
	crashReport = regexp.MustCompile(`(?m)^goroutine \d+ \[(?s:.*)|^\s+at .*|^Bun v\d.*|^\[signal .*`)
	// afterthought is a line that goes on from the error before it.
	afterthought = regexp.MustCompile(`(?i)^(\s|$|(usage|try|hint|valid|expected|allowed)\b)`)
)

// ownWords leaves out the code and the log that a message quotes. A process that exits has no way to give an error but
// to print it, so the last thing that it printed stays.
func ownWords(message string) string {
	head, log, _ := strings.Cut(quotedExpression.ReplaceAllString(message, "evaluation of expression:"), "last log lines:")
	lines := strings.Split(crashReport.ReplaceAllString(log, ""), "\n")
	last := len(lines) - 1
	for last > 0 && afterthought.MatchString(lines[last]) {
		last--
	}
	return head + strings.Join(lines[last:], "\n")
}
