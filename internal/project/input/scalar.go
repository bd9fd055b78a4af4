package input

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Text returns a scalar as it was spelled: 007, 1.10 and no stay just that. Null is empty.
func (v Value) Text() string {
	return v.text(true)
}

func (v Value) text(isProse bool) string {
	if !v.Given() {
		return ""
	}
	v.refuseCutOff(isProse)
	return v.scalar()
}

// Literal is Text for an expected value, where YAML's null and ~ are words like any other. It leaves out the line break
// with which YAML ends | and >: nobody means that as a part of what is looked for.
func (v Value) Literal() string {
	v.refuseCutOffValue()
	text := v.scalar()
	if text != "" && v.node.isBlock {
		return strings.TrimSuffix(text, "\n")
	}
	return text
}

func (v Value) scalar() string {
	if !v.isScalar() || v.node.Kind == KindNull && v.node.Text == "" {
		what := "text"
		if v.Given() {
			what = `text (quote it if it holds ": " or starts with [ or {)`
		}
		v.Expected(what)
		return ""
	}
	return v.node.Text
}

// Word is Text without the space around it.
func (v Value) Word() string {
	return strings.TrimSpace(v.text(false))
}

// Words reads one word or a list of them. None may be blank.
func (v Value) Words() []string {
	var words []string
	for _, item := range v.List() {
		if word := item.Required("text").Word(); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// OneOf returns the choice that the value names, in any letter case. It is empty if the value is not given.
func OneOf[T ~string](v Value, choices ...T) T {
	word := v.Word()
	if word == "" {
		return ""
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		if names[i] = string(choice); strings.EqualFold(word, names[i]) {
			return choice
		}
	}
	v.Failf("unknown value %s; %s", Quote(word), Suggest(word, names))
	return ""
}

// After the English words come those that Excel and LibreOffice save for a truth value in other languages.
var (
	trueWords  = []string{"true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
	falseWords = []string{"false", "no", "n", "off", "0", "falsch", "faux", "falso", "onwaar"}
)

// Bool reads one of trueWords or falseWords, in any letter case.
func (v Value) Bool() bool {
	if !v.Given() {
		return false
	}
	word := strings.ToLower(strings.TrimSpace(v.node.Text))
	if slices.Contains(trueWords, word) {
		return true
	}
	if !slices.Contains(falseWords, word) {
		v.Expected("true or false")
	}
	return false
}

// Int reads a whole number from low to high.
func (v Value) Int(low, high int) int {
	return int(v.number(fmt.Sprintf("a whole number from %d to %d", low, high), func(n float64) bool {
		return n == math.Trunc(n) && n >= float64(low) && n <= float64(high)
	}))
}

// Float reads a number from low to high.
func (v Value) Float(low, high float64) float64 {
	what := "a number from " + strconv.FormatFloat(low, 'f', -1, 64) + " to " + strconv.FormatFloat(high, 'f', -1, 64)
	return v.number(what, func(n float64) bool { return n >= low && n <= high })
}

func (v Value) number(what string, legal func(float64) bool) float64 {
	if !v.Given() {
		return 0
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(v.node.Text), 64)
	if err != nil || !legal(number) {
		v.Expected(what)
		return 0
	}
	return number
}

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	// yamlNumber matches what some YAML readers take for a number and others for text.
	yamlNumber = regexp.MustCompile(`^[-+]?(([0-9][0-9_]*\.?[0-9_]*|\.[0-9]+)([eE][-+]?[0-9]+)?|0x[0-9a-fA-F]+|0o[0-7]+|\.(?i:inf|nan))$`)
)

// JSON returns the value as nil, bool, json.Number, string, []any or map[string]any. Numbers keep every digit. Only
// true and false are truth values, so no is text. A spelling such as 007, which may be meant either way, is refused.
// Use Present to tell null from absent.
func (v Value) JSON() any {
	switch {
	case v.Present() && v.node.isBlank:
		return ""
	case !v.Given():
		if v.Present() && v.node.Text == "" {
			v.refuseCutOffValue()
		}
		return nil
	case v.IsMap():
		object := make(map[string]any, len(v.node.Entries))
		for _, entry := range v.node.Entries {
			object[entry.Key] = v.child(entry).JSON()
		}
		return object
	case v.IsList():
		array := make([]any, len(v.node.Items))
		for i, item := range v.List() {
			array[i] = item.JSON()
		}
		return array
	}
	text := v.node.Text
	switch {
	case v.node.Kind != KindBare:
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return strings.EqualFold(text, "true")
	case jsonNumber.MatchString(text):
		return json.Number(text)
	case yamlNumber.MatchString(text):
		v.Failf("%s may be text or a number: put it in quotes, or write it as JSON writes numbers", text)
	}
	v.refuseCutOffValue()
	return text
}

// RawJSON is JSON encoded, with keys in order, so that equal values give equal bytes. It is nil if the value is absent.
func (v Value) RawJSON() json.RawMessage {
	if !v.Present() {
		return nil
	}
	data, err := json.Marshal(v.JSON())
	if err != nil {
		v.Failf("%v", err)
	}
	return data
}
