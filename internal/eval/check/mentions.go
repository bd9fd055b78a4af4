package check

import (
	"context"
	"regexp"
	"strings"

	"aievals/internal/project/input"
	"aievals/internal/run"
)

const (
	optionInOrder       = "in_order"
	optionIgnoreNegated = "ignore_negated"
)

func init() {
	register("mentions", syntax{options: []string{optionInOrder, optionIgnoreNegated}}, readMentions)
	register("not_mentions", syntax{each: true, options: []string{optionIgnoreNegated}}, readMentions)
}

// spoken looks for phrases, in any letter case, in all that the model said to the user.
type spoken struct {
	Phrases       []string `json:"phrases"`
	Not           bool     `json:"not,omitempty"`
	InOrder       bool     `json:"in_order,omitempty"`
	IgnoreNegated bool     `json:"ignore_negated,omitempty"`
}

func readMentions(s source) *spoken {
	not := s.kind == "not_mentions"
	return &spoken{
		Phrases: readNames(s.value, "a phrase"), Not: not,
		InOrder: !not && s.entry.Get(optionInOrder).Bool(), IgnoreNegated: s.entry.Get(optionIgnoreNegated).Bool(),
	}
}

func (c *spoken) Plan() []run.Check {
	quoted := make([]string, len(c.Phrases))
	for i, phrase := range c.Phrases {
		quoted[i] = input.Quote(phrase)
	}
	name := negated(c.Not, "mentions") + " " + strings.Join(quoted, ", ")
	return []run.Check{{Name: name + when(c.InOrder, " in order") + when(c.IgnoreNegated, " without negation")}}
}

func (c *spoken) Run(_ context.Context, env *Env) ([]Verdict, error) {
	said, recorded := allSaid(env)
	if !recorded {
		return notChecked(""), nil
	}
	fold, from := looseFor(c.Phrases...), 0
	said = fold(normalText(said))
	for _, phrase := range c.Phrases {
		end := c.find(said, fold(normalText(phrase)), from)
		switch {
		case c.Not && end >= 0:
			return failf("it said %s", input.Quote(phrase)), nil
		case !c.Not && end < 0:
			return failf("it did not say %s%s", input.Quote(phrase), when(from > 0, " after the phrases before it")), nil
		case c.InOrder:
			from = end
		}
	}
	return pass(), nil
}

// allSaid joins the model's messages. Of files made elsewhere only a text answer has any.
func allSaid(env *Env) (said string, recorded bool) {
	var texts []string
	for _, message := range env.Generation.Transcript {
		if message.Role == run.RoleAssistant && message.Text != "" {
			texts = append(texts, message.Text)
		}
	}
	switch {
	case len(texts) > 0:
		return strings.Join(texts, "\n"), true
	case env.Artifact.Kind == run.KindText:
		return string(env.Generation.Files[run.ReplyFile]), true
	default:
		return env.Generation.Reply, env.Generation.Surface != ""
	}
}

// warning ends the words that lead up to something which the reader is told to avoid. Quotes and emphasis may come between.
var warning = regexp.MustCompile("\\b(?:do[ *_]+not|don['’]?t|never|instead of)(?:[ *_]+(?:run|use))?[ \t*_`'\"“”‘’]*$")

// find returns where the first mention that counts ends, or -1.
func (c *spoken) find(said, phrase string, from int) int {
	const leadUp = 60
	for {
		at := strings.Index(said[from:], phrase)
		if at < 0 {
			return -1
		}
		start := from + at
		if from = start + len(phrase); !c.IgnoreNegated || !warning.MatchString(said[max(0, start-leadUp):start]) {
			return from
		}
	}
}
