package app

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"aievals/internal/analysis/results"
	"aievals/internal/eval/check"
	"aievals/internal/eval/score"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
)

// Runtime is the project's one Runtime. Lay any flags over the settings first.
func (p *Project) Runtime() *Runtime {
	p.runtimeOnce.Do(func() { p.runtime = newRuntime(p.Settings, noteWriter{p}, p.Log) })
	return p.runtime
}

type noteWriter struct{ project *Project }

func (w noteWriter) Write(text []byte) (int, error) {
	w.project.Notef("%s", strings.TrimSpace(string(text)))
	return len(text), nil
}

// Offer is what generated code may use under the project's settings.
func (p *Project) Offer() run.Offer {
	return p.Runtime().Offer()
}

// Scorer applies layers 1 and 2. It is called before any model call, with the cases to come, which a fleet's worker
// does not know. If they need a sandbox or a runtime that this machine lacks, the error is an *input.Error.
func (r *Runtime) Scorer(ctx context.Context, cases []*suite.Case, offer run.Offer) (*score.Scorer, error) {
	if slices.ContainsFunc(cases, score.RunsCode) {
		if _, err := r.Sandbox(); err != nil {
			return nil, err
		}
		if err := r.checkEngine(ctx); err != nil {
			return nil, err
		}
	}
	for _, language := range offer.Languages {
		if !slices.ContainsFunc(cases, func(c *suite.Case) bool { return score.MayUse(c, language) }) {
			continue
		}
		_, err := r.Toolchain().Runtime(ctx, language)
		if _, lacking := errors.AsType[*run.Fault](err); lacking {
			return nil, input.Errorf("%v\nTo do without %s, leave it out of `languages` in the settings.", err, language)
		}
		if err != nil {
			return nil, err
		}
	}
	return &score.Scorer{Runtime: r.forChecks}, nil
}

func (r *Runtime) forChecks() (check.Runtime, error) {
	box, err := r.Sandbox()
	if err != nil {
		return check.Runtime{}, err
	}
	engine, err := r.Engine()
	return check.Runtime{Engine: engine, Sandbox: box, Toolchain: r.Toolchain()}, err
}

// checkScoring refuses to go on with a run that was begun under other rules.
func checkScoring(m *run.Manifest) error {
	if m.Provenance.ScoringVersion == run.ScoringVersion {
		return nil
	}
	return input.Errorf("run %[1]s was begun under scoring version %[2]s, and this ai-evals has version %[3]s: one run cannot mix them. "+
		"`ai-evals rescore %[1]s` scores the answers that it has by the new rules. For the rest, start a new run, "+
		"or first finish this one with the release that began it", m.RunID, m.Provenance.ScoringVersion, run.ScoringVersion)
}

// salvageKilled moves into a run's folder the answers that only the store of its killed process holds.
func (p *Project) salvageKilled(ctx context.Context, stored *results.Run) error {
	if _, err := os.Stat(stored.BrokerDir()); err != nil {
		return nil
	}
	bundle, err := stored.Bundle()
	if err != nil {
		return err
	}
	s := &sweep{Project: p, manifest: stored.Manifest, bundle: bundle, dir: stored.Dir}
	writer, err := s.openFolder(ctx)
	if err != nil {
		return err
	}
	return errors.Join(s.salvage(ctx, writer), writer.Close())
}
