package frontend

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/lint"
	"aievals/internal/windmill/signature"
)

// marker is a finding as the code editor shows it.
type marker struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// markerIn puts a finding about any file but code on the first line: the model has never seen that file.
func markerIn(code string, finding lint.Finding) marker {
	if finding.File != code {
		return marker{1, finding.Message}
	}
	return marker{max(finding.Line, 1), finding.Message}
}

// lint finds nothing in an empty editor.
func (e *editor) lint(ctx context.Context, files filetree.Tree) ([]lint.Finding, error) {
	if e.file() == "" {
		return nil, nil
	}
	report, err := e.linter.Lint(ctx, lint.Request{
		Artifact: e.task.Artifact, Files: files, Initial: e.task.Initial, Workspace: e.task.Workspace, Offer: e.offer,
	})
	if err != nil {
		return nil, err
	}
	return report.Findings, nil
}

func (e *editor) lintScript(ctx context.Context, _ none) ([]marker, error) {
	findings, err := e.lint(ctx, e.files)
	markers := []marker{}
	for _, finding := range findings {
		markers = append(markers, markerIn(e.file(), finding))
	}
	return markers, err
}

func (e *editor) lintStep(ctx context.Context, p struct{ ID string }) ([]marker, error) {
	markers := []marker{}
	flow, _ := windmill.LoadFlow(e.files, e.file())
	if flow.Step(p.ID) == nil {
		return markers, nil
	}
	code := flow.Step(p.ID).ContentFile
	findings, err := e.lint(ctx, e.files)
	for _, finding := range findings {
		if finding.Step == p.ID || finding.File == code {
			markers = append(markers, markerIn(code, finding))
		}
	}
	return markers, err
}

// lintApp sorts messages by frontend file and by backend runnable.
func (e *editor) lintApp(ctx context.Context, _ none) (map[string]map[string][]string, error) {
	frontend, backend := map[string][]string{}, map[string][]string{}
	findings, err := e.lint(ctx, e.files)
	app := loadApp(e.files, e.task.Artifact)
	for _, finding := range findings {
		group, name, code := frontend, strings.TrimPrefix(finding.File, app.Dir), finding.File
		for _, runnable := range app.Runnables {
			if runnable.Script != nil && runnable.Script.File == finding.File {
				group, name = backend, runnable.ID
			} else if runnable.File == finding.File {
				group, name, code = backend, runnable.ID, ""
			}
		}
		at := markerIn(code, finding)
		group[name] = append(group[name], fmt.Sprintf("Line %d: %s", at.Line, at.Message))
	}
	return map[string]map[string][]string{"frontend": frontend, "backend": backend}, err
}

// code is a source with the name of its entry point.
type code struct{ Language, Content, Entry string }

// inputs derives a schema that has the parameters' names and no types. It is nil for a language that has no parser.
func (e *editor) inputs(ctx context.Context, c code) (*document.Value, error) {
	script, err := e.linter.Signature(ctx, c.Language, c.Content, c.Entry)
	if _, broken := errors.AsType[*document.SyntaxError](err); broken {
		return nil, refusal(err.Error())
	}
	if errors.Is(err, signature.ErrNoParser) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	properties, required := document.NewObject(), []*document.Value{}
	for _, param := range script.Params {
		properties = properties.With(param.Name, document.NewObject())
		if !param.HasDefault {
			required = append(required, document.NewString(param.Name))
		}
	}
	return document.NewObject().With("type", document.NewString("object")).With("properties", properties).With("required", document.NewArray(required...)), nil
}
