package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"aievals/internal/project/input"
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

func syntaxError(err error) error {
	if mistake, ok := errors.AsType[*input.Error](err); ok {
		return &SyntaxError{mistake.Line, mistake.Message}
	}
	return err
}

// ParseJSON reads exactly one JSON value. Its error is a *SyntaxError.
func ParseJSON(data []byte) (*Value, error) {
	root, err := input.JSONTree(data)
	return convert(root, jsonScalar), syntaxError(err)
}

func jsonScalar(n *input.Node) *Value {
	switch {
	case n.Kind == input.KindNull:
		return scalar(Null, "null")
	case n.Kind == input.KindText:
		return NewString(n.Text)
	case n.Text == "true", n.Text == "false":
		return scalar(Bool, n.Text)
	default:
		return scalar(Number, n.Text)
	}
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
