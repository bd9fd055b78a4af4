// Package schema builds the pieces of JSON Schema with which parts describe how they are written in a case file.
package schema

import "maps"

// Node is a schema, or a mapping inside one.
type Node map[string]any

// With is a copy with one key set.
func (n Node) With(key string, value any) Node {
	return n.And(Node{key: value})
}

// And is a copy with another's keys added.
func (n Node) And(other Node) Node {
	both := Node{}
	maps.Copy(both, n)
	maps.Copy(both, other)
	return both
}

// Doc is a copy with what an editor shows beside a key.
func (n Node) Doc(description string) Node {
	return n.With("description", description)
}

// The simple values.
var (
	Anything = Node{}
	// Scalar is text. YAML may read it as a number or a truth value, and the parser keeps its spelling.
	Scalar  = Node{"type": []string{"string", "number", "boolean"}}
	Scalars = OneOrList(Scalar)
	Literal = Node{"type": []string{"string", "number", "boolean", "null"}}
	Boolean = Node{"type": "boolean"}
	Count   = Node{"type": "integer", "minimum": 0}
	Amount  = Node{"type": "number", "minimum": 0}
	Mapping = Node{"type": "object"}
)

// Ref stands for one of the document's definitions: case, check or fields.
func Ref(definition string) Node {
	return Node{"allOf": []Node{{"$ref": "#/definitions/" + definition}}}
}

// Either is any of the choices.
func Either(choices ...Node) Node {
	return Node{"anyOf": choices}
}

// OneOrList is the item, or a list of such.
func OneOrList(item Node) Node {
	return Either(item, Node{"type": "array", "items": item})
}

// Enum is one of these words.
func Enum[T ~string](choices ...T) Node {
	return Node{"enum": choices}
}

// Record is a mapping with these keys and no others.
func Record(properties Node, required ...string) Node {
	made := Node{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		made["required"] = required
	}
	return made
}
