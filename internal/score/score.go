// Package score applies layers 1 and 2 to an artifact, whichever surface made it.
package score

import (
	"context"
	"fmt"
	"strings"

	"aievals/internal/check"
	"aievals/internal/run"
	"aievals/internal/suite"
	"aievals/internal/windmill"
)

// Scorer scores artifacts. Its zero value is enough for text cases.
type Scorer struct{}

// RunsCode reports whether scoring the case needs a runtime and the sandbox.
func RunsCode(c *suite.Case) bool {
	for _, result := range check.NotReached(c.Checks) {
		if result.Stage == run.StageExecution {
			return true
		}
	}
	return false
}

// Score lists every check of the case, those not reached included. An error means that the attempt is unscored.
func (s *Scorer) Score(ctx context.Context, c *suite.Case, g *run.Generation, offer run.Offer) (run.Score, error) {
	exists := run.Check{Name: "artifact exists", Layer: run.LayerValidity}
	if c.Artifact.Kind != run.KindText {
		exists.Stage = run.StageParse
	}
	main, failure := findArtifact(c, g)
	if failure != nil {
		exists.Detail = failure.Message
		return verdict(append([]run.Check{exists}, check.NotReached(c.Checks)...), failure), nil
	}
	exists.Passed = true

	env := &check.Env{Artifact: c.Artifact, Generation: g, Main: main, Initial: c.Initial, Workspace: c.Workspace, Offer: offer}
	results, err := check.Run(ctx, c.Checks, env)
	if err != nil {
		if failure = run.FaultOf(err); failure.Class.Outcome() != run.OutcomeFail {
			return run.Score{}, fmt.Errorf("checking %s: %w", c.ID, err)
		}
	}
	return verdict(append([]run.Check{exists}, results...), failure), nil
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
	if strings.TrimSpace(string(g.Files[main])) == "" {
		return "", run.Faultf(run.ClassNoArtifact, "%s is empty", main)
	}
	return main, nil
}

func verdict(checks []run.Check, failure *run.Fault) run.Score {
	passed := failure == nil
	for _, result := range checks {
		passed = passed && result.Passed
	}
	score := run.Score{Outcome: run.OutcomeFail, Checks: checks, DeterministicPass: &passed}
	if passed {
		score.Outcome = run.OutcomePass
	}
	if failure != nil {
		score.Class, score.Error = failure.Class, failure.Message
	}
	return score
}
