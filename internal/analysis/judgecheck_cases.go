package analysis

import (
	"context"
	"slices"

	"aievals/internal/analysis/results"
	"aievals/internal/eval"
	"aievals/internal/eval/runtimes"
	"aievals/internal/eval/score"
	"aievals/internal/project"
	"aievals/internal/project/labels"
	"aievals/internal/run"
)

// followCases holds labels to the checks and rubrics that the project's cases have now, and returns the test hashes of those cases.
func followCases(ctx context.Context, p *project.Project, all []labels.Label) (map[string]string, error) {
	if !slices.ContainsFunc(all, func(l labels.Label) bool { return l.TaskHash != "" }) {
		return nil, nil
	}
	loaded, err := p.Suite()
	if err != nil {
		return nil, err
	}
	byID, hashes := map[string]*eval.Case{}, map[string]string{}
	for _, c := range loaded.Cases {
		byID[c.ID] = c
	}
	answers := storedAnswers{p, map[string]*results.Index{}}
	defer answers.close()
	for i := range all {
		l, c := &all[i], byID[all[i].CaseID]
		if c == nil || !l.Follow(c) {
			continue
		}
		hash := c.Planned().TestHash
		if l.TestHash != hash && l.Label != "" && len(l.Rubric) > 0 {
			if err := checkAgain(ctx, p, l, c, answers.of(l)); err != nil {
				return nil, err
			}
		}
		if !l.FailedChecks {
			hashes[c.ID] = hash
		}
	}
	return hashes, nil
}

// checkAgain finds out whether a run would now show the judge a label's answer. g is nil if its run is not at hand. What
// cannot be found out stays as the label has it.
func checkAgain(ctx context.Context, p *project.Project, l *labels.Label, c *eval.Case, g *run.Generation) error {
	whole := g != nil
	if !whole {
		if g = l.Generation(); g == nil {
			return nil
		}
	}
	scored, err := (&score.Scorer{Host: p.Host}).Score(ctx, c, g, runtimes.Offer(p.Host))
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		p.Notef("warning: the answer on line %d cannot be held to the present checks of %s, so those of its run stand: %v", l.Line, c.ID, err)
	case scored.Outcome == run.OutcomeFail:
		l.FailedChecks = true
	// A label does not say how long its answer took, nor which skills were read.
	case whole || !slices.ContainsFunc(scored.Checks, func(result run.Check) bool { return result.NotChecked }):
		l.FailedChecks = false
	}
	return nil
}

// storedAnswers opens each run once. Its index is nil if it cannot be read.
type storedAnswers struct {
	project *project.Project
	indexes map[string]*results.Index
}

// of is nil unless the label's attempt is in the project's results, with the reply that was labelled.
func (s storedAnswers) of(l *labels.Label) *run.Generation {
	index, tried := s.indexes[l.Run]
	if !tried {
		if stored, err := FindRun(s.project, l.Run); err == nil {
			index, _ = stored.Index()
		}
		s.indexes[l.Run] = index
	}
	if index == nil || l.Attempt == "" {
		return nil
	}
	attempts, total, err := index.Page(results.Filter{IDPrefix: l.Attempt}, 0, 1)
	if err != nil || total != 1 {
		return nil
	}
	g, err := index.Generation(attempts[0])
	if err != nil || g == nil || g.Aborted || l.Reply != g.Reply && l.Reply != string(g.Files[run.ReplyFile]) {
		return nil
	}
	return g
}

func (s storedAnswers) close() {
	for _, index := range s.indexes {
		if index != nil {
			index.Close()
		}
	}
}
