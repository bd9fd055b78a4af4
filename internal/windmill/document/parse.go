package document

import (
	"bytes"
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A value takes about ten times the memory of its text.
const recentMax, recentBytesMax = 64, 32 << 10

// recent holds the values of the latest YAML texts. The surface, the linter and every execution each load an attempt's
// flows and workspace for themselves, and YAML is slow to read.
var recent, _ = lru.New[string, *Value](recentMax)

// Parse reads JSON, or else YAML 1.2 as the wmill CLI does: dates and words like "yes" are strings, and the tag in
// `!inline file` gives the string "!inline file". Its error is a *SyntaxError.
func Parse(data []byte) (*Value, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if json.Valid(data) {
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
