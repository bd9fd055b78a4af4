package app

import (
	"context"
	"os"
	"path"
	"slices"

	"aievals/internal/filetree"
	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/score"
	"aievals/internal/suite"
	"aievals/internal/windmill"
)

// ScoreRequest names an artifact that was made elsewhere.
type ScoreRequest struct {
	CaseID string
	// Path is a folder, or the artifact's one file.
	Path string
	// NoInitial takes the folder as the whole artifact. Otherwise it is laid over the case's starting files.
	NoInitial bool
}

// Score scores one artifact. What keeps it from being scored is in the record, unless that is the user's mistake.
func (p *Project) Score(ctx context.Context, request ScoreRequest) (run.Attempt, error) {
	project, err := p.Suite()
	if err != nil {
		return run.Attempt{}, err
	}
	index := slices.IndexFunc(project.Cases, func(c *suite.Case) bool { return c.ID == request.CaseID })
	if index < 0 {
		return run.Attempt{}, input.Errorf("--case %s: there is no such case; `ai-evals cases` lists them", request.CaseID)
	}
	c := project.Cases[index]
	files, err := p.readArtifact(c, request.Path)
	if err != nil {
		return run.Attempt{}, &input.Error{File: request.Path, Message: input.Cause(err)}
	}
	if !request.NoInitial {
		files = filetree.Overlay(c.Initial, files)
	}
	offer := p.Offer()
	scorer, err := p.Scorer(ctx, []*suite.Case{c}, offer)
	if err != nil {
		return run.Attempt{}, err
	}
	attempt := run.Attempt{
		Format: run.Format, ID: run.AttemptID(files.Hash(), c.ID, "", 1), CaseID: c.ID, Repetition: 1,
		Score: scoreFiles(ctx, scorer, c, files, offer),
	}
	return attempt, ctx.Err()
}

func (p *Project) readArtifact(c *suite.Case, name string) (filetree.Tree, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return filetree.Read(name, filetree.ReadOptions{
			Skip: func(entry string, isDir bool) bool {
				return isDir && slices.Contains([]string{".git", "node_modules"}, path.Base(entry))
			},
			OnIrregular: func(entry string) { p.Notef("left out %s: %v", entry, filetree.ErrIrregular) },
		})
	}
	if c.Artifact.Kind == run.KindApp || c.Artifact.Kind == run.KindFiles {
		return nil, input.Errorf("an artifact of kind %s is a folder", c.Artifact.Kind)
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := windmill.Find(c.Initial, c.Artifact)
	if err != nil {
		file, err = windmill.NewFile(c.Initial, c.Artifact)
	}
	return filetree.Tree{file: content}, err
}

func scoreFiles(ctx context.Context, scorer *score.Scorer, c *suite.Case, files filetree.Tree, offer run.Offer) run.Score {
	scored, err := scorer.Score(ctx, c, &run.Generation{Files: files, Reply: string(files[run.ReplyFile])}, offer)
	if err != nil {
		return run.Unscored(run.FaultOf(err))
	}
	return scored
}
