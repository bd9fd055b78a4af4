package checks

import (
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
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

// Missing lists the tools and parts, beyond the chat's, without which no attempt on a surface can pass the checks.
func (chat Chat) Missing(specs []check.Spec, surface run.Surface) []string {
	return check.Missing(specs, surface, chat.Tools, func(spec check.Spec) []string {
		parts := []string{PartOf(spec.MustWrite(chat.Files))}
		if part := PartOf(spec.MustHold()); strings.HasSuffix(part, "_module") {
			parts = append(parts, part)
		}
		if c, ok := spec.Checker.(*flowFields); ok {
			parts = append(parts, map[string]string{"failure": "failure_module", "preprocessor": "preprocessor_module"}[c.Step])
			for i, rule := range c.Rules {
				if c.Step == "" && rule.Path != "value" && c.Rules[i:i+1].Fault(chat.Flow) != "" {
					part, _, _ := strings.Cut(strings.TrimPrefix(rule.Path, "value."), ".")
					parts = append(parts, part)
				}
			}
		}
		return slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == "*" || chat.Makes(part) })
	})
}
