package input

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"
)

// Without leaves keys out of a mapping.
func (v Value) Without(keys ...string) Value {
	if v.IsMap() {
		v.node = &Node{Kind: KindMap, Line: v.node.Line, Entries: slices.DeleteFunc(slices.Clone(v.node.Entries), func(e Entry) bool { return slices.Contains(keys, e.Key) })}
	}
	return v
}

// Over gives a mapping the entries that it lacks from defaults. Under the keys in lists it gets the items of both, and under
// those in mappings the entries of both.
func (v Value) Over(defaults Value, lists, mappings []string) Value {
	if !v.IsMap() || !defaults.IsMap() {
		return v
	}
	entries := slices.Clone(v.node.Entries)
	for _, entry := range defaults.node.Entries {
		i := slices.IndexFunc(entries, func(own Entry) bool { return own.Key == entry.Key })
		own, shared := v.Get(entry.Key), defaults.Get(entry.Key)
		switch {
		case i < 0:
			entries = append(entries, entry)
		case slices.Contains(mappings, entry.Key):
			entries[i].Value = own.Over(shared, nil, nil).node
		case slices.Contains(lists, entry.Key):
			both := &Node{Kind: KindList, Line: own.line}
			for _, item := range append(own.List(), shared.List()...) {
				both.Items = append(both.Items, item.node)
			}
			entries[i].Value = both
		}
	}
	v.node = &Node{Kind: KindMap, Line: v.node.Line, Entries: entries}
	return v
}

// Texts yields each scalar at or below the value, with its text.
func (v Value) Texts() iter.Seq2[Value, string] {
	return func(yield func(Value, string) bool) { v.texts(yield) }
}

func (v Value) texts(yield func(Value, string) bool) bool {
	switch {
	case v.IsMap():
		return !slices.ContainsFunc(v.node.Entries, func(e Entry) bool { return !v.child(e).texts(yield) })
	case v.IsList():
		return !slices.ContainsFunc(v.List(), func(item Value) bool { return !item.texts(yield) })
	}
	return !v.Given() || yield(v, v.node.Text)
}

// Filler fills templates.
type Filler struct {
	Is func(text string) bool
	// Fill gives text or, for a template that is one expression, any value that Value.JSON could.
	Fill func(template string) (value any, isExpression bool, err error)
}

// Filled copies the value into another File, with each template below it filled. Mistakes are noted there.
func (v Value) Filled(into *File, filler Filler) Value {
	v.file = into
	v.node = v.filled(filler)
	return v
}

func (v Value) filled(filler Filler) *Node {
	if !v.node.holds(filler.Is) {
		return v.node
	}
	filled := &Node{Kind: v.node.Kind, Line: v.node.Line}
	switch {
	case v.IsMap():
		filled.Entries = slices.Clone(v.node.Entries)
		for i, entry := range filled.Entries {
			child := v.child(entry)
			filled.Entries[i].Value = child.filled(filler)
			child.node = &Node{Kind: KindText, Text: entry.Key}
			filled.Entries[i].Key = child.filled(filler).Text
		}
	case v.IsList():
		for _, item := range v.List() {
			filled.Items = append(filled.Items, item.filled(filler))
		}
	default:
		// The line break that ends YAML's | and > is no part of the template, so these too can hold one expression.
		v.refuseCutOff(true)
		template := v.Literal()
		value, isExpression, err := filler.Fill(template)
		if err != nil {
			v.Failf("%v", err)
		}
		switch filled = nodeOf(value, v.node.Line); {
		case isExpression && value == "":
			filled.Kind, filled.isBlank = KindNull, true
		case filled.Kind == KindText && template != v.node.Text:
			filled.Text, filled.isBlock = filled.Text+"\n", true
		}
	}
	return filled
}

func (n *Node) holds(test func(string) bool) bool {
	return test(n.Text) || slices.ContainsFunc(n.Items, func(item *Node) bool { return item.holds(test) }) ||
		slices.ContainsFunc(n.Entries, func(e Entry) bool { return test(e.Key) || e.Value.holds(test) })
}

// nodeOf is the reverse of Value.JSON.
func nodeOf(value any, line int) *Node {
	n := &Node{Line: line}
	switch value := value.(type) {
	case string:
		n.Kind, n.Text = KindText, value
	case json.Number:
		n.Kind, n.Text = KindBare, string(value)
	case bool:
		n.Kind, n.Text = KindBare, strconv.FormatBool(value)
	case []any:
		n.Kind = KindList
		for _, item := range value {
			n.Items = append(n.Items, nodeOf(item, line))
		}
	case map[string]any:
		n.Kind = KindMap
		for _, key := range slices.Sorted(maps.Keys(value)) {
			n.Entries = append(n.Entries, Entry{key, line, nodeOf(value[key], line)})
		}
	}
	return n
}
