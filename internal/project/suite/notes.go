package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/template"
	"aievals/internal/project/input"
)

// note is the first of a file's places that look like one kind of slip. They may be meant, so they are no mistake.
type note struct {
	text string
	more int
}

func (f *caseFile) notef(place string, format string, args ...any) {
	if n := f.notes[format]; n != nil {
		n.more++
		return
	}
	f.notes[format] = &note{text: place + ": " + fmt.Sprintf(format, args...)}
}

func andMore(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more like it)", count)
}

// noteUnfilled is for a case that is no template.
func (f *caseFile) noteUnfilled(c input.Value) {
	for v, text := range c.Texts() {
		if whole, _ := template.Placeholder(text); whole != "" {
			f.notef(v.Place(), "%s is not filled in, and stays as it is: only a case with vars or a dataset is a template", whole)
		}
	}
}

func (f *caseFile) noteNestedVars(written input.Value, vars map[string]any) {
	for v, text := range written.Texts() {
		whole, name := template.Placeholder(text)
		if _, isVariable := vars[name]; isVariable {
			f.notef(v.Place(), "%s is not filled in, and stays as it is: a variable's value is no template", whole)
		}
	}
}

// noteBlankPrompt notices a remark or a total under a table. An empty input may also be what a row is there to test.
func (f *caseFile) noteBlankPrompt(c *added, asked []string) {
	if len(asked) > 0 && !slices.ContainsFunc(asked, func(name string) bool { return c.Vars[name] != nil && c.Vars[name] != "" }) {
		f.notef(c.Source, "the row has no value for %s, so its prompt is the bare template", strings.Join(asked, " or "))
	}
}

// checkInValue matches how promptfoo's sheets name a check inside its cell.
var checkInValue = regexp.MustCompile(`^(not[-_])?(i?contains(-any|-all|-json)?|equals|regex|starts-with|is-json|similar|llm-rubric|grade|factuality|javascript|fn|python)(\([\d.]+\))?:`)

func (f *caseFile) noteCheckInValue(checks input.Value) {
	for v, text := range checks.Texts() {
		if start := checkInValue.FindString(text); start != "" {
			f.notef(v.Place(), "%s is taken letter by letter, %s included: a check is named by its column or key, not in its value", input.Quote(text), input.Quote(start))
		}
	}
}
