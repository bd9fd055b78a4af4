package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Fixtures reads what a case names by a path relative to its file. A path that is missing or leads out of the project
// is noted as a mistake at the value, and gives zero.
type Fixtures interface {
	Folder(path input.Value) filetree.Tree
	File(path input.Value) []byte
}

// Case is what a check may know of its case while it is read.
type Case struct {
	Artifact           run.Artifact
	Surfaces           []run.Surface
	Initial, Workspace filetree.Tree
	Fixtures           Fixtures
}

// source is one check as the user wrote it. Mistakes are noted with the values' Failf.
type source struct {
	Case
	// kind is the check's key, and value what follows it.
	kind  string
	value input.Value
	// entry is the mapping that holds the key and its options.
	entry input.Value
}

// syntax says how a kind is written.
type syntax struct {
	// options lists the keys that may stand beside the kind's own, as "in" does.
	options []string
	// each: a list stands for one check per item.
	each bool
	// patterns: [0-9] without quotes is a pattern, though YAML takes it for a list.
	patterns bool
}

type kind struct {
	syntax
	read  func(source) Checker
	blank func() Checker
}

var kinds = map[string]kind{}

// register adds a kind; call it from init. What read returns after it has noted a mistake is never run.
func register[T any, C interface {
	*T
	Checker
}](name string, how syntax, read func(source) C) {
	kinds[name] = kind{
		syntax: how,
		read:   func(s source) Checker { return read(s) },
		blank:  func() Checker { return C(new(T)) },
	}
}

// Kinds maps the name of each kind to the options that may stand beside it.
func Kinds() map[string][]string {
	options := map[string][]string{}
	for name, kind := range kinds {
		options[name] = kind.options
	}
	return options
}

// Parse reads a case's artifact_checks. Mistakes are noted in the list's file.
func Parse(list input.Value, c Case) []Spec {
	known := slices.Sorted(maps.Keys(kinds))
	var specs []Spec
	for _, entry := range list.List() {
		if !entry.IsMap() {
			entry.Expected("a check such as {contains: total}")
			continue
		}
		var names, options []string
		for _, key := range entry.Keys() {
			if kind, ok := kinds[key]; ok {
				names, options = append(names, key), append(options, kind.options...)
			}
		}
		if len(names) == 0 && !slices.ContainsFunc(entry.Keys(), func(key string) bool { return key != optionIn }) {
			entry.Failf("names no check; %s", input.Suggest("", known))
			continue
		}
		entry.Map(slices.Concat(known, options)...)
		specs = append(specs, ParseKeys(entry, names, c)...)
	}
	return specs
}

// ParseKeys reads the checks of these kinds that a mapping holds, and leaves its other keys to the caller.
func ParseKeys(entry input.Value, names []string, c Case) []Spec {
	var specs []Spec
	for _, name := range names {
		kind, value := kinds[name], entry.Get(name)
		if !value.Present() {
			continue
		}
		if whole := value.Bracketed(); kind.patterns && whole.Given() && pattern.IsClass(whole.Text()) {
			value = whole
		}
		values := []input.Value{value}
		if kind.each && value.Given() {
			if values = value.List(); len(values) == 0 {
				value.Failf("an empty list checks nothing")
			}
		}
		for _, value := range values {
			specs = append(specs, Spec{name, kind.read(source{c, name, value, entry})})
		}
	}
	return specs
}

// readGlob reads a pattern for files of the artifact. One that could never match is refused, as file_absent would
// then always pass.
func readGlob(v input.Value) string {
	const what = "a path or glob inside the artifact, with / between folders, such as f/evals/*.ts"
	glob := strings.TrimPrefix(v.Required(what).Word(), "./")
	if filetree.CheckPath(glob) != nil || !doublestar.ValidatePattern(glob) || strings.Contains(glob, `\`) {
		v.Expected(what)
	}
	return glob
}
