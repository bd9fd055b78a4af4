package lint

import (
	"errors"

	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/windmill/signature"
)

var (
	parserChild = sandbox.RegisterAnswerer("parser", answerQuestion)
	parseEffort = signature.ParseEffort
)

// question asks about one script, or about an app's frontend if it has one.
type question struct {
	Language, Source, Entry string
	Frontend                filetree.Tree
}

type answer struct {
	signature.Answer
	Bundle bundle
}

func answerQuestion(q question) (a answer, err error) {
	if len(q.Frontend) > 0 {
		return answer{Bundle: bundleFrontend(q.Frontend, q.Entry)}, nil
	}
	a.Answer, err = signature.AnswerOf(signature.Parse(q.Language, q.Source, q.Entry))
	return a, err
}

// ask returns a *document.SyntaxError for whatever is the source's fault.
func (p *pass) ask(q question) (answer, error) {
	a, err := p.parser.Ask(p.ctx, q)
	if err != nil {
		return a, blameSource(err)
	}
	return a, a.Err()
}

// blameSource makes a limit that a parser reached the source's fault.
func blameSource(err error) error {
	if overwhelmed, ok := errors.AsType[*sandbox.OverwhelmedError](err); ok {
		return signature.Unparsable(overwhelmed.Cause)
	}
	return err
}
