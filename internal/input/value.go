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
	node  *node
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
func (v Value) Given() bool { return v.node != nil && v.node.kind != kindNull }

// IsMap reports whether the value is a mapping.
func (v Value) IsMap() bool { return v.node != nil && v.node.kind == kindMap }

// IsList reports whether the value was written as a list.
func (v Value) IsList() bool { return v.node != nil && v.node.kind == kindList }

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
	if !v.Given() || v.isScalar() && strings.TrimSpace(v.node.text) == "" {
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
			v.child(v.node.entries[i]).Failf("unknown key; %s", Suggest(key, known))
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
	keys := make([]string, len(v.node.entries))
	for i, entry := range v.node.entries {
		keys[i] = entry.key
	}
	return keys
}

// Get returns a mapping's value for key, which may be absent. Call Map or Keys first: Get refuses nothing.
func (v Value) Get(key string) Value {
	if v.IsMap() {
		for _, entry := range v.node.entries {
			if entry.key == key {
				return v.child(entry)
			}
		}
	}
	return v.child(entry{key: key, line: v.line})
}

func (v Value) child(e entry) Value {
	field := e.key
	if v.field != "" {
		field = v.field + "." + e.key
	}
	return Value{file: v.file, node: e.value, line: e.line, field: field}
}

// List returns a list's items. A single value counts as a list of one, and a CSV cell has one item per line.
func (v Value) List() []Value {
	var items []Value
	switch {
	case !v.Given():
	case v.IsList():
		for i, item := range v.node.items {
			items = append(items, Value{file: v.file, node: item, line: item.line, field: fmt.Sprintf("%s[%d]", v.field, i)})
		}
	case v.node.kind == kindCell:
		for i, line := range strings.Split(v.node.text, "\n") {
			if line = strings.TrimSpace(line); line != "" {
				items = append(items, Value{file: v.file, node: &node{kind: kindText, text: line}, line: v.line + i, field: v.field})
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
	items := make([]string, len(list.items))
	for i, item := range list.items {
		if items[i] = item.text; item.kind != kindBare {
			return v
		}
	}
	v.node = &node{kind: kindText, line: list.line, text: "[" + strings.Join(items, ",") + "]"}
	return v
}

func (v Value) isScalar() bool {
	return v.node != nil && !v.IsMap() && !v.IsList()
}
