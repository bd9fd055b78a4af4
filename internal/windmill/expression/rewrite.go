// Package expression reads a flow's JavaScript as Windmill does, without running it. Windmill rewrites the text and
// not the syntax tree, so some plain JavaScript fails there or gives null; this package has the same faults on purpose.
package expression

import (
	"regexp"
	"strings"

	"aievals/internal/windmill"
)

// Source is the text that is evaluated for an expression in a place. Every other function here that takes a source
// expects this.
func Source(place windmill.Place, text string) string {
	if place.IsPredicate() {
		return "Boolean(" + text + ")"
	}
	return strings.TrimSpace(text)
}

// Path is a bare path into a step's result. It is looked up as JSON, and never throws.
type Path struct {
	Step string
	// Keys holds object keys and array indexes alike.
	Keys []string
}

var barePath = regexp.MustCompile(`(?m)^results\??\.(\w+)(?:\[(\d+)\])?((?:\.\w+)*)$`)

// BarePath finds the path that stands in for a source. One line that is such a path is enough: the others are ignored.
func BarePath(source string) (Path, bool) {
	match := barePath.FindStringSubmatch(source)
	if match == nil || strings.HasSuffix(match[3], ".length") {
		return Path{}, false
	}
	return Path{match[1], strings.FieldsFunc(match[2]+match[3], func(r rune) bool { return r == '.' })}, true
}

var (
	resultsAccess = regexp.MustCompile(`results(?:\??\.\w+|\["[^\n]*?"\])`)
	statement     = regexp.MustCompile(`^(?:return|const|let|var|if|for|while|switch|try|throw|function|class|async|await)(?:[^\w$]|$)`)
)

// Rewrite puts await around results.x, results?.x, results["x"], variable(…), resource(…) and flow_user_state(…),
// wherever that text occurs: in strings, in callbacks and at the end of longer names too.
func Rewrite(source string) string {
	for _, call := range []string{"variable(", "resource(", "flow_user_state("} {
		rests := strings.Split(source, call)
		for i := 1; i < len(rests); i++ {
			end := endOfCall(rests[i])
			rests[i] = rests[i][:end] + ")" + rests[i][end:]
		}
		source = strings.Join(rests, "(await "+call)
	}
	return resultsAccess.ReplaceAllString(source, "(await $0)")
}

// endOfCall finds the parenthesis that closes a call's arguments. The text stops at the next call of that name, so a
// call inside another ends the outer one too early.
func endOfCall(text string) int {
	open := 1
	for i, c := range text {
		switch c {
		case '(':
			open++
		case ')':
			if open--; open == 0 {
				return i
			}
		}
	}
	return len(text)
}

// ImpliesReturn reports whether a source is taken as an expression. If not, it gives null unless it returns by itself.
func ImpliesReturn(source string) bool {
	if statement.MatchString(Rewrite(source)) {
		return false
	}
	var quote byte
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == ';':
			return false
		}
	}
	return true
}

// Program is the JavaScript that runs for a source. Its value is a promise of the expression's value.
// The function closes on the source's last line, as in Windmill, so a comment there is a syntax error.
func Program(source string) string {
	body := Rewrite(source)
	if ImpliesReturn(source) {
		body = "return " + body
	}
	return "(async function () { " + body + " })()"
}
