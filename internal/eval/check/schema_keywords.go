package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"aievals/internal/project/input"
)

// JSON Schema passes over a keyword or a format that it does not know, so a misspelt one would check nothing.
var (
	// namedSchemas hold a mapping of names to schemas, and innerSchemas one schema or a list.
	namedSchemas = strings.Fields("properties patternProperties dependentSchemas dependencies definitions $defs")
	innerSchemas = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
		propertyNames allOf anyOf oneOf not if then else contentSchema`)
	keywords = slices.Concat(namedSchemas, innerSchemas, strings.Fields(`type enum const required dependentRequired format pattern
		minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains maxContains
		minProperties maxProperties $schema $id id $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $vocabulary $comment
		title description default examples deprecated readOnly writeOnly contentEncoding contentMediaType`+
		// These are notes of OpenAPI, of the model APIs, and of editors.
		` nullable example discriminator externalDocs xml name strict propertyOrdering order enumNames errorMessage markdownDescription`))
	// The formats after semver only describe a value.
	formats = strings.Fields(`date date-time time duration period email hostname ipv4 ipv6 uri uri-reference iri iri-reference uri-template
		uuid regex json-pointer relative-json-pointer semver int32 int64 uint32 uint64 float double byte binary password enum`)
)

// readKeywords refuses what would check nothing, and gives OpenAPI's nullable its meaning.
func readKeywords(schemas ...any) error {
	for _, item := range schemas {
		list, _ := item.([]any)
		schema, _ := item.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(schema)) {
			value := schema[key]
			named, _ := value.(map[string]any)
			text, isText := value.(string)
			switch {
			case slices.Contains(namedSchemas, key):
				list = slices.AppendSeq(list, maps.Values(named))
			case slices.Contains(innerSchemas, key):
				list = append(list, value)
			case key == "nullable" && value == true:
				if kind, ok := schema["type"].(string); ok && kind != "null" {
					schema["type"] = []any{kind, "null"}
				}
			case key == "format" && isText && !slices.Contains(formats, text):
				return fmt.Errorf("the format %q would check nothing: %s", text, input.Suggest(text, formats))
			case !slices.Contains(keywords, key) && !strings.HasPrefix(key, "x-"):
				return fmt.Errorf("%q would check nothing (a field goes under properties, and a note's key starts with x-): %s", key, input.Suggest(key, keywords))
			}
		}
		if err := readKeywords(list...); err != nil {
			return err
		}
	}
	return nil
}
