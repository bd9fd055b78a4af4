package check

import (
	"slices"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Missing lists the tools, beyond those offered, without which no attempt on a surface can pass the checks. more, if set,
// adds what else a check demands. Alternatives are listed only if none of them will do, and then as one entry with |
// between them.
func Missing(specs []Spec, surface run.Surface, offered []string, more func(Spec) []string) (missing []string) {
	demand := func(t traced, choices ...string) {
		isOffered := func(name string) bool {
			return slices.ContainsFunc(offered, func(tool string) bool { return strings.EqualFold(name, tool) })
		}
		if !t.Not && slices.Contains(t.Surfaces, surface) && !slices.ContainsFunc(choices, isOffered) {
			missing = append(missing, strings.Join(choices, "|"))
		}
	}
	for _, spec := range specs {
		switch c := spec.Checker.(type) {
		case *toolUsed:
			demand(c.traced, c.Tools...)
		case *toolArgs:
			demand(c.traced, c.Tool)
		case *anyOf:
			var lacks []string
			for _, alternative := range c.Alternatives {
				lacks = append(lacks, strings.Join(Missing(alternative, surface, offered, more), " and "))
			}
			if !slices.Contains(lacks, "") {
				missing = append(missing, strings.Join(lacks, "|"))
			}
		default:
			if more != nil {
				missing = append(missing, more(spec)...)
			}
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

// MustWrite is the glob of a file that the check demands to be added or changed, given the starting files, or nothing.
func (s Spec) MustWrite(initial filetree.Tree) string {
	switch c := s.Checker.(type) {
	case *fileExists:
		return When(len(matching(initial, c.Glob)) == 0, c.Glob)
	case *changed:
		return c.Glob
	default:
		return ""
	}
}

// MustHold is text that the check demands, or nothing.
func (s Spec) MustHold() string {
	if c, ok := s.Checker.(*contains); ok && !c.Not {
		return c.Text
	}
	return ""
}

// ReadsCalls reports whether any of the checks looks at the tool calls that a target reports.
func ReadsCalls(specs []Spec) bool {
	return len(CheckedTools(specs)) > 0
}

// CheckedTools names the tools that those checks are about.
func CheckedTools(specs []Spec) (names []string) {
	for _, spec := range specs {
		switch c := spec.Checker.(type) {
		case *toolUsed:
			if c.appliesOn(run.SurfaceTarget) {
				names = append(names, c.Tools...)
			}
		case *toolArgs:
			if c.appliesOn(run.SurfaceTarget) {
				names = append(names, c.Tool)
			}
		case *anyOf:
			names = append(names, CheckedTools(slices.Concat(c.Alternatives...))...)
		}
	}
	return names
}
