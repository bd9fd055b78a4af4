package server

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine/stub"
)

// names translates between a case's names and one execution's. f/shop/total is f/TENANT/f/shop/total on the server,
// so relative imports hold, and the way back is to drop a prefix that occurs nowhere else.
//
// Paths are changed wherever they are written, in code and in data alike, since code may build one from parts or
// compare one with an argument. Only those of a folder or user that the workspace has are touched: f/g/h may be a division.
type names struct {
	tenant string
	// stubAddress is empty without a stub.
	stubAddress string
	path        *regexp.Regexp
	// module matches Python's dotted name of a folder, and what follows it.
	module *regexp.Regexp
}

func newNames(tenant, stubAddress string, paths []string) names {
	homes := map[string]bool{}
	for _, path := range paths {
		if parts := strings.SplitN(path, "/", 3); windmill.IsWorkspacePath(path) && len(parts) == 3 {
			homes[regexp.QuoteMeta(parts[0]+"/"+parts[1])] = true
		}
	}
	slashed := strings.Join(append(slices.Sorted(maps.Keys(homes)), `hub/[0-9]+`), "|")
	dotted := strings.NewReplacer("/", `\.`, "-", "_").Replace(strings.Join(slices.Sorted(maps.Keys(homes)), "|"))
	if dotted == "" {
		dotted = `[^\s\S]` // This matches nothing, where an empty pattern would match every import.
	}
	return names{
		tenant: tenant, stubAddress: stubAddress,
		// A slash may come first in an absolute import, after $res:// and in a call of the API, but not in any other URL.
		path:   regexp.MustCompile(`(^|[^\w./-]|["'\x60]/|res://|/(?:get|get_value|get_value_interpolated|p)/|/run(?:_wait_result)?/f/)((?:` + slashed + `)/)`),
		module: regexp.MustCompile(`(^|[^\w.])((?:` + dotted + `)\b(?:\.\w+)*)`),
	}
}

// place is where an item lies on the server.
func (n names) place(path string) string {
	return "f/" + n.tenant + "/" + path
}

func (n names) toServer(text string) string {
	text = n.path.ReplaceAllString(text, "${1}"+n.place("${2}"))
	if n.stubAddress != "" {
		text = strings.ReplaceAll(text, stub.Host, n.stubAddress)
	}
	return text
}

// pythonImport matches the part of a statement that names modules.
var pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+[\w.]+|import[ \t]+[\w., \t]+)`)

// pythonToServer is the step that Python's code needs beside toServer. After `import f.shop.lib`, code spells the name
// out at each use, so an imported name is changed everywhere. Any other is left, since f.shop may be a variable's field.
func (n names) pythonToServer(code string) string {
	var imported []string
	for _, statement := range pythonImport.FindAllString(code, -1) {
		for _, parts := range n.module.FindAllStringSubmatch(statement, -1) {
			imported = append(imported, parts[2])
		}
	}
	return n.module.ReplaceAllStringFunc(code, func(found string) string {
		parts := n.module.FindStringSubmatch(found)
		if !slices.ContainsFunc(imported, func(name string) bool { return strings.HasPrefix(parts[2]+".", name+".") }) {
			return found
		}
		return parts[1] + "f." + n.tenant + "." + parts[2]
	})
}

func (n names) fromServer(text string) string {
	pairs := []string{n.place(""), "", "f." + n.tenant + ".", ""}
	if n.stubAddress != "" {
		pairs = append(pairs, n.stubAddress, stub.Host)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// mapText changes every string and key of a value.
func mapText(value *document.Value, change func(string) string) *document.Value {
	switch value.Kind() {
	case document.String:
		return document.NewString(change(value.Text()))
	case document.Object:
		fields := make([]document.Field, len(value.Fields()))
		for i, field := range value.Fields() {
			fields[i] = document.Field{Key: change(field.Key), Value: mapText(field.Value, change)}
		}
		return document.NewObject(fields...)
	default:
		return value.MapItems(func(item *document.Value) *document.Value { return mapText(item, change) })
	}
}
