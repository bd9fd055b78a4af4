package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// SyntaxError says where a text stops being JSON, YAML or source code.
type SyntaxError struct {
	// Line counts from 1, and is 0 when no line is to blame.
	Line    int
	Message string
}

func (e *SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// ParseJSON reads exactly one JSON value. Its error is a *SyntaxError.
func ParseJSON(data []byte) (*Value, error) {
	// Checking first bounds the depth, and leaves the reader nothing to get wrong.
	if !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		problem := &SyntaxError{Message: "not valid JSON: " + err.Error()}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem.Line = 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		}
		return nil, problem
	}
	reader := jsonReader{rest: data, line: 1}
	return reader.value(), nil
}

// jsonReader reads JSON that is known to be valid.
type jsonReader struct {
	rest []byte
	line int
}

// peek skips white space and separators.
func (r *jsonReader) peek() byte {
	for {
		switch r.rest[0] {
		case '\n':
			r.line++
		case ' ', '\t', '\r', ',', ':':
		default:
			return r.rest[0]
		}
		r.rest = r.rest[1:]
	}
}

func (r *jsonReader) take(length int) []byte {
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	return taken
}

func (r *jsonReader) value() *Value {
	first := r.peek()
	line := r.line
	var value *Value
	switch first {
	case '[':
		var items []*Value
		for r.take(1); r.peek() != ']'; {
			items = append(items, r.value())
		}
		r.take(1)
		value = NewArray(items...)
	case '{':
		var fields []Field
		for r.take(1); r.peek() != '}'; {
			fields = append(fields, Field{r.string(), r.value()})
		}
		r.take(1)
		value = NewObject(fields...)
	case '"':
		value = NewString(r.string())
	case 'n':
		value = scalar(Null, r.word())
	case 't', 'f':
		value = scalar(Bool, r.word())
	default:
		value = scalar(Number, r.word())
	}
	value.line = line
	return value
}

func (r *jsonReader) word() string {
	end := bytes.IndexAny(r.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(r.rest)
	}
	return string(r.take(end))
}

func (r *jsonReader) string() string {
	end := 1
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
		}
	}
	var text string
	_ = json.Unmarshal(r.take(end+1), &text) // Known to be valid.
	return text
}

// Encode writes a value that is known to be encodable as compact JSON, and leaves < > & as they are.
func Encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(out.Bytes())
}
