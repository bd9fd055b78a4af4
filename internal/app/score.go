package app

import (
	"context"
	"os"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/oneshot"
	"aievals/internal/eval/score"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// ScoreRequest names an artifact that was made elsewhere.
type ScoreRequest struct {
	CaseID string
	// Path is a folder, or the artifact's one file.
	Path string
	// NoInitial takes the folder as the whole artifact. Otherwise it is laid over the case's starting files.
	NoInitial bool
	// Reply takes the file as a model's reply, and finds the artifact in it as the oneshot surface does.
	Reply bool
	// Bundle is a file that holds the case, in place of the project.
	Bundle string
}

// Score scores one artifact. What keeps it from being scored is in the record, unless that is the user's mistake.
func (p *Project) Score(ctx context.Context, request ScoreRequest) (run.Attempt, error) {
	c, err := p.caseToScore(request)
	if err != nil {
		return run.Attempt{}, err
	}
	g, err := p.readGeneration(c, request)
	if err != nil {
		return run.Attempt{}, &input.Error{File: request.Path, Message: input.Cause(err)}
	}
	offer := p.Offer()
	scorer, err := p.Runtime().Scorer(ctx, []*suite.Case{c}, offer)
	if err != nil {
		return run.Attempt{}, err
	}
	attempt := run.Attempt{
		Format: run.Format, ID: run.AttemptID(g.Files.Hash(), c.ID, "", 1), CaseID: c.ID, Repetition: 1,
		Score: scoreGeneration(ctx, scorer, c, g, offer),
	}
	return attempt, ctx.Err()
}

func (p *Project) caseToScore(request ScoreRequest) (*suite.Case, error) {
	request.CaseID = norm.NFC.String(request.CaseID)
	if request.Bundle != "" {
		return bundledCase(request.Bundle, request.CaseID)
	}
	project, err := p.Suite()
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(project.Cases, func(c *suite.Case) bool { return c.ID == request.CaseID })
	if index < 0 {
		return nil, input.Errorf("--case %s: there is no such case; `ai-evals cases` lists them", request.CaseID)
	}
	return project.Cases[index], nil
}

func bundledCase(file, id string) (*suite.Case, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, &input.Error{File: file, Message: input.Cause(err)}
	}
	bundle, err := suite.Unpack(data)
	if err != nil {
		return nil, &input.Error{File: file, Message: input.Cause(err)}
	}
	if c := bundle.Case(id); c != nil {
		return c, nil
	}
	return nil, &input.Error{File: file, Message: "the bundle has no case " + input.Quote(id)}
}

func (p *Project) readGeneration(c *suite.Case, request ScoreRequest) (*run.Generation, error) {
	if request.Reply {
		return readReply(c, request.Path)
	}
	files, err := p.readArtifact(c, request.Path)
	if !request.NoInitial {
		files = filetree.Overlay(c.Initial, files)
	}
	return generationOf(files), err
}

func readReply(c *suite.Case, name string) (*run.Generation, error) {
	if c.Artifact.Kind == run.KindApp || c.Artifact.Kind == run.KindFiles {
		return nil, input.Errorf("a reply cannot hold an artifact of kind %s", c.Artifact.Kind)
	}
	reply, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	g := &run.Generation{Reply: string(reply)}
	oneshot.Read(c, g)
	return g, nil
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
	return scoreGeneration(ctx, scorer, c, generationOf(files), offer)
}

func generationOf(files filetree.Tree) *run.Generation {
	return &run.Generation{Files: files, Reply: string(files[run.ReplyFile])}
}

func scoreGeneration(ctx context.Context, scorer *score.Scorer, c *suite.Case, g *run.Generation, offer run.Offer) run.Score {
	scored, err := scorer.Score(ctx, c, g, offer)
	if err != nil {
		return run.Unscored(run.FaultOf(err))
	}
	return scored
}
