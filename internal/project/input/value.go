package input

import (
	"fmt"
	"slices"
	"strings"
)

// Value is a place in a File, which may hold nothing. An absent or null value reads as zero and is no mistake, unless
// Required says so.
type Value struct {
	file  *File
	node  *Node
	line  int
	field string
}

// File is the file that collects the value's mistakes.
func (v Value) File() *File { return v.file }

// Line is the value's line; for an absent value, its parent's.
func (v Value) Line() int { return v.line }

// Place is FILE:LINE.
func (v Value) Place() string { return fmt.Sprintf("%s:%d", v.file.Name, v.line) }

// Present reports whether the value was written at all, if only as null.
func (v Value) Present() bool { return v.node != nil }

// Given reports whether the value is present and not null.
func (v Value) Given() bool { return v.node != nil && v.node.Kind != KindNull }

// IsMap reports whether the value is a mapping.
func (v Value) IsMap() bool { return v.node != nil && v.node.Kind == KindMap }

// IsList reports whether the value was written as a list.
func (v Value) IsList() bool { return v.node != nil && v.node.Kind == KindList }

// Failf notes a mistake at this value.
func (v Value) Failf(format string, args ...any) {
	v.file.failf(v.line, v.field, format, args...)
}

// Expected notes that the value is not what it should be, and quotes it. Never use it on what may be a secret.
func (v Value) Expected(what string) {
	if v.node == nil {
		v.Failf("missing: expected %s", what)
		return
	}
	v.Failf("expected %s, found %s", what, v.node.describe())
}

// Required notes a mistake if the value is absent, null or blank. what says what belongs there.
func (v Value) Required(what string) Value {
	if !v.Given() || v.isScalar() && strings.TrimSpace(v.node.Text) == "" {
		v.Failf("missing: expected %s", what)
	}
	return v
}

// Root returns the value with an empty field path, so that messages name its fields without the way to it.
func (v Value) Root() Value {
	v.field = ""
	return v
}

// Map requires a mapping, and refuses any key but those known.
func (v Value) Map(known ...string) Value {
	if v.Given() && !v.IsMap() {
		v.Failf("expected a mapping with keys such as %s", strings.Join(known[:min(len(known), 4)], ", "))
		return v
	}
	for i, key := range v.Keys() {
		if !slices.Contains(known, key) {
			v.child(v.node.Entries[i]).Failf("unknown key; %s", Suggest(key, known))
		}
	}
	return v
}

// Keys requires a mapping, and lists its keys in the order written.
func (v Value) Keys() []string {
	if !v.IsMap() {
		if v.Given() {
			v.Failf("expected a mapping")
		}
		return nil
	}
	keys := make([]string, len(v.node.Entries))
	for i, entry := range v.node.Entries {
		keys[i] = entry.Key
	}
	return keys
}

// Get returns a mapping's value for key, which may be absent. Call Map or Keys first: Get refuses nothing.
func (v Value) Get(key string) Value {
	if v.IsMap() {
		for _, entry := range v.node.Entries {
			if entry.Key == key {
				return v.child(entry)
			}
		}
	}
	return v.child(Entry{Key: key, Line: v.line})
}

func (v Value) child(e Entry) Value {
	field := e.Key
	if v.field != "" {
		field = v.field + "." + e.Key
	}
	return Value{file: v.file, node: e.Value, line: e.Line, field: field}
}

// List returns a list's items. A single value counts as a list of one, and a CSV cell has one item per line.
func (v Value) List() []Value {
	var items []Value
	switch {
	case !v.Given():
	case v.IsList():
		for i, item := range v.node.Items {
			items = append(items, Value{file: v.file, node: item, line: item.Line, field: fmt.Sprintf("%s[%d]", v.field, i)})
		}
	case v.node.Kind == KindCell:
		for i, line := range strings.Split(v.node.Text, "\n") {
			if line = strings.TrimSpace(line); line != "" {
				items = append(items, Value{file: v.file, node: &Node{Kind: KindText, Text: line}, line: v.line + i, field: v.field})
			}
		}
	default:
		items = []Value{v}
	}
	return items
}

// Bracketed gives a YAML list such as [0-9], whose items have no quotes, as the text that it also is. Of any other value
// it gives an absent one.
func (v Value) Bracketed() Value {
	list := v.node
	v.node = nil
	if list == nil || !list.inBrackets {
		return v
	}
	items := make([]string, len(list.Items))
	for i, item := range list.Items {
		if items[i] = item.Text; item.Kind != KindBare {
			return v
		}
	}
	v.node = &Node{Kind: KindText, Line: list.Line, Text: "[" + strings.Join(items, ",") + "]"}
	return v
}

func (v Value) isScalar() bool {
	return v.node != nil && !v.IsMap() && !v.IsList()
}
