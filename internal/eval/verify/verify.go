// Package verify scores answers that no run drew: a case's own right and wrong ones, and files made elsewhere.
package verify

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/runtimes"
	"aievals/internal/eval/score"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Verification is what `verify --json` prints.
type Verification struct {
	// Answers are in order of case, with each case's reference first.
	Answers []Answer `json:"answers"`
	// Mismatches counts the scored answers that were not as expected, and Errors the unscored answers.
	Mismatches       int      `json:"mismatches"`
	Errors           int      `json:"errors"`
	WithoutReference []string `json:"without_reference"`
	// LeftToJudge counts the answers so marked, and Judge is nil unless one was asked.
	LeftToJudge int        `json:"left_to_judge"`
	Judge       *Agreement `json:"judge"`
}

// Answer is one of a case's own answers, scored.
type Answer struct {
	CaseID string `json:"case_id"`
	// Name is reference, right/NAME or wrong/NAME.
	Name     string      `json:"answer"`
	Expected run.Outcome `json:"expected"`
	// ExpectedLayer is where a wrong answer must fail.
	ExpectedLayer int `json:"expected_layer,omitempty"`
	// FailedAt is the first check that failed, if any.
	FailedAt *run.Check `json:"failed_at"`
	run.Score
	// LeftToJudge marks a wrong answer that passes the checks and is meant to fail the rubric, when no judge was asked.
	LeftToJudge bool     `json:"left_to_judge"`
	Opinion     *Opinion `json:"judge_opinion,omitempty"`

	of    *eval.Case
	files filetree.Tree
}

// Answers scores the selected cases' right and wrong answers.
func Answers(ctx context.Context, p *project.Project, selection config.Selection) (*Verification, error) {
	return verifyOn(ctx, p, p.Host, selection)
}

func verifyOn(ctx context.Context, p *project.Project, h *host.Host, selection config.Selection) (*Verification, error) {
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
	offer := runtimes.Offer(p.Host)
	scorer, err := score.New(ctx, h, slices.DeleteFunc(slices.Clone(cases), func(c *eval.Case) bool { return len(answersOf(c)) == 0 }), offer)
	if err != nil {
		return nil, err
	}

	var group errgroup.Group
	group.SetLimit(p.Settings.Concurrency)
	for i := range v.Answers {
		group.Go(func() error {
			answer := &v.Answers[i]
			answer.setScore(scoreFiles(ctx, scorer, answer.of, answer.files, offer))
			answer.LeftToJudge = answer.Outcome == run.OutcomePass && answer.ExpectedLayer == run.LayerJudge
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	v.count()
	return v, nil
}

func (v *Verification) count() {
	v.Errors, v.Mismatches, v.LeftToJudge = 0, 0, 0
	for _, answer := range v.Answers {
		switch {
		case !answer.Outcome.Scored():
			v.Errors++
		case answer.LeftToJudge:
			v.LeftToJudge++
		case !answer.AsExpected():
			v.Mismatches++
		}
	}
}

func (a *Answer) setScore(score run.Score) {
	a.Score = score
	if first, failed := score.FirstFailure(); failed && score.Outcome != run.OutcomePass {
		a.FailedAt = &first
	}
}

// AsExpected reports whether a right answer passed, or a wrong one failed at its layer.
func (a *Answer) AsExpected() bool {
	return a.Outcome == a.Expected && (a.FailedAt == nil || a.FailedAt.Layer == a.ExpectedLayer)
}

func answersOf(c *eval.Case) []Answer {
	var answers []Answer
	if c.Reference != nil {
		answers = append(answers, Answer{CaseID: c.ID, Name: "reference", Expected: run.OutcomePass, of: c, files: c.Reference})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Right)) {
		answers = append(answers, Answer{CaseID: c.ID, Name: "right/" + name, Expected: run.OutcomePass, of: c, files: c.Right[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Wrong)) {
		answers = append(answers, Answer{
			CaseID: c.ID, Name: "wrong/" + name, Expected: run.OutcomeFail, ExpectedLayer: c.FailingLayer(name), of: c, files: c.Wrong[name],
		})
	}
	return answers
}
