package suite

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Select returns, in order of id, the cases that have one of the selected surfaces, one of the selected ids or globs,
// and one of the selected tags. Any name that matches nothing is an *input.Error, so a slip cannot shrink a run.
func (p *Project) Select(selection config.Selection) ([]*eval.Case, error) {
	if len(p.Cases) == 0 {
		return nil, input.Errorf("there are no cases under %s/: ai-evals init writes a starter project", CasesDir)
	}
	selected := slices.Clone(p.Cases)
	var errs []error
	for _, filter := range []struct {
		noun     string
		names    []string
		valuesOf func(*eval.Case) []string
	}{
		{"surface", selection.Surfaces, func(c *eval.Case) []string { return surfaceNames(c.Surfaces) }},
		{"id", selection.Cases, func(c *eval.Case) []string { return []string{c.ID} }},
		{"tag", selection.Tags, func(c *eval.Case) []string { return c.Tags }},
	} {
		if len(filter.names) == 0 {
			continue
		}
		known := map[string]bool{}
		for _, c := range p.Cases {
			for _, value := range filter.valuesOf(c) {
				known[value] = false
			}
		}
		for _, name := range filter.names {
			if !markMatches(known, norm.NFC.String(name), filter.noun == "id") {
				errs = append(errs, input.Errorf("no case has the %s %s; %s", filter.noun, input.Quote(name), input.Suggest(name, sortedKeys(known))))
			}
		}
		selected = slices.DeleteFunc(selected, func(c *eval.Case) bool {
			return !slices.ContainsFunc(filter.valuesOf(c), func(value string) bool { return known[value] })
		})
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	if len(selected) == 0 {
		return nil, input.Errorf("no case has all that was selected: %s", strings.Join(slices.Concat(selection.Surfaces, selection.Cases, selection.Tags), ", "))
	}
	return selected, nil
}

// markMatches sets the values that name picks, and reports whether there were any. An exact name is never a glob.
func markMatches(values map[string]bool, name string, mayBeGlob bool) bool {
	if _, ok := values[name]; ok {
		values[name] = true
		return true
	}
	found := false
	for value := range values {
		if matched, _ := doublestar.Match(name, value); mayBeGlob && matched {
			values[value], found = true, true
		}
	}
	return found
}

// SelectVariants returns the variants that have one of the selected surfaces and one of the selected names. With no
// name selected it returns them all. A name that matches nothing is an *input.Error.
func (p *Project) SelectVariants(selection config.Selection) ([]eval.Variant, error) {
	surfaces := surfaceNames(eval.SurfaceNames())
	for _, name := range selection.Surfaces {
		if !slices.Contains(surfaces, name) {
			return nil, input.Errorf("unknown surface %s; %s", input.Quote(name), input.Suggest(name, surfaces))
		}
	}
	var selected []eval.Variant
	known := map[string]bool{}
	for _, v := range p.Variants {
		if len(selection.Surfaces) > 0 && !slices.Contains(selection.Surfaces, string(v.Surface)) {
			continue
		}
		known[v.Name] = true
		if len(selection.Variants) == 0 || slices.ContainsFunc(selection.Variants, v.IsNamed) {
			selected = append(selected, v)
		}
	}
	for _, name := range selection.Variants {
		if !known[norm.NFC.String(name)] {
			return nil, input.Errorf("no selected surface has the variant %s; %s", input.Quote(name), input.Suggest(name, sortedKeys(known)))
		}
	}
	return selected, nil
}

func surfaceNames(surfaces []run.Surface) []string {
	names := make([]string, len(surfaces))
	for i, surface := range surfaces {
		names[i] = string(surface)
	}
	return names
}

func sortedKeys(set map[string]bool) []string {
	return slices.Sorted(maps.Keys(set))
}
