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

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/host"
	"aievals/internal/eval/reply"
	"aievals/internal/eval/runtimes"
	"aievals/internal/model/provider"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Scorer scores artifacts, and is safe for concurrent use. Its zero value is enough for text cases.
type Scorer struct {
	// Host is needed only for a case that runs code.
	Host *host.Host
}

// New makes a Scorer before any model call, for the cases to come, which a fleet's worker does not know. If they need a
// sandbox, an engine or a runtime that this machine lacks, the error is an *input.Error.
func New(ctx context.Context, h *host.Host, cases []*eval.Case, offer run.Offer) (*Scorer, error) {
	if slices.ContainsFunc(cases, (*eval.Case).RunsCode) {
		if _, err := runtimes.Sandbox(h); err != nil {
			return nil, err
		}
		if err := eval.CheckEngine(ctx, h); err != nil {
			return nil, err
		}
	}
	for _, language := range offer.Languages {
		mayUse := func(c *eval.Case) bool {
			return c.Validity() != nil && (c.Artifact.Language == "" || c.Artifact.Language == language)
		}
		if !slices.ContainsFunc(cases, mayUse) {
			continue
		}
		_, err := runtimes.Toolchain(h).Runtime(ctx, language)
		if _, lacking := errors.AsType[*run.Fault](err); lacking {
			return nil, input.Errorf("%v\nTo do without %s, leave it out of `languages` in the settings.", err, language)
		} else if err != nil {
			return nil, err
		}
	}
	return &Scorer{h}, nil
}

// Ready returns a *run.Fault if no artifact for the case could be scored here, so that none need be paid for.
func (s *Scorer) Ready(c *eval.Case, offer run.Offer) error {
	_, err := s.sandboxFor(c, offer)
	return err
}

// sandboxFor names the sandbox that the case's code runs in, if it runs any.
func (s *Scorer) sandboxFor(c *eval.Case, offer run.Offer) (string, error) {
	switch language := c.Artifact.Language; {
	case !c.RunsCode():
		return "", nil
	case language != "" && !slices.Contains(offer.Languages, language):
		return "", run.Faultf(run.ClassUnsupported, "the case asks for %s, and the languages on offer are %s", language, strings.Join(offer.Languages, ", "))
	case s.Host == nil:
		return "", errors.New("this scorer cannot run code")
	}
	box, err := runtimes.Sandbox(s.Host)
	if err != nil {
		return "", run.Faultf(run.ClassUnsupported, "%v", err)
	}
	return box.Mode(), nil
}

// Score lists every check of the case, those not reached included. An error means that the attempt is unscored.
func (s *Scorer) Score(ctx context.Context, c *eval.Case, g *run.Generation, offer run.Offer) (run.Score, error) {
	// First of all: counting only the failures of a case that cannot be passed here would make an outage a score.
	sandbox, err := s.sandboxFor(c, offer)
	if err != nil {
		return run.Score{}, err
	}
	var checks []run.Check
	var failure *run.Fault
	turns := g.EachTurn()
	for index := range c.Turns() {
		own := c.Turn(index)
		results := append(planValidity(own), check.NotReachedOn(g.Surface, own.Checks)...)
		var fault *run.Fault
		switch {
		case index < len(turns) && c.Excuses(index, &turns[index]):
			continue
		case index < len(turns):
			if results, fault, err = s.scoreTurn(ctx, own, &turns[index], c.StartOf(index, g.Turns), offer); err != nil {
				return run.Score{}, err
			}
		case failure != nil:
		case eval.EndsInCall(&turns[len(turns)-1]):
			fault = run.Faultf(run.ClassNoArtifact, "it was never asked, since a call to a tool without a result had ended the attempt")
			results[0].Settle(fault.Message)
		case allPassed(checks):
			return run.Score{}, run.Faultf(run.ClassUnsupported, "the case has %d turns, and the answer ends after turn %d", c.Turns(), len(turns))
		}
		for _, result := range results {
			result.Name = eval.InTurn(index, result.Name)
			checks = append(checks, result)
		}
		if failure == nil && fault != nil {
			failure = run.Faultf(fault.Class, "%s", eval.InTurn(index, fault.Message))
		}
	}
	score := verdict(checks, failure)
	if slices.ContainsFunc(checks, func(result run.Check) bool { return result.Passed }) {
		score.Sandbox = sandbox
	}
	return score, nil
}

