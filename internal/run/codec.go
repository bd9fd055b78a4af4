package run

import (
	"bytes"
	"fmt"

	fastjson "github.com/segmentio/encoding/json"
)

// What is written and read for every attempt goes through a library that takes a third of encoding/json's time, and
// gives the same values. All else, and every error message, comes from encoding/json.

// Line is a type that is queued or logged for every attempt.
type Line interface {
	*Event | *Job | *Attempt | *Call | *Generation
}

// AppendJSON adds a value to data as JSON on one line, without escapes for HTML.
func AppendJSON[L Line](data []byte, value L) ([]byte, error) {
	return fastjson.Append(data, value, fastjson.SortMapKeys)
}

// ownStart is how this release begins each line and message.
var ownStart = fmt.Appendf(nil, `{"format":%d,`, Format)

// decodeOwnLine reports whether data is a Line as this release writes it, and is now in value.
func decodeOwnLine(data []byte, value any) bool {
	switch value.(type) {
	case *Event, *Relayed, *Job, *Attempt, *Call, *Generation:
		return bytes.HasPrefix(data, ownStart) && fastjson.Unmarshal(data, value) == nil
	default:
		return false
	}
}
