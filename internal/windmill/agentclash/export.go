// Package agentclash writes oneshot cases as an AgentClash challenge pack, with the E2B template that scores it.
package agentclash

import (
	_ "embed"
	"errors"
	"path"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// The files of an export.
const (
	PackFile    = "pack.yaml"
	TemplateDir = "template"
	ProgramFile = scorerDir + "/ai-evals"
	// scorerDir becomes installDir in the sandbox.
	scorerDir = TemplateDir + "/scorer"
)

var (
	//go:embed template/Dockerfile
	dockerfile []byte
	//go:embed template/score
	scoreScript []byte
)

// Languages lists those that the template can run.
func Languages() []string {
	return []string{"bun", "python3", "bash"}
}

// Export is a pack and its template.
type Export struct {
	// Name is the pack's slug, and what the template must be called. It follows from the template's content, so a pack
	// cannot be scored by the template of other cases.
	Name  string
	Files filetree.Tree
}

// New exports oneshot cases. The offer's languages must be among Languages, and program is ai-evals for Linux on
// amd64. A case that the template could not score truly is an *input.Error.
func New(cases []*eval.Case, offer run.Offer, program []byte) (Export, error) {
	bundle := &eval.Bundle{}
	var errs []error
	for _, c := range cases {
		errs = append(errs, checkCase(c, offer))
		// The reference stays, because scoring reads what it needs and adds.
		packed := *c
		packed.Wrong = nil
		bundle.Cases = append(bundle.Cases, &packed)
	}
	if err := errors.Join(errs...); err != nil {
		return Export{}, err
	}
	packedCases, _, err := bundle.Pack()
	if err != nil {
		return Export{}, err
	}
	settings, err := encode(mapping{"languages": offer.Languages, "packages": mapping{"npm": offer.NPM, "pypi": offer.PyPI}})
	if err != nil {
		return Export{}, err
	}
	files := filetree.Tree{
		path.Join(TemplateDir, "Dockerfile"):   dockerfile,
		path.Join(scorerDir, "score"):          scoreScript,
		path.Join(scorerDir, "ai-evals.yaml"):  settings,
		path.Join(scorerDir, "bundle.json.gz"): packedCases,
		ProgramFile:                            program,
	}
	name := "ai-evals-" + files.Hash()[:12]
	files[PackFile], err = encode(pack(name, cases, offer))
	return Export{Name: name, Files: files}, err
}

func checkCase(c *eval.Case, offer run.Offer) error {
	if !c.IsPlain() {
		return input.Errorf("%s: case %s has messages, tools or follow-ups, and a pack holds one prompt for each case", c.Source, c.ID)
	}
	if c.Artifact.Kind == run.KindText && len(c.Checks) == 0 {
		return input.Errorf("%s: case %s has only a rubric, and a pack has no judge, so any reply would pass", c.Source, c.ID)
	}
	if language := c.Artifact.Language; language != "" && !slices.Contains(offer.Languages, language) {
		return input.Errorf("%s: case %s needs %s, and the pack offers only %s", c.Source, c.ID, language, strings.Join(offer.Languages, ", "))
	}
	return nil
}
