package lint

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"aievals/internal/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/windmill/signature"
)

// esbuild runs in a child, because a few hundred bytes can make it backtrack for years and a goroutine cannot be killed.
var parserChild = sandbox.Register("parser", serveParser)

// parseTime is for all of an artifact's TypeScript, which takes milliseconds.
var parseTime = time.Minute

// question asks about one script, or about an app's frontend if it has one.
type question struct {
	Language, Source, Entry string
	Frontend                filetree.Tree
}

type answer struct {
	Script  *signature.Script
	Refusal *signature.SyntaxError
	Bundle  bundle
}

func (a answer) err() error {
	if a.Refusal != nil {
		return a.Refusal
	}
	return nil
}

func serveParser(stdin io.Reader, stdout io.Writer) error {
	questions, answers := json.NewDecoder(stdin), json.NewEncoder(stdout)
	for questions.More() {
		var q question
		if err := questions.Decode(&q); err != nil {
			return err
		}
		var a answer
		var err error
		if len(q.Frontend) > 0 {
			a.Bundle = bundleFrontend(q.Frontend, q.Entry)
		} else if a.Script, err = signature.Parse(q.Language, q.Source, q.Entry); err != nil && !errors.As(err, &a.Refusal) {
			return err
		}
		if err := answers.Encode(a); err != nil {
			return err
		}
	}
	return nil
}

// parser talks to one child, started on first need.
type parser struct {
	sandbox *sandbox.Sandbox
	process *sandbox.Process
	answers *json.Decoder
	// ended is why the child is gone. None is started after it, or each further source could take as long again.
	ended error
}

// ask returns a *signature.SyntaxError for whatever is the source's fault.
func (p *parser) ask(ctx context.Context, q question) (a answer, err error) {
	if p.ended != nil {
		return a, p.ended
	}
	if p.process == nil {
		if p.process, err = p.sandbox.Start(ctx, sandbox.Command{Function: parserChild, Limits: sandbox.Limits{Time: parseTime}}); err != nil {
			return a, err
		}
		p.answers = json.NewDecoder(p.process.Stdout)
	}
	if json.NewEncoder(p.process.Stdin).Encode(q) == nil && p.answers.Decode(&a) == nil {
		return a, a.err()
	}
	_, _ = io.Copy(io.Discard, p.process.Stdout)
	switch result, err := p.process.Wait(); {
	case err != nil:
		p.ended = err
	case result.Cap != "":
		p.ended = overwhelmed(result)
	default:
		p.ended = fmt.Errorf("the parser %s: %.1000s", result.Cause(), result.Stderr)
	}
	return a, p.ended
}

func (p *parser) close() {
	if p.process != nil {
		p.process.Close()
	}
}

func overwhelmed(result sandbox.Result) error {
	return &signature.SyntaxError{Message: "it cannot be parsed: the parser " + result.Cause()}
}
