package script

import (
	"crypto/sha256"
	"errors"
	"sync"

	"aievals/internal/sandbox"
	"aievals/internal/windmill/document"
	"aievals/internal/windmill/signature"
)

var (
	parserChild = sandbox.RegisterAnswerer("script-parser", func(q source) (signature.Answer, error) {
		return signature.AnswerOf(signature.Parse(q.Language, q.Content, q.Entry))
	})
	parseEffort = signature.ParseEffort
)

type source struct{ Language, Content, Entry string }

// rememberedMax bounds what a long-lived worker remembers.
const rememberedMax = 1024

// remembered spares a child for each further execution of the same artifact. Its values are never changed.
var remembered = struct {
	sync.Mutex
	answers map[[sha256.Size]byte]signature.Answer
}{answers: map[[sha256.Size]byte]signature.Answer{}}

// parseTypeScript never parses in this process, which some sources would hang. A refusal is the script's own fault.
func (j *job) parseTypeScript(content, entry string) (signature.Answer, error) {
	question := source{j.Language, content, entry}
	key := sha256.Sum256(document.Encode(question))
	remembered.Lock()
	answer, known := remembered.answers[key]
	remembered.Unlock()
	if known {
		return answer, nil
	}
	answer, err := j.session.parser.Ask(j.ctx, question)
	if overwhelmed, ok := errors.AsType[*sandbox.OverwhelmedError](err); ok {
		return signature.Answer{Refusal: signature.Unparsable(overwhelmed.Cause)}, nil
	}
	if err != nil {
		return answer, err
	}
	remembered.Lock()
	defer remembered.Unlock()
	if len(remembered.answers) == rememberedMax {
		clear(remembered.answers)
	}
	remembered.answers[key] = answer
	return answer, nil
}
