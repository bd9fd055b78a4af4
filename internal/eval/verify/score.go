package verify

import (
	"context"
	"os"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/eval/runtimes"
	"aievals/internal/eval/score"
	"aievals/internal/project"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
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
func Score(ctx context.Context, p *project.Project, request ScoreRequest) (run.Attempt, error) {
	c, err := caseToScore(p, request)
	if err != nil {
		return run.Attempt{}, err
	}
	g, err := readGeneration(p, c, request)
	if err != nil {
		return run.Attempt{}, &input.Error{File: request.Path, Message: input.Cause(err)}
	}
	offer := runtimes.Offer(p.Host)
	scorer, err := score.New(ctx, p.Host, []*eval.Case{c}, offer)
	if err != nil {
		return run.Attempt{}, err
	}
	attempt := run.Attempt{
		Format: run.Format, ID: run.AttemptID(g.Files.Hash(), c.ID, "", 1), CaseID: c.ID, Repetition: 1,
		Score: scoreGeneration(ctx, scorer, c, g, offer),
	}
	return attempt, ctx.Err()
}

func caseToScore(p *project.Project, request ScoreRequest) (*eval.Case, error) {
	request.CaseID = norm.NFC.String(request.CaseID)
	if request.Bundle != "" {
		return bundledCase(request.Bundle, request.CaseID)
	}
	project, err := p.Suite()
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(project.Cases, func(c *eval.Case) bool { return c.ID == request.CaseID })
	if index < 0 {
		return nil, input.Errorf("--case %s: there is no such case; `ai-evals cases` lists them", request.CaseID)
	}
	return project.Cases[index], eval.RefuseUnchecked(project.Cases[index])
}

func bundledCase(file, id string) (*eval.Case, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, &input.Error{File: file, Message: input.Cause(err)}
	}
	bundle, err := eval.Unpack(data)
	if err != nil {
		return nil, &input.Error{File: file, Message: input.Cause(err)}
	}
	if c := bundle.Case(id); c != nil {
		return c, nil
	}
	return nil, &input.Error{File: file, Message: "the bundle has no case " + input.Quote(id)}
}

func readGeneration(p *project.Project, c *eval.Case, request ScoreRequest) (*run.Generation, error) {
	if request.Reply {
		return readReply(c, request.Path)
	}
	files, err := readArtifact(p, c, request.Path)
	if !request.NoInitial {
		files = filetree.Overlay(c.Initial, files)
	}
	if err != nil {
		return nil, err
	}
	return c.Enact(files)
}

func readReply(c *eval.Case, name string) (*run.Generation, error) {
	if c.Kind().Reply == nil {
		return nil, input.Errorf("a reply cannot hold an artifact of kind %s", c.Artifact.Kind)
	}
	reply, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	g := &run.Generation{Reply: string(reply)}
	oneshot.Read(c.Brief(), g)
	return g, nil
}

func readArtifact(p *project.Project, c *eval.Case, name string) (filetree.Tree, error) {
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
	if c.Kind().File == nil {
		return nil, input.Errorf("an artifact of kind %s is a folder", c.Artifact.Kind)
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := c.Kind().File(c.Brief())
	return filetree.Tree{file: content}, err
}

func scoreFiles(ctx context.Context, scorer *score.Scorer, c *eval.Case, files filetree.Tree, offer run.Offer) run.Score {
	g, err := c.Enact(files)
	if err != nil {
		return run.Unscored(run.FaultOf(err))
	}
	return scoreGeneration(ctx, scorer, c, g, offer)
}

func scoreGeneration(ctx context.Context, scorer *score.Scorer, c *eval.Case, g *run.Generation, offer run.Offer) run.Score {
	scored, err := scorer.Score(ctx, c, g, offer)
	if err != nil {
		return run.Unscored(run.FaultOf(err))
	}
	return scored
}
