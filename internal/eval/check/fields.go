package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
)

// FieldRules are conditions on the fields of a JSON value, in order of path. All must hold.
type FieldRules []fieldRule

type fieldRule struct {
	// Path has dots between keys, and * for any one key or item.
	Path     string            `json:"path"`
	OneOf    []json.RawMessage `json:"one_of,omitempty"`
	Exists   *bool             `json:"exists,omitempty"`
	Regex    *pattern.Pattern  `json:"regex,omitempty"`
	NotRegex *pattern.Pattern  `json:"not_regex,omitempty"`
	Fields   FieldRules        `json:"fields,omitempty"`
}

// ReadFieldRules reads a mapping from paths to conditions.
func ReadFieldRules(v input.Value) (rules FieldRules) {
	paths := v.Required("a mapping from a field's path to what it must be").Keys()
	if v.IsMap() && len(paths) == 0 {
		v.Failf("an empty mapping checks nothing")
	}
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if slices.Contains(strings.Split(path, "."), "") {
			v.Get(path).Failf("expected a path such as value.parallel")
		}
		rules = append(rules, readFieldRule(path, v.Get(path)))
	}
	return rules
}

func readFieldRule(path string, v input.Value) fieldRule {
	rule := fieldRule{Path: path}
	if !v.IsMap() {
		choices := []input.Value{v}
		if v.IsList() {
			if choices = v.List(); len(choices) == 0 {
				v.Failf("no value is one of an empty list")
			}
		}
		for _, choice := range choices {
			if choice.IsMap() || choice.IsList() {
				choice.Failf("expected text, a number, true, false or null: reach inside with a longer path")
			}
			rule.OneOf = append(rule.OneOf, choice.RawJSON())
		}
		return rule
	}
	if len(v.Map("exists", "regex", "not_regex", "fields").Keys()) == 0 {
		v.Failf("an empty mapping checks nothing")
	}
	if exists := v.Get("exists"); exists.Present() {
		rule.Exists = new(exists.Required("true or false").Bool())
	}
	if written := v.Get("regex"); written.Present() {
		rule.Regex = readPattern(written)
	}
	if written := v.Get("not_regex"); written.Present() {
		rule.NotRegex = readPattern(written)
	}
	if fields := v.Get("fields"); fields.Present() {
		rule.Fields = ReadFieldRules(fields)
	}
	return rule
}

func (rules FieldRules) String() string {
	described := make([]string, len(rules))
	for i, rule := range rules {
		described[i] = rule.Path + " " + rule.demand()
	}
	return strings.Join(described, ", ")
}

func (r fieldRule) demand() string {
	var parts []string
	for _, choice := range r.OneOf {
		parts = append(parts, string(choice))
	}
	if len(parts) > 0 {
		return "is " + strings.Join(parts, " or ")
	}
	if r.Exists != nil {
		parts = append(parts, map[bool]string{true: "exists", false: "is absent"}[*r.Exists])
	}
	if r.Regex != nil {
		parts = append(parts, "matches /"+r.Regex.String()+"/")
	}
	if r.NotRegex != nil {
		parts = append(parts, "does not match /"+r.NotRegex.String()+"/")
	}
	if r.Fields != nil {
		parts = append(parts, "has ("+r.Fields.String()+")")
	}
	return strings.Join(parts, " and ")
}

// Fault says how the value breaks the rules, or nothing.
func (rules FieldRules) Fault(root *document.Value) string {
	var faults []string
	for _, rule := range rules {
		if found := ValuesAt(root, rule.Path); !rule.holds(found) {
			var shown []string
			for _, value := range found {
				shown = append(shown, fmt.Sprintf("%.100s", value.JSON()))
			}
			faults = append(faults, fmt.Sprintf("expected that %s %s, found %s", rule.Path, rule.demand(), ListOrNone(shown)))
		}
	}
	return JoinSome(faults, "; ")
}

// holds needs one of the values to meet all that the rule asks for, and none to be what it forbids.
func (r fieldRule) holds(found []*document.Value) bool {
	exists := slices.ContainsFunc(found, func(value *document.Value) bool { return value.Kind() != document.Null })
	if r.Exists != nil && *r.Exists != exists {
		return false
	}
	if r.NotRegex != nil && slices.ContainsFunc(found, func(value *document.Value) bool { return hasMatch(r.NotRegex, value) }) {
		return false
	}
	if r.OneOf == nil && r.Regex == nil && r.Fields == nil {
		return true
	}
	return slices.ContainsFunc(found, func(value *document.Value) bool {
		return (r.OneOf == nil || slices.ContainsFunc(r.OneOf, func(choice json.RawMessage) bool { return isScalar(value, choice) })) &&
			(r.Regex == nil || hasMatch(r.Regex, value)) && r.Fields.Fault(value) == ""
	})
}

// ValuesAt finds the values that a path leads to.
func ValuesAt(root *document.Value, path string) []*document.Value {
	values := []*document.Value{root}
	for key := range strings.SplitSeq(path, ".") {
		var next []*document.Value
		for _, value := range values {
			if key == "*" {
				next = append(next, value.Items()...)
			}
			for _, field := range value.Fields() {
				if key == "*" || key == field.Key {
					next = append(next, field.Value)
				}
			}
		}
		values = next
	}
	return values
}

// hasMatch searches a text, or each text of a list.
func hasMatch(wanted *pattern.Pattern, value *document.Value) bool {
	return slices.ContainsFunc(append([]*document.Value{value}, value.Items()...), func(item *document.Value) bool {
		return item.Kind() == document.String && wanted.Find(NormalText(item.Text())) != nil
	})
}

// isScalar takes any run of space in a text for one space, since expressions are wrapped at will.
func isScalar(value *document.Value, encoded json.RawMessage) bool {
	want, err := document.ParseJSON(encoded)
	if err != nil || value.Kind() != want.Kind() {
		return false
	}
	switch want.Kind() {
	case document.String:
		return slices.Equal(strings.Fields(NormalText(value.Text())), strings.Fields(NormalText(want.Text())))
	case document.Number:
		a, _ := value.Float()
		b, _ := want.Float()
		return a == b
	default:
		return value.IsTrue() == want.IsTrue()
	}
}

// FieldsSchema is how FieldRules are written.
var FieldsSchema = schema.Mapping.With("additionalProperties", schema.Either(schema.OneOrList(schema.Literal), schema.Record(schema.Node{
	"exists": schema.Boolean, "regex": schema.Scalar, "not_regex": schema.Scalar, "fields": schema.Ref("fields"),
})))
