package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// JSON parses one JSON value, or several in a row as JSON Lines has them.
func JSON(name, text string) *File {
	file := &File{Name: name}
	reader := jsonReader{decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	reader.decoder.UseNumber()
	for strings.TrimSpace(text[reader.offset:]) != "" {
		root, err := reader.value(0)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("the file ends in the middle of a value")
		}
		if err != nil {
			file.Documents = nil
			file.failf(reader.line, "", "not valid JSON: %v", err)
			break
		}
		file.add(root)
	}
	return file
}

type jsonReader struct {
	decoder *json.Decoder
	text    string
	// offset and line are where the last token ended or, after an error, where the bad one starts.
	offset, line int
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	end := int(r.decoder.InputOffset())
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return token, err
}

func (r *jsonReader) value(depth int) (*node, error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("nested more than %d levels deep", MaxDepth)
	}
	token, err := r.token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case nil:
		return &node{line: r.line}, nil
	case string:
		return &node{kind: kindText, line: r.line, text: token}, nil
	case json.Delim:
		if token == '{' {
			return r.object(depth)
		}
		return r.array(depth)
	default:
		return &node{kind: kindBare, line: r.line, text: fmt.Sprint(token)}, nil
	}
}

func (r *jsonReader) array(depth int) (*node, error) {
	array := &node{kind: kindList, line: r.line}
	for r.decoder.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		array.items = append(array.items, item)
	}
	_, err := r.token()
	return array, err
}

func (r *jsonReader) object(depth int) (*node, error) {
	object := &node{kind: kindMap, line: r.line}
	written := map[string]bool{}
	for r.decoder.More() {
		key, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if written[key.text] {
			return nil, fmt.Errorf("the key %s appears twice", Quote(key.text))
		}
		written[key.text] = true
		value, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		object.entries = append(object.entries, entry{key.text, key.line, value})
	}
	_, err := r.token()
	return object, err
}
