package check

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Text holds the checks that compare or search text.
var Text = []Def{
	Define(readEquals, Def{
		Name: "equals", Doc: "The text is this, apart from the space around it.",
		Schema: schema.Literal, Column: true, Options: []Option{in},
	}),
	Define(readContains, Def{
		Name: "contains", Doc: "The text holds this.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Options: []Option{in},
	}),
	Define(readContains, Def{
		Name: "not_contains", Doc: "The text does not hold this.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Options: []Option{in},
	}),
	Define(readContains, Def{
		Name: "icontains", Doc: "The text holds this, in any letter case and typography.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Options: []Option{in},
	}),
	Define(readContains, Def{
		Name: "not_icontains", Doc: "The text does not hold this, in any letter case and typography.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Options: []Option{in},
	}),
	Define(readRegex, Def{
		Name: "regex", Doc: "The text has a match of this RE2 pattern.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Patterns: true, Options: []Option{in},
	}),
	Define(readRegex, Def{
		Name: "not_regex", Doc: "The text has no match of this RE2 pattern.",
		Schema: schema.OneOrList(schema.Literal), Column: true, Each: true, Patterns: true, Options: []Option{in},
	}),
}

// equals compares whole texts, less the space around them.
type equals struct {
	target
	Text string `json:"text"`
}

func readEquals(s Source) *equals {
	return &equals{readTarget(s), strings.TrimSpace(NormalText(s.Value.Literal()))}
}

func (c *equals) Plan() []run.Check {
	return c.plan("equals " + input.Quote(c.Text))
}

func (c *equals) Run(_ context.Context, env *Env) ([]Verdict, error) {
	var evidence *run.Evidence
	verdicts := c.examine(env, true, func(text string) string {
		if text = strings.TrimSpace(text); text == c.Text {
			return ""
		}
		evidence = cmp.Or(evidence, Mismatch(c.Text, text))
		got, want := strings.Split(text, "\n"), strings.Split(c.Text, "\n")
		for i := range min(len(got), len(want)) {
			if i > 0 && got[i-1] == want[i-1] && got[i] != want[i] {
				return fmt.Sprintf("has %s on line %d, not %s", input.Quote(got[i]), i+1, input.Quote(want[i]))
			}
		}
		return fmt.Sprintf("is %s, not %s", input.Quote(text), input.Quote(c.Text))
	})
	verdicts[0].Evidence = evidence
	return verdicts, nil
}

type contains struct {
	target
	Text       string `json:"text"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
	Not        bool   `json:"not,omitempty"`
}

func readContains(s Source) *contains {
	name, not := strings.CutPrefix(s.Kind, "not_")
	c := &contains{readTarget(s), NormalText(s.Value.Literal()), name == "icontains", not}
	if c.Text == "" {
		s.Value.Failf("expected some text: every text contains an empty one")
	}
	return c
}

func (c *contains) Plan() []run.Check {
	name := "contains"
	if c.IgnoreCase {
		name = "icontains"
	}
	return c.plan(negated(c.Not, name) + " " + input.Quote(c.Text))
}

func (c *contains) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return c.unlessRedacted(env, c.Not, c.examine(env, c.Not, func(text string) string {
		searched, wanted := text, c.Text
		if c.IgnoreCase {
			fold := looseFor(wanted)
			searched, wanted = fold(searched), fold(wanted)
		}
		switch at := strings.Index(searched, wanted); {
		case c.Not && at >= 0:
			return fmt.Sprintf("contains %s on line %d", input.Quote(c.Text), lineAt(searched, at))
		case !c.Not && at < 0:
			return "does not contain " + input.Quote(c.Text) + excerpt(env, text)
		default:
			return ""
		}
	}))
}

// regex searches the text less the space around it, so that ^yes$ accepts a final line break.
type regex struct {
	target
	Pattern *pattern.Pattern `json:"pattern"`
	Not     bool             `json:"not,omitempty"`
}

func readRegex(s Source) *regex {
	return &regex{readTarget(s), readPattern(s.Value), s.Kind == "not_regex"}
}

// doubledEscape finds \\d+ and the like, as they are pasted from JSON or from code.
var doubledEscape = regexp.MustCompile(`(^|[^\\])\\\\([dsw][+*{]|b$)`)

func readPattern(v input.Value) *pattern.Pattern {
	text := NormalText(v.Literal())
	parsed, err := pattern.Parse(text)
	switch {
	case err != nil:
		v.Failf("expected a regular expression in RE2 syntax, which has no lookaround or backreferences: %s",
			strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	case text == "":
		v.Failf("expected a regular expression: an empty one matches every text")
	case strings.Contains(text, "\b"):
		v.Failf(`in double quotes \b is a backspace, not a word boundary: use single quotes, or write \\b`)
	case doubledEscape.MatchString(text):
		v.Failf(`outside double quotes \\ matches a backslash: write one, as in \d, or [\\] if a backslash is meant`)
	case strings.HasSuffix(text, "\n"):
		v.Failf(`the pattern ends in a line break: drop it or, if it is meant, write \n in single quotes, or \\n in double ones`)
	}
	return parsed
}

func (c *regex) Plan() []run.Check {
	return c.plan(negated(c.Not, "regex") + " /" + strings.ReplaceAll(c.Pattern.String(), "\n", `\n`) + "/")
}

func (c *regex) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return c.unlessRedacted(env, c.Not, c.examine(env, c.Not, func(text string) string {
		trimmed := strings.TrimSpace(text)
		switch match := c.Pattern.Find(trimmed); {
		case c.Not && match != nil:
			line := lineAt(text, strings.Index(text, trimmed)+match[0])
			return fmt.Sprintf("matches on line %d: %s", line, input.Quote(trimmed[match[0]:match[1]]))
		case !c.Not && match == nil:
			return "has no match" + excerpt(env, trimmed)
		default:
			return ""
		}
	}))
}

// excerpt quotes the start of a reply, which is often all of it. The start of a source file would explain nothing.
func excerpt(env *Env, text string) string {
	if env.Artifact.Kind != run.KindText {
		return ""
	}
	return ": it is " + input.Quote(text)
}

func negated(not bool, name string) string {
	if not {
		return "not_" + name
	}
	return name
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:offset], "\n")
}
