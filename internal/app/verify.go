package app

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"aievals/internal/config"
	"aievals/internal/filetree"
	"aievals/internal/run"
	"aievals/internal/suite"
)

// Verification is what `verify --json` prints.
type Verification struct {
	// Answers are in order of case, with each case's reference first.
	Answers []Answer `json:"answers"`
	// Mismatches counts the references that failed and the wrong answers that passed, and Errors the unscored answers.
	Mismatches       int      `json:"mismatches"`
	Errors           int      `json:"errors"`
	WithoutReference []string `json:"without_reference"`
}

// Answer is one of a case's own answers, scored.
type Answer struct {
	CaseID string `json:"case_id"`
	// Name is reference, or wrong/NAME.
	Name     string      `json:"answer"`
	Expected run.Outcome `json:"expected"`
	// FailedAt is the first check that failed, if any.
	FailedAt *run.Check `json:"failed_at"`
	run.Score

	of    *suite.Case
	files filetree.Tree
}

// Verify scores the selected cases' references and wrong answers.
func (p *Project) Verify(ctx context.Context, selection config.Selection) (*Verification, error) {
	project, err := p.Suite()
	if err != nil {
		return nil, err
	}
	cases, err := project.Select(selection)
	if err != nil {
		return nil, err
	}
	v := &Verification{Answers: []Answer{}, WithoutReference: []string{}}
	for _, c := range cases {
		if c.Reference == nil {
			v.WithoutReference = append(v.WithoutReference, c.ID)
		}
		v.Answers = append(v.Answers, answersOf(c)...)
	}
	offer := p.Offer()
	scorer, err := p.Scorer(ctx, slices.DeleteFunc(slices.Clone(cases), func(c *suite.Case) bool { return len(answersOf(c)) == 0 }), offer)
	if err != nil {
		return nil, err
	}

	var group errgroup.Group
	group.SetLimit(p.Settings.Concurrency)
	for i := range v.Answers {
		group.Go(func() error {
			answer := &v.Answers[i]
			answer.Score = scoreFiles(ctx, scorer, answer.of, answer.files, offer)
			if first, failed := answer.FirstFailure(); failed {
				answer.FailedAt = &first
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, answer := range v.Answers {
		if !answer.Outcome.Scored() {
			v.Errors++
		} else if answer.Outcome != answer.Expected {
			v.Mismatches++
		}
	}
	return v, nil
}

func answersOf(c *suite.Case) []Answer {
	var answers []Answer
	if c.Reference != nil {
		answers = append(answers, Answer{CaseID: c.ID, Name: "reference", Expected: run.OutcomePass, of: c, files: c.Reference})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Wrong)) {
		answers = append(answers, Answer{CaseID: c.ID, Name: "wrong/" + name, Expected: run.OutcomeFail, of: c, files: c.Wrong[name]})
	}
	return answers
}
