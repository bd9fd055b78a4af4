package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"aievals/internal/project/input"
)

// maxYAMLSize stops aliases that repeat a long text from filling the memory once the value is written out.
const maxYAMLSize = 16 << 20

var startsLikeJSON = regexp.MustCompile(`^\s*\{\s*"`)

func parseYAML(data []byte) (*Value, error) {
	root, err := input.YAMLTree(string(data))
	if err != nil && startsLikeJSON.Match(data) {
		// Its writer meant JSON, and YAML's complaint would name another cause, often on a later line.
		return ParseJSON(data)
	}
	value := convert(root, yamlScalar)
	if value.Size() > maxYAMLSize {
		return nil, &SyntaxError{value.line, fmt.Sprintf("the value is larger than %d MiB", maxYAMLSize>>20)}
	}
	return value, syntaxError(err)
}

// The numbers of YAML 1.2's core schema. The library also takes those of 1.1, such as 1_000.
var (
	yamlInteger = regexp.MustCompile(`^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$`)
	yamlFloat   = regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)
)

func yamlScalar(n *input.Node) *Value {
	switch {
	case n.Tag == "!inline":
		return NewString("!inline " + n.Text)
	case n.Kind != input.KindText, n.Tag == "!!int", n.Tag == "!!float", n.Tag == "!!bool":
		return plainScalar(n.Text)
	default:
		return NewString(n.Text)
	}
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
