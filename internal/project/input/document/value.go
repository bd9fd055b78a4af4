// Package document holds JSON and YAML values with their key order, their numbers' digits and their lines.
// Go's maps and floats would change what a flow passes from one step to the next.
package document

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
)

// Kind is a JSON type.
type Kind int

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String names the kind with its article, for messages.
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "an array", "an object"}[k]
}

// Value is one JSON value. A nil *Value reads as null, so lookups can be chained. No method changes its receiver.
type Value struct {
	kind   Kind
	text   string
	items  []*Value
	fields []Field
	line   int
	// size is roughly the length of the JSON. Values share their parts, so it may be far more than they take in memory.
	size  int
	depth int
	// stored: Stored would change nothing.
	stored bool
}

// Field is one entry of an object.
type Field struct {
	Key   string
	Value *Value
}

// NewString makes a string.
func NewString(text string) *Value {
	return scalar(String, text)
}

// NewInt makes a number.
func NewInt(n int) *Value {
	return scalar(Number, strconv.Itoa(n))
}

func scalar(kind Kind, text string) *Value {
	return &Value{kind: kind, text: text, size: len(text) + 2}
}

// NewArray makes an array, which keeps the slice.
func NewArray(items ...*Value) *Value {
	array := &Value{kind: Array, items: items, size: 2}
	for _, item := range items {
		array.size += item.Size() + 1
		array.depth = max(array.depth, item.Depth()+1)
	}
	return array
}

// NewObject makes an object. Of two fields with one key, the first gives the place and the last the value.
func NewObject(fields ...Field) *Value {
	object := &Value{kind: Object, size: 2}
	places := make(map[string]int, len(fields))
	for _, field := range fields {
		object.size += len(field.Key) + field.Value.Size() + 4
		object.depth = max(object.depth, field.Value.Depth()+1)
		if place, seen := places[field.Key]; seen {
			object.fields[place] = field
			continue
		}
		places[field.Key] = len(object.fields)
		object.fields = append(object.fields, field)
	}
	return object
}

// Kind is the value's type.
func (v *Value) Kind() Kind {
	if v == nil {
		return Null
	}
	return v.kind
}

// Line is where the value starts in its file, or 0.
func (v *Value) Line() int {
	if v == nil {
		return 0
	}
	return v.line
}

// Size estimates the length of the value's JSON without writing it.
func (v *Value) Size() int {
	if v == nil {
		return len("null")
	}
	return v.size
}

// Depth counts the levels of arrays and objects around the innermost value.
func (v *Value) Depth() int {
	if v == nil {
		return 0
	}
	return v.depth
}

// Text is a string's content, and empty for any other kind.
func (v *Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	return v.text
}

// IsTrue reports whether the value is the boolean true.
func (v *Value) IsTrue() bool {
	return v.Kind() == Bool && v.text == "true"
}

// Float reads a number.
func (v *Value) Float() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	f, err := strconv.ParseFloat(v.text, 64)
	return f, err == nil
}

// Int reads a number that is written without a fraction or an exponent.
func (v *Value) Int() (int64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 10, 64)
	return n, err == nil
}

// Items lists an array's items. The caller must not change them.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.items
}

// Fields lists an object's fields in order. The caller must not change them.
func (v *Value) Fields() []Field {
	if v == nil {
		return nil
	}
	return v.fields
}

// Lookup finds an object's field.
func (v *Value) Lookup(key string) (*Value, bool) {
	for _, field := range v.Fields() {
		if field.Key == key {
			return field.Value, true
		}
	}
	return nil, false
}

// Get is an object's field, or null.
func (v *Value) Get(key string) *Value {
	value, _ := v.Lookup(key)
	return value
}

// With copies an object with one field set.
func (v *Value) With(key string, value *Value) *Value {
	object := NewObject(append(slices.Clone(v.Fields()), Field{key, value})...)
	object.line = v.Line()
	return object
}

// Without copies an object with one field left out.
func (v *Value) Without(key string) *Value {
	object := NewObject(slices.DeleteFunc(slices.Clone(v.Fields()), func(f Field) bool { return f.Key == key })...)
	object.line = v.Line()
	return object
}

// MapItems copies an array with each item changed. Any other value is returned as it is.
func (v *Value) MapItems(change func(*Value) *Value) *Value {
	if v.Kind() != Array {
		return v
	}
	items := make([]*Value, len(v.items))
	for i, item := range v.items {
		items[i] = change(item)
	}
	array := NewArray(items...)
	array.line = v.line
	return array
}

// Update copies an object with one field changed. A value without that field is returned as it is.
func (v *Value) Update(key string, change func(*Value) *Value) *Value {
	old, found := v.Lookup(key)
	if !found {
		return v
	}
	return v.With(key, change(old))
}

// JSON writes the value compactly.
func (v *Value) JSON() json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	v.write(&out, func(text string) {
		_ = encoder.Encode(text) // A string always encodes.
		out.Truncate(out.Len() - len("\n"))
	})
	return out.Bytes()
}

// MarshalJSON implements json.Marshaler.
func (v *Value) MarshalJSON() ([]byte, error) {
	return v.JSON(), nil
}

func (v *Value) write(out *bytes.Buffer, quote func(string)) {
	switch v.Kind() {
	case Null:
		out.WriteString("null")
	case Bool, Number:
		out.WriteString(v.text)
	case String:
		quote(v.text)
	case Array:
		out.WriteByte('[')
		for i, item := range v.items {
			if i > 0 {
				out.WriteByte(',')
			}
			item.write(out, quote)
		}
		out.WriteByte(']')
	case Object:
		out.WriteByte('{')
		for i, field := range v.fields {
			if i > 0 {
				out.WriteByte(',')
			}
			quote(field.Key)
			out.WriteByte(':')
			field.Value.write(out, quote)
		}
		out.WriteByte('}')
	}
}
