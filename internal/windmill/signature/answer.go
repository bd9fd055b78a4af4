package signature

import (
	"errors"
	"time"

	"aievals/internal/project/input/document"
)

// ParseEffort is the processor time to allow for one source, which takes milliseconds. TypeScript that a model wrote
// must be parsed in a process that can be killed: see CheckSize.
const ParseEffort = 10 * time.Second

// Answer is what Parse returns, in a form that can cross from such a process as JSON.
type Answer struct {
	Script  *Script
	Refusal *document.SyntaxError
}

// AnswerOf wraps the results of Parse. It returns an error that is not the source's fault.
func AnswerOf(script *Script, err error) (Answer, error) {
	if refusal, ok := errors.AsType[*document.SyntaxError](err); ok {
		return Answer{Refusal: refusal}, nil
	}
	return Answer{Script: script}, err
}

// Err is the refusal, if there is one.
func (a Answer) Err() error {
	if a.Refusal != nil {
		return a.Refusal
	}
	return nil
}

// Unparsable is the refusal of a source that took its parser to a limit. cause completes a sentence about the parser.
func Unparsable(cause string) *document.SyntaxError {
	return &document.SyntaxError{Message: "it cannot be parsed: the parser " + cause}
}
