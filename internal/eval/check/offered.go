package check

import (
	"regexp"
	"slices"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill/document"
)

// Chat is what a surface's tools can do for one case.
type Chat struct {
	Tools []string
	// Makes reports whether they can add or change a schedule, a trigger, or the part of a flow that has this key.
	Makes func(part string) bool
	// Files is what the case starts with, and Flow its starting flow, or nil.
	Files filetree.Tree
	Flow  *document.Value
}

var namedPart = regexp.MustCompile(`\b(failure_module|preprocessor_module)\b|(?:\.(schedule)|_(trigger))\.yaml`)

// PartOf finds, in a file's name or a check's, a part that only some chats can make. It gives nothing if there is none.
func PartOf(text string) string {
	if found := namedPart.FindStringSubmatch(text); found != nil {
		return found[1] + found[2] + found[3]
	}
	return ""
}

// MissingTools is Missing for tools that can make any file.
func MissingTools(specs []Spec, surface run.Surface, offered []string) []string {
	return Chat{Tools: offered, Makes: func(string) bool { return true }}.Missing(specs, surface)
}

// Missing lists the tools and parts, beyond the chat's, without which no attempt on a surface can pass the checks.
// Alternatives are listed only if none of them will do, and then as one entry with | between them.
func (chat Chat) Missing(specs []Spec, surface run.Surface) (missing []string) {
	demand := func(t traced, choices ...string) {
		isOffered := func(name string) bool {
			return slices.ContainsFunc(chat.Tools, func(tool string) bool { return strings.EqualFold(name, tool) })
		}
		if !t.Not && slices.Contains(t.Surfaces, surface) && !slices.ContainsFunc(choices, isOffered) {
			missing = append(missing, strings.Join(choices, "|"))
		}
	}
	demandPart := func(part string) {
		if part != "" && part != "*" && !chat.Makes(part) {
			missing = append(missing, part)
		}
	}
	for _, spec := range specs {
		switch c := spec.Checker.(type) {
		case *toolUsed:
			demand(c.traced, c.Tools...)
		case *toolArgs:
			demand(c.traced, c.Tool)
		case *flowFields:
			demandPart(map[string]string{"failure": "failure_module", "preprocessor": "preprocessor_module"}[c.Step])
			for _, rule := range c.Rules {
				if c.Step == "" && rule.Path != "value" && !rule.holds(valuesAt(chat.Flow, rule.Path)) {
					part, _, _ := strings.Cut(strings.TrimPrefix(rule.Path, "value."), ".")
					demandPart(part)
				}
			}
		case *fileExists:
			if len(matching(chat.Files, c.Glob)) == 0 {
				demandPart(PartOf(c.Glob))
			}
		case *changed:
			demandPart(PartOf(c.Glob))
		case *anyOf:
			var lacks []string
			for _, alternative := range c.Alternatives {
				lacks = append(lacks, strings.Join(chat.Missing(alternative, surface), " and "))
			}
			if !slices.Contains(lacks, "") {
				missing = append(missing, strings.Join(lacks, "|"))
			}
		default:
			if part := PartOf(c.Plan()[0].Name); (spec.Kind == "contains" || spec.Kind == "icontains") && strings.HasSuffix(part, "_module") {
				demandPart(part)
			}
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
