package check

import (
	"slices"
	"strings"

	"aievals/internal/run"
)

// MissingTools lists the tools, beyond those offered, without which no attempt on a surface can pass the checks.
// Alternatives are listed only if none of them will do, and then as one entry with | between them.
func MissingTools(specs []Spec, surface run.Surface, offered []string) (missing []string) {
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
				lacks = append(lacks, strings.Join(MissingTools(alternative, surface, offered), " and "))
			}
			if !slices.Contains(lacks, "") {
				missing = append(missing, strings.Join(lacks, "|"))
			}
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
