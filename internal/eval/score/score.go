// Package score applies layers 1 and 2 to an artifact, whichever surface made it.
package score

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"aievals/internal/eval/check"
	"aievals/internal/eval/reply"
	"aievals/internal/model/provider"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/windmill"
)

// Scorer scores artifacts, and is safe for concurrent use. Its zero value is enough for text cases.
type Scorer struct {
	// Runtime is called only for a case that RunsCode.
	Runtime func() (check.Runtime, error)
}

// RunsCode reports whether scoring the case needs a runtime and the sandbox.
func RunsCode(c *suite.Case) bool {
	return isLinted(c) || check.RunsCode(c.Checks)
}

// MayUse reports whether an artifact for the case may hold code in a language, and so need its runtime to be scored.
func MayUse(c *suite.Case, language string) bool {
	return isLinted(c) && (c.Artifact.Language == "" || c.Artifact.Language == language)
}

// Ready returns a *run.Fault if no artifact for the case could be scored here, so that none need be paid for.
func (s *Scorer) Ready(c *suite.Case, offer run.Offer) error {
	_, err := s.runtimeFor(c, offer)
	return err
}

func (s *Scorer) runtimeFor(c *suite.Case, offer run.Offer) (check.Runtime, error) {
	switch language := c.Artifact.Language; {
	case !RunsCode(c):
		return check.Runtime{}, nil
	case language != "" && !slices.Contains(offer.Languages, language):
		return check.Runtime{}, run.Faultf(run.ClassUnsupported, "the case asks for %s, and the languages on offer are %s", language, strings.Join(offer.Languages, ", "))
	case s.Runtime == nil:
		return check.Runtime{}, errors.New("this scorer cannot run code")
	}
	runtime, err := s.Runtime()
	if err != nil {
		return runtime, run.Faultf(run.ClassUnsupported, "%v", err)
	}
	return runtime, nil
}

// Score lists every check of the case, those not reached included. An error means that the attempt is unscored.
func (s *Scorer) Score(ctx context.Context, c *suite.Case, g *run.Generation, offer run.Offer) (run.Score, error) {
	// First of all: counting only the failures of a case that cannot be passed here would make an outage a score.
	runtime, err := s.runtimeFor(c, offer)
	if err != nil {
		return run.Score{}, err
	}
	validity, task := planValidity(c), check.NotReachedOn(g.Surface, c.Checks)
	main, failure := findArtifact(c, g)
	if fault := storedEnding(g); fault != nil {
		if failure = fault; fault.Class.Outcome() != run.OutcomeFail {
			return run.Score{}, fault
		}
	}
	if failure != nil {
		settle(&validity[0], failure.Message)
		return verdict(append(validity, task...), failure), nil
	}
	if g.Surface != "" && c.Artifact.Kind == run.KindText && reply.Inseparable(string(g.Files[main])) {
		return run.Score{}, run.Faultf(run.ClassUnsupported, "the reply starts with reasoning whose end the server has dropped: turn on the server's reasoning parser")
	}
	settle(&validity[0], "")

	env := &check.Env{
		Artifact: c.Artifact, Generation: withoutReasoning(*g), Main: main, Initial: c.Initial, Workspace: c.Workspace, Offer: offer,
		Prompt: c.UserPrompt, Reference: c.Reference, Deployed: g.Files, Runtime: runtime,
	}
	if isLinted(c) {
		err = checkValidity(ctx, c, env, validity[1:])
	}
	if err == nil && allPassed(validity) {
		task, err = check.Run(ctx, c.Checks, env)
	}
	// Code that a cancel killed has not failed.
	if ctx.Err() != nil && RunsCode(c) {
		return run.Score{}, context.Cause(ctx)
	}
	if err != nil {
		if failure = run.FaultOf(err); failure.Class.Outcome() != run.OutcomeFail {
			return run.Score{}, fmt.Errorf("checking %s: %w", c.ID, err)
		}
	}
	score := verdict(append(validity, task...), failure)
	if runtime.Sandbox != nil {
		score.Sandbox = runtime.Sandbox.Mode()
	}
	return score, nil
}

// storedEnding is the fault in a server's own word for the end of a reply, as a generation of scoring version 1 may hold it.
func storedEnding(g *run.Generation) *run.Fault {
	reason := g.Trace.StopReason
	if stop, fault := provider.Ending(reason, g.Reply); stop != reason && reason != run.StopToolsRefused && !strings.HasPrefix(reason, "exit ") {
		return fault
	}
	return nil
}

// withoutReasoning keeps reasoning from the checks that read what the model said. The stored transcript keeps it.
func withoutReasoning(g run.Generation) *run.Generation {
	g.Reply, g.Transcript = reply.Answer(g.Reply, g.Transcript...), slices.Clone(g.Transcript)
	for i, message := range g.Transcript {
		if message.Role == run.RoleAssistant {
			g.Transcript[i].Text = reply.Answer(message.Text, g.Transcript[:i]...)
		}
	}
	return &g
}

// findArtifact names the main file, which an artifact of kind files need not have.
func findArtifact(c *suite.Case, g *run.Generation) (string, *run.Fault) {
	if g.Failure != nil {
		return "", g.Failure
	}
	if c.Artifact.Kind == run.KindFiles {
		if len(g.Files) == 0 {
			return "", run.Faultf(run.ClassNoArtifact, "it left no files")
		}
		return c.Artifact.Path, nil
	}
	main, err := windmill.MainFile(g.Files, c.Artifact)
	if err != nil {
		return "", run.Faultf(run.ClassNoArtifact, "%v", err)
	}
	// Silence would pass every not_ check.
	if !bytes.ContainsFunc(g.Files[main], func(r rune) bool { return !unicode.IsSpace(r) && !unicode.In(r, unicode.Cf, unicode.Cc) }) {
		return "", run.Faultf(run.ClassNoArtifact, "%s is empty", main)
	}
	return main, nil
}

func allPassed(checks []run.Check) bool {
	return !slices.ContainsFunc(checks, func(result run.Check) bool { return !result.Passed })
}

func verdict(checks []run.Check, failure *run.Fault) run.Score {
	passed := failure == nil && allPassed(checks)
	score := run.Score{Outcome: run.OutcomeFail, Checks: checks, DeterministicPass: &passed}
	if passed {
		score.Outcome = run.OutcomePass
	}
	if failure != nil {
		score.Class, score.Error = failure.Class, failure.Message
	}
	return score
}
