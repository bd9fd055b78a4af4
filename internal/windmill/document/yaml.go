package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxYAMLSize stops aliases that repeat each other from filling the memory.
const maxYAMLSize = 16 << 20

func parseYAML(data []byte) (*Value, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root, second yaml.Node
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil && startsLikeJSON.Match(data) {
		// Its writer meant JSON, and YAML's complaint would name another cause, often on a later line.
		return ParseJSON(data)
	} else if err != nil {
		return nil, yamlError(err)
	}
	if err := decoder.Decode(&second); err == nil {
		return nil, &SyntaxError{second.Line, "a second YAML document starts here"}
	} else if !errors.Is(err, io.EOF) {
		return nil, yamlError(err)
	}
	return yamlReader{}.value(root.Content[0])
}

var startsLikeJSON = regexp.MustCompile(`^\s*\{\s*"`)

func yamlError(err error) error {
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		line := syntax.Mark.Line
		// An open quote or bracket is noticed long after the line that is at fault.
		if syntax.ContextMark.Line > 0 && !strings.Contains(syntax.ContextMsg, "block") {
			line = syntax.ContextMark.Line
		}
		return &SyntaxError{line, "not valid YAML: " + syntax.Message}
	}
	return &SyntaxError{0, "not valid YAML: " + err.Error()}
}

// yamlReader remembers the anchors whose values have been read to the end.
type yamlReader map[*yaml.Node]*Value

func (r yamlReader) value(node *yaml.Node) (value *Value, err error) {
	switch node.Kind {
	case yaml.AliasNode:
		if value = r[node.Alias]; value == nil {
			return nil, &SyntaxError{node.Line, "the alias *" + node.Value + " is inside its own anchor"}
		}
		return value, nil
	case yaml.SequenceNode:
		items := make([]*Value, len(node.Content))
		for i, item := range node.Content {
			if items[i], err = r.value(item); err != nil {
				return nil, err
			}
		}
		value = NewArray(items...)
	case yaml.MappingNode:
		if value, err = r.mapping(node); err != nil {
			return nil, err
		}
	default:
		value = yamlScalar(node)
	}
	if value.size > maxYAMLSize {
		return nil, &SyntaxError{node.Line, fmt.Sprintf("the value is larger than %d MiB", maxYAMLSize>>20)}
	}
	value.line = node.Line
	if node.Anchor != "" {
		r[node] = value
	}
	return value, nil
}

func (r yamlReader) mapping(node *yaml.Node) (*Value, error) {
	var fields []Field
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind != yaml.ScalarNode {
			return nil, &SyntaxError{key.Line, "a key must be a string"}
		}
		if seen[key.Value] {
			return nil, &SyntaxError{key.Line, fmt.Sprintf("the key %q is repeated", key.Value)}
		}
		seen[key.Value] = true
		value, err := r.value(node.Content[i+1])
		if err != nil {
			return nil, err
		}
		fields = append(fields, Field{key.Value, value})
	}
	return NewObject(fields...), nil
}

// The numbers of YAML 1.2's core schema. The library also takes those of 1.1, such as 1_000.
var (
	yamlInteger = regexp.MustCompile(`^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$`)
	yamlFloat   = regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)
)

func yamlScalar(node *yaml.Node) *Value {
	text := node.Value
	if node.Tag == "!inline" {
		return NewString("!inline " + text)
	}
	if node.Style != 0 && node.Tag != "!!int" && node.Tag != "!!float" && node.Tag != "!!bool" && node.Tag != "!!null" {
		return NewString(text)
	}
	return plainScalar(text)
}

func plainScalar(text string) *Value {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return scalar(Null, "null")
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return scalar(Bool, strings.ToLower(text))
	}
	if yamlInteger.MatchString(text) {
		base := 10
		if strings.ContainsAny(text, "ox") {
			base = 0
		}
		n, _ := new(big.Int).SetString(text, base)
		return scalar(Number, n.String())
	}
	if yamlFloat.MatchString(text) {
		if json.Valid([]byte(text)) {
			return scalar(Number, text)
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return scalar(Number, strconv.FormatFloat(f, 'g', -1, 64))
		}
	}
	return NewString(text)
}

// YAML writes the value so that Parse gives it back.
func (v *Value) YAML() []byte {
	if out, err := yaml.Dump(v.yamlNode(), yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithLineWidth(-1)); err == nil {
		// The library writes some block scalars that read back differently.
		if back, err := Parse(out); err == nil && bytes.Equal(back.JSON(), v.JSON()) {
			return out
		}
	}
	return append(v.JSON(), '\n')
}

func (v *Value) yamlNode() *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch v.Kind() {
	case Null:
		node.Value = "null"
	case Bool, Number:
		node.Value = v.text
	case String:
		node.Tag, node.Value = "!!str", v.text
	case Array:
		node.Kind = yaml.SequenceNode
		for _, item := range v.items {
			node.Content = append(node.Content, item.yamlNode())
		}
	case Object:
		node.Kind = yaml.MappingNode
		for _, field := range v.fields {
			node.Content = append(node.Content, NewString(field.Key).yamlNode(), field.Value.yamlNode())
		}
	}
	return node
}
