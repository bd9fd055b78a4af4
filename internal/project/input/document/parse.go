package document

import (
	"bytes"
	"encoding/json"
	"regexp"

	lru "github.com/hashicorp/golang-lru/v2"

	"aievals/internal/project/input"
)

// A value takes about ten times the memory of its text.
const recentMax, recentBytesMax = 64, 32 << 10

// recent holds the values of the latest YAML texts. The surface, the linter and every execution each load an attempt's
// flows and workspace for themselves, and YAML is slow to read.
var recent, _ = lru.New[string, *Value](recentMax)

var (
	startsWithBracket = regexp.MustCompile(`^(\s|(//|#).*\n|/\*(?s:.*?)\*/)*[{[]`)
	// Strings, addresses and YAML's own comments are matched only to be passed over.
	commentOrText = regexp.MustCompile(`"(\\.|[^"\\])*"|\B'(\\.|[^'\\])*'|\w://[^\s,]*|(^|\s)#.*|//.*|/\*(?s:.*?)\*/`)
)

// WithoutComments takes // and /* */ out of what is written like JSON, and keeps its lines. YAML would make a comment
// part of the next key or the last value.
func WithoutComments(data []byte) []byte {
	if !startsWithBracket.Match(data) || json.Valid(data) {
		return data
	}
	return commentOrText.ReplaceAllFunc(data, func(found []byte) []byte {
		if found[0] != '/' {
			return found
		}
		return append([]byte(" "), bytes.Repeat([]byte("\n"), bytes.Count(found, []byte("\n")))...)
	})
}

// Parse reads JSON, with or without comments, or else YAML 1.2 as the wmill CLI does: dates and words like "yes" are strings, and the tag in
// `!inline file` gives the string "!inline file". Its error is a *SyntaxError.
func Parse(data []byte) (*Value, error) {
	if data = WithoutComments(input.UTF8(data)); json.Valid(data) {
		return ParseJSON(data)
	}
	if len(data) > recentBytesMax {
		return parseYAML(data)
	}
	text := string(data)
	if value, known := recent.Get(text); known {
		return value, nil
	}
	value, err := parseYAML(data)
	if err == nil {
		recent.Add(text, value)
	}
	return value, err
}

// convert gives a tree its types. What a scalar means is up to the format.
func convert(n *input.Node, scalarOf func(*input.Node) *Value) (value *Value) {
	switch {
	case n == nil:
		return nil
	case n.Kind == input.KindList:
		items := make([]*Value, len(n.Items))
		for i, item := range n.Items {
			items[i] = convert(item, scalarOf)
		}
		value = NewArray(items...)
	case n.Kind == input.KindMap:
		fields := make([]Field, len(n.Entries))
		for i, entry := range n.Entries {
			fields[i] = Field{entry.Key, convert(entry.Value, scalarOf)}
		}
		value = NewObject(fields...)
	default:
		value = scalarOf(n)
	}
	value.line = n.Line
	return value
}
