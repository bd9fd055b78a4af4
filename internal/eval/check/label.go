package check

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"aievals/internal/eval/label"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Label holds the check on a classifier's answer.
var Label = []Def{
	Define(readLabel, Def{
		Name: "label", Doc: "The text is this label, apart from letter case, markup and punctuation.",
		Schema: schema.Literal, Column: true, Options: []Option{in},
	}),
}

type isLabel struct {
	target
	Label string `json:"label"`
}

func readLabel(s Source) *isLabel {
	c := &isLabel{readTarget(s), strings.TrimSpace(NormalText(s.Value.Literal()))}
	if c.Label == "" {
		s.Value.Expected("a label, such as billing")
	}
	return c
}

func (c *isLabel) Plan() []run.Check {
	return c.plan("label " + input.Quote(c.Label))
}

// Run leaves a wrong text as evidence, from which the confusion matrix is counted.
func (c *isLabel) Run(_ context.Context, env *Env) ([]Verdict, error) {
	var evidence *run.Evidence
	verdicts := c.examine(env, true, func(text string) string {
		if text = strings.TrimSpace(text); text == c.Label || label.Key(text) == label.Key(c.Label) {
			return ""
		}
		evidence = cmp.Or(evidence, Mismatch(c.Label, text))
		return fmt.Sprintf("is %s, not the label %s", input.Quote(text), input.Quote(c.Label))
	})
	verdicts[0].Evidence = evidence
	return verdicts, nil
}

// LabelOf is the label that the checks ask for. It is empty unless they ask for exactly one.
func LabelOf(specs []Spec) (wanted string) {
	for _, spec := range specs {
		if c, ok := spec.Checker.(*isLabel); ok && wanted != "" {
			return ""
		} else if ok {
			wanted = c.Label
		}
	}
	return wanted
}
