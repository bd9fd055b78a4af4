package check

import (
	"slices"

	"aievals/internal/eval/schema"
)

// Def is a kind of check, as Define makes it.
type Def struct {
	// Name is its key in a case file.
	Name, Doc string
	Schema    schema.Node
	Options   []Option
	// Each: a list stands for one check per item.
	Each bool
	// Patterns: [0-9] without quotes is a pattern, though YAML takes it for a list.
	Patterns bool
	// Column: it can be a column of a spreadsheet.
	Column bool
	// RunsCode: it needs the sandbox.
	RunsCode bool

	read  func(Source) Checker
	blank func() Checker
}

// Option is a key that may stand beside a check's own, as "in" does.
type Option struct {
	Name, Doc string
	Schema    schema.Node
}

// Define completes a Def with the function that reads it. What read returns after it has noted a mistake is never run.
func Define[T any, C interface {
	*T
	Checker
}](read func(Source) C, def Def) Def {
	def.read, def.blank = func(s Source) Checker { return read(s) }, func() Checker { return C(new(T)) }
	return def
}

var (
	defs   []Def
	byName = map[string]Def{}
)

// Add plugs checks in.
func Add(families ...[]Def) {
	for _, def := range slices.Concat(families...) {
		defs, byName[def.Name] = append(defs, def), def
	}
}

// Defs lists the checks, in the order in which they were added.
func Defs() []Def {
	return slices.Clip(defs)
}

// Columns names the checks that a spreadsheet can have.
func Columns() (names []string) {
	for _, def := range defs {
		if def.Column {
			names = append(names, def.Name)
		}
	}
	return names
}

// Schema is that of one entry of artifact_checks.
func Schema() schema.Node {
	keys := schema.Node{}
	for _, def := range defs {
		keys[def.Name] = def.Schema.Doc(def.Doc)
		for _, option := range def.Options {
			keys[option.Name] = option.Schema.Doc(option.Doc)
		}
	}
	return schema.Record(keys).With("minProperties", 1)
}
