package input

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// JSON parses one JSON value, or several in a row as JSON Lines has them.
func JSON(name, text string) *File {
	file := &File{Name: name}
	for reader := (jsonReader{text, 1}); strings.TrimSpace(reader.rest) != "" && reader.valid(file); {
		root := reader.value()
		file.checkJSON(root, 0)
		file.add(root)
	}
	if file.Mistakes() > 0 {
		file.Documents = nil
	}
	return file
}

// checkJSON refuses what JSON allows, but is a mistake in a file that a person wrote.
func (f *File) checkJSON(n *Node, depth int) {
	if depth > MaxDepth {
		f.failf(n.Line, "", "nested more than %d levels deep", MaxDepth)
		return
	}
	for _, item := range n.Items {
		f.checkJSON(item, depth+1)
	}
	written := map[string]bool{}
	for _, entry := range n.Entries {
		if written[entry.Key] {
			f.failf(entry.Line, "", "not valid JSON: the key %s appears twice", Quote(entry.Key))
		}
		written[entry.Key] = true
		f.checkJSON(entry.Value, depth+1)
	}
}

// JSONTree parses exactly one JSON value, as another program would. Its error is an *Error.
func JSONTree(data []byte) (*Node, error) {
	reader := jsonReader{string(data), 1}
	if !json.Valid(data) {
		return nil, reader.syntaxError(json.Unmarshal(data, new(json.RawMessage)))
	}
	return reader.value(), nil
}

// jsonReader finds the lines and the order of keys, which encoding/json does not give, in JSON that it has found valid.
type jsonReader struct {
	rest string
	line int
}

// valid notes a mistake unless the next value is JSON.
func (r *jsonReader) valid(file *File) bool {
	err := json.NewDecoder(strings.NewReader(r.rest)).Decode(new(json.RawMessage))
	if err != nil {
		problem := r.syntaxError(err)
		file.failf(problem.Line, "", "%s", problem.Message)
	}
	return err == nil
}

func (r *jsonReader) syntaxError(err error) *Error {
	before := strings.TrimRight(r.rest, " \t\r\n")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before = r.rest[:max(syntax.Offset-1, 0)]
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends in the middle of a value")
	}
	return &Error{Line: r.line + strings.Count(before, "\n"), Message: "not valid JSON: " + err.Error()}
}

// peek skips white space and separators.
func (r *jsonReader) peek() byte {
	for ; strings.IndexByte(" \t\r\n,:", r.rest[0]) >= 0; r.take(1) {
		if r.rest[0] == '\n' {
			r.line++
		}
	}
	return r.rest[0]
}

func (r *jsonReader) take(length int) (taken string) {
	taken, r.rest = r.rest[:length], r.rest[length:]
	return taken
}

func (r *jsonReader) value() *Node {
	first := r.peek()
	n := &Node{Kind: KindBare, Line: r.line}
	switch first {
	case '[':
		for r.take(1); r.peek() != ']'; {
			n.Items = append(n.Items, r.value())
		}
		n.Kind = KindList
		r.take(1)
	case '{':
		for r.take(1); r.peek() != '}'; {
			line := r.line
			n.Entries = append(n.Entries, Entry{r.string(), line, r.value()})
		}
		n.Kind = KindMap
		r.take(1)
	case '"':
		n.Kind, n.Text = KindText, r.string()
	case 'n':
		n.Kind = KindNull
		r.take(len("null"))
	case 't':
		n.Text = r.take(len("true"))
	case 'f':
		n.Text = r.take(len("false"))
	default:
		n.Text = r.take(len(r.rest) - len(strings.TrimLeft(r.rest, "0123456789+-.eE")))
	}
	return n
}

func (r *jsonReader) string() string {
	end := 1
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
		}
	}
	quoted := r.take(end + 1)
	if !strings.Contains(quoted, `\`) && utf8.ValidString(quoted) {
		return quoted[1:end]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // Known to be valid.
	return text
}