// scoreTurn checks one turn, which began with the files in start.
func (s *Scorer) scoreTurn(ctx context.Context, c *eval.Case, g *run.Generation, start filetree.Tree, offer run.Offer) (_ []run.Check, _ *run.Fault, err error) {
	validity, task := planValidity(c), check.NotReachedOn(g.Surface, c.Checks)
	main, failure := findArtifact(c, g)
	if fault := storedEnding(g); fault != nil {
		if failure = fault; fault.Class.Outcome() != run.OutcomeFail {
			return nil, nil, fault
		}
	}
	if failure != nil && failure.Class == run.ClassRefusal && check.AcceptsRefusal(c.Checks) {
		refused := *g
		refused.Files = filetree.Overlay(g.Files, filetree.Tree{run.ReplyFile: []byte(g.Reply)})
		refused.Failure, g, main, failure = failure, &refused, run.ReplyFile, nil
	}
	if failure != nil {
		validity[0].Settle(failure.Message)
		return append(validity, task...), failure, nil
	}
	whole := eval.SurfaceOf(g.Surface).Whole
	if g.Surface != "" && !whole && c.Artifact.Kind == run.KindText && reply.Inseparable(string(g.Files[main])) {
		return nil, nil, run.Faultf(run.ClassUnsupported, "the reply starts with reasoning whose end the server has dropped: turn on the server's reasoning parser")
	}
	validity[0].Settle("")

	if !whole {
		g = withoutReasoning(*g)
	}
	env := c.Env(s.Host, g, main, offer)
	if len(validity) > 1 {
		err = c.Validity().Run(ctx, c, env, validity[1:])
	}
	if err == nil && allPassed(validity) {
		env.Initial = start
		task, err = check.Run(ctx, c.Checks, env)
	}
	// Code that a cancel killed has not failed.
	if ctx.Err() != nil && c.RunsCode() {
		return nil, nil, context.Cause(ctx)
	}
	if err != nil {
		if failure = run.FaultOf(err); failure.Class.Outcome() != run.OutcomeFail {
			return nil, nil, fmt.Errorf("checking %s: %w", c.ID, err)
		}
	}
	return append(validity, task...), failure, nil
}

// storedEnding is the fault in a server's own word for the end of a reply, as a generation of scoring version 1 may hold it.
func storedEnding(g *run.Generation) *run.Fault {
	reason := g.Trace.StopReason
	if stop, fault := provider.Ending(reason, g.Reply); stop != reason && reason != run.StopToolsRefused && !strings.HasPrefix(reason, "exit ") {
		return fault
	}
	return nil
}

// planValidity lists the checks of layer 1, none of them reached yet.
func planValidity(c *eval.Case) []run.Check {
	planned := []run.Check{{Name: "artifact exists"}}
	if validity := c.Validity(); validity != nil {
		planned[0].Stage = run.StageParse
		planned = append(planned, validity.Checks...)
	}
	for i := range planned {
		planned[i].Layer, planned[i].NotReached = run.LayerValidity, true
	}
	return planned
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
func findArtifact(c *eval.Case, g *run.Generation) (string, *run.Fault) {
	if g.Failure != nil {
		return "", g.Failure
	}
	main, err := c.Kind().Main(g.Files, c.Artifact)
	if err != nil {
		return "", run.Faultf(run.ClassNoArtifact, "%v", err)
	}
	if eval.EndsInCall(g) && (len(c.Tools) > 0 || eval.SurfaceOf(g.Surface).Tools) {
		return main, nil // The call is the answer.
	}
	// Silence would pass every not_ check.
	if !c.Kind().MayBeBlank && !bytes.ContainsFunc(g.Files[main], func(r rune) bool { return !unicode.IsSpace(r) && !unicode.In(r, unicode.Cf, unicode.Cc) }) {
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
