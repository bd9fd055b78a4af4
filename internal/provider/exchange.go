package provider

import (
	"fmt"
	"io"

	"github.com/segmentio/encoding/json"
)

type object = map[string]any

// MaxReplyBytes bounds a reply's body. The longest that a model can write today is a few megabytes.
const MaxReplyBytes = 32 << 20

var errReplyTooLarge = fmt.Errorf("the reply is larger than %d MiB", MaxReplyBytes>>20)

// ReadReply reads a reply's body, and fails if it is longer than MaxReplyBytes.
func ReadReply(body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, MaxReplyBytes+1))
	if len(data) > MaxReplyBytes {
		err = errReplyTooLarge
	}
	return data, err
}

// encodeBody lays the user's extra_body over a request.
func encodeBody(request any, extra object) ([]byte, error) {
	body, err := json.Marshal(request)
	if err != nil || len(extra) == 0 {
		return body, err
	}
	merged, err := overlay(body, extra)
	if err != nil {
		return nil, err
	}
	return json.Marshal(merged)
}

// overlay applies each patch as RFC 7386 does: objects merge and null removes. A user's {reasoning: {summary: auto}}
// thus keeps the effort beside it. Values that no patch names are not decoded.
func overlay(object json.RawMessage, patches ...map[string]any) (map[string]any, error) {
	fields := map[string]json.RawMessage{} // Given none, the library would make a large one.
	if len(object) > 0 && object[0] == '{' {
		if err := json.Unmarshal(object, &fields); err != nil {
			return nil, err
		}
	}
	merged := make(map[string]any, len(fields))
	for name, value := range fields {
		merged[name] = value
	}
	for _, patch := range patches {
		for name, value := range patch {
			switch value := value.(type) {
			case nil:
				delete(merged, name)
			case map[string]any:
				old, err := json.Marshal(merged[name])
				if err != nil {
					return nil, err
				}
				if merged[name], err = overlay(old, value); err != nil {
					return nil, err
				}
			default:
				merged[name] = value
			}
		}
	}
	return merged, nil
}
