package check

import (
	"context"
	"regexp"
	"strings"

	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

const (
	optionInOrder       = "in_order"
	optionIgnoreNegated = "ignore_negated"
)

var ignoreNegated = Option{Name: optionIgnoreNegated, Doc: `For mentions and not_mentions: "do not run PHRASE" is no mention.`, Schema: schema.Boolean}

// Mentions holds the checks on what the model said.
var Mentions = []Def{
	Define(readMentions, Def{
		Name: "mentions", Doc: "The model said these phrases, in any letter case.",
		Schema: schema.Scalars, Options: []Option{ignoreNegated, {Name: optionInOrder, Doc: "For mentions: each phrase comes after the one before.", Schema: schema.Boolean}},
	}),
	Define(readMentions, Def{
		Name: "not_mentions", Doc: "The model said none of these phrases.",
		Schema: schema.Scalars, Each: true, Options: []Option{ignoreNegated},
	}),
}

// spoken looks for phrases, in any letter case, in all that the model said to the user.
type spoken struct {
	Phrases       []string `json:"phrases"`
	Not           bool     `json:"not,omitempty"`
	InOrder       bool     `json:"in_order,omitempty"`
	IgnoreNegated bool     `json:"ignore_negated,omitempty"`
}

func readMentions(s Source) *spoken {
	not := s.Kind == "not_mentions"
	return &spoken{
		Phrases: ReadNames(s.Value, "a phrase"), Not: not,
		InOrder: !not && s.Entry.Get(optionInOrder).Bool(), IgnoreNegated: s.Entry.Get(optionIgnoreNegated).Bool(),
	}
}

func (c *spoken) Plan() []run.Check {
	quoted := make([]string, len(c.Phrases))
	for i, phrase := range c.Phrases {
		quoted[i] = input.Quote(phrase)
	}
	name := negated(c.Not, "mentions") + " " + strings.Join(quoted, ", ")
	return []run.Check{{Name: name + When(c.InOrder, " in order") + When(c.IgnoreNegated, " without negation")}}
}

func (c *spoken) Run(_ context.Context, env *Env) ([]Verdict, error) {
	said, recorded := allSaid(env)
	if !recorded {
		return notChecked(""), nil
	}
	fold, from := looseFor(c.Phrases...), 0
	said = fold(NormalText(said))
	for _, phrase := range c.Phrases {
		end := c.find(said, fold(NormalText(phrase)), from)
		switch {
		case c.Not && end >= 0:
			return Failf("it said %s", input.Quote(phrase)), nil
		case !c.Not && end < 0:
			return Failf("it did not say %s%s", input.Quote(phrase), When(from > 0, " after the phrases before it")), nil
		case c.InOrder:
			from = end
		}
	}
	return Pass(), nil
}

// allSaid joins the model's messages. Of files made elsewhere only a text answer has any.
func allSaid(env *Env) (said string, recorded bool) {
	var texts []string
	for _, message := range run.Fresh(env.Generation.Transcript) {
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
