// Package windmill reads the file layout of the wmill CLI and the OpenFlow format, over file trees and without I/O.
package windmill

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
)

// ErrNotFound marks an artifact, script, flow, resource or variable that does not exist.
var ErrNotFound = errors.New("not found")

// Problem is something in a file that Windmill would refuse. Whether that is a user's mistake or a model's is for the
// caller to say.
type Problem struct {
	File string
	// Line and Step are zero where they do not apply.
	Line    int
	Step    string
	Message string
}

func (p *Problem) Error() string {
	place := p.File
	if p.Line > 0 {
		place += ":" + strconv.Itoa(p.Line)
	}
	if p.Step != "" {
		place += ": step " + p.Step
	}
	return place + ": " + p.Message
}

// Problems lists the problems in an error of this package.
func Problems(err error) []*Problem {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var problems []*Problem
		for _, part := range joined.Unwrap() {
			problems = append(problems, Problems(part)...)
		}
		return problems
	}
	if problem, ok := errors.AsType[*Problem](err); ok {
		return []*Problem{problem}
	}
	return nil
}

// reader takes typed fields out of one file, and collects what is wrong with them.
type reader struct {
	file     string
	step     string
	problems []error
}

// open parses a file that must hold an object. After a problem the object is empty and takes no further complaints.
func open(tree filetree.Tree, file string) (*reader, object) {
	r := &reader{file: file}
	data, found := tree[file]
	parse := document.Parse
	if strings.HasSuffix(file, ".json") {
		parse, data = document.ParseJSON, document.WithoutComments(data)
	}
	value, err := parse(data)
	if syntax, bad := errors.AsType[*document.SyntaxError](err); !found {
		r.failf(0, "the file does not exist")
	} else if bad {
		r.failf(syntax.Line, "%s", syntax.Message)
	} else {
		return r, r.object("", value)
	}
	return r, object{reader: r}
}

func (r *reader) failf(line int, format string, args ...any) {
	r.problems = append(r.problems, &Problem{File: r.file, Line: line, Step: r.step, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) err() error {
	return errors.Join(r.problems...)
}

// object is a JSON object, with the name by which messages call it. Its Value is nil if it is absent or no object.
type object struct {
	*reader
	*document.Value
	name string
}

func (r *reader) object(name string, value *document.Value) object {
	if value.Kind() == document.Object {
		return object{r, value, name}
	}
	if name == "" {
		r.failf(value.Line(), "the file must hold an object, not %s", value.Kind())
	} else {
		r.failf(value.Line(), "%s must be an object, not %s", name, value.Kind())
	}
	return object{reader: r}
}

func (o object) present() bool {
	return o.Value != nil
}

func (o object) nameOf(key string) string {
	if o.name == "" {
		return key
	}
	return o.name + "." + key
}

func (o object) require(keys ...string) {
	for _, key := range keys {
		if o.present() && o.Get(key).Kind() == document.Null {
			o.failf(o.Line(), "%s is required", o.nameOf(key))
		}
	}
}

// field returns nil for a field that is absent, null or of the wrong kind.
func (o object) field(key string, kind document.Kind) *document.Value {
	value := o.Get(key)
	if value.Kind() == kind {
		return value
	}
	if value.Kind() != document.Null {
		o.failf(value.Line(), "%s must be %s, not %s", o.nameOf(key), kind, value.Kind())
	}
	return nil
}

func (o object) child(key string) object {
	return object{o.reader, o.field(key, document.Object), o.nameOf(key)}
}

func (o object) text(key string) string {
	return o.field(key, document.String).Text()
}

func (o object) flag(key string) bool {
	return o.field(key, document.Bool).IsTrue()
}

func (o object) optionalFlag(key string) *bool {
	if value := o.field(key, document.Bool); value != nil {
		return new(value.IsTrue())
	}
	return nil
}

func (o object) integer(key string, least, most int64) int {
	value := o.field(key, document.Number)
	n, whole := value.Int()
	if value != nil && (!whole || n < least || n > most) {
		o.failf(value.Line(), "%s must be a whole number from %d to %d, not %s", o.nameOf(key), least, most, value.JSON())
		return 0
	}
	return int(n)
}

// objects yields the items of a list of objects.
func (o object) objects(key string) []object {
	var items []object
	for i, item := range o.field(key, document.Array).Items() {
		if item := o.object(fmt.Sprintf("%s[%d]", o.nameOf(key), i), item); item.present() {
			items = append(items, item)
		}
	}
	return items
}

// raw returns nil for a field that is absent or null.
func (o object) raw(key string) []byte {
	if o.Get(key).Kind() == document.Null {
		return nil
	}
	return o.Get(key).JSON()
}
