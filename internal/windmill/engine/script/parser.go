package script

import (
	"errors"

	"aievals/internal/sandbox"
	"aievals/internal/windmill/signature"
)

var (
	parserChild = sandbox.RegisterAnswerer("script-parser", func(q signature.Source) (signature.Answer, error) {
		return signature.AnswerOf(signature.Parse(q.Language, q.Content, q.Entry))
	})
	parseEffort = signature.ParseEffort
)

// parseTypeScript never parses in this process, which some sources would hang. A refusal is the script's own fault.
func (j *job) parseTypeScript(content, entry string) (signature.Answer, error) {
	question := signature.Source{Language: j.Language, Content: content, Entry: entry}
	if answer, known := question.Recall(); known {
		return answer, nil
	}
	answer, err := j.session.parser.Ask(j.ctx, question)
	if overwhelmed, ok := errors.AsType[*sandbox.OverwhelmedError](err); ok {
		return signature.Answer{Refusal: signature.Unparsable(overwhelmed.Cause)}, nil
	}
	if err == nil {
		question.Remember(answer)
	}
	return answer, err
}
