package frontend

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/runtimes"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engines"
	artifacts "aievals/internal/windmill/kinds"
	"aievals/internal/windmill/lint"
)

// emptyFlow is what the editor holds before the first step is added.
const emptyFlow = `{"summary": "", "value": {"modules": []},
	"schema": {"$schema": "https://json-schema.org/draft/2020-12/schema", "properties": {}, "required": [], "type": "object"}}`

// editor is all that the tools of one attempt can reach. Its state is the attempt's file tree.
type editor struct {
	task  eval.Brief
	offer run.Offer
	files filetree.Tree
	// created holds the schedules and triggers among files.
	created filetree.Tree
	// deployed is what a server would have: the editor's changes are a draft.
	deployed *windmill.Workspace

	linter    *lint.Linter
	engine    engine.Engine
	databases *databases
	// timeouts counts the test runs and queries that used up their time.
	timeouts int
}

func newEditor(h *host.Host, task eval.Task) (*editor, error) {
	box, err := runtimes.Sandbox(h)
	if err != nil {
		return nil, err
	}
	c := task.Case
	e := &editor{
		task:  c,
		offer: task.Offer, files: filetree.Overlay(c.Initial), created: filetree.Tree{},
		deployed: windmill.NewWorkspace(c.Workspace, c.Initial),
		linter:   &lint.Linter{Sandbox: box, Toolchain: runtimes.Toolchain(h)},
	}
	e.databases = newDatabases(e.linter.Sandbox, e.linter.Toolchain, filetree.Overlay(c.Workspace, c.Initial), e.deployed)
	if c.Artifact.Kind == run.KindApp {
		// Scoring applies the starting app's SQL too, so the model must find it done.
		for _, migration := range loadApp(c.Initial, c.Artifact).Migrations() {
			e.databases.writes[migration.Datatable] = append(e.databases.writes[migration.Datatable], migration.SQL)
		}
	}
	e.engine, err = engines.Of(h)
	return e, err
}

func (e *editor) answerers() map[string]answerer {
	return map[string]answerer{
		"script": answering(e.script), "setScript": answering(e.setScript),
		"flow": answering(e.flow), "setFlow": answering(e.setFlow), "create": answering(e.create),
		"app": answering(e.app), "setAppFile": answering(e.setAppFile), "setRunnable": answering(e.setRunnable),
		"setAppTables": answering(e.setAppTables), "sql": answering(e.sql),
		"datatableColumns": answering(e.datatableColumns), "databaseColumns": answering(e.databaseColumns),
		"lintScript": answering(e.lintScript), "lintStep": answering(e.lintStep), "lintApp": answering(e.lintApp), "inputs": answering(e.inputs),
		"runCode": answering(e.runCode), "runFlow": answering(e.runFlow), "previewFlow": answering(e.previewFlow),
		"list": answering(e.list), "runnable": answering(e.runnable), "resource": answering(e.resource),
		"searchHub": answering(e.searchHub), "searchResourceTypes": answering(e.searchResourceTypes),
		"searchPackages": answering(e.searchPackages), "readme": answering(e.readme),
	}
}

func (e *editor) setting(task eval.Task) setting {
	_, missing := windmill.Find(e.files, e.task.Artifact)
	s := setting{
		Model: modelOf(task), Path: e.task.Artifact.Path, Language: e.task.Artifact.Language, Deployed: missing == nil,
		Instructions: e.task.UserPrompt, Attached: e.task.ChatContext, TriggerKinds: windmill.TriggerKinds(),
	}
	if e.task.Artifact.Kind == run.KindApp {
		s.Data = dataOf(loadApp(e.files, e.task.Artifact))
	}
	return s
}

// file is the artifact's defining file, or empty while there is none.
func (e *editor) file() string {
	file, _ := windmill.Find(e.files, e.task.Artifact)
	return file
}

func (e *editor) script(context.Context, none) (string, error) {
	return string(e.files[e.file()]), nil
}

func (e *editor) setScript(_ context.Context, p struct{ Content string }) (none, error) {
	files, err := artifacts.PlaceScript(e.task, p.Content)
	if err == nil {
		e.files = filetree.Overlay(files, e.created)
	}
	return none{}, err
}

func (e *editor) flow(context.Context, none) (json.RawMessage, error) {
	if e.file() == "" {
		return json.RawMessage(emptyFlow), nil
	}
	// A case may ask for a broken flow to be mended.
	flow, err := windmill.LoadFlow(e.files, e.file())
	if flow.Document.Get("value").Get("modules").Kind() != document.Array {
		return nil, run.Faultf(run.ClassUnsupported, "the editor cannot open the starting flow: %v", err)
	}
	return flow.JSON(), nil
}

func (e *editor) setFlow(_ context.Context, p struct{ Flow json.RawMessage }) (none, error) {
	e.files = filetree.Overlay(artifacts.PlaceFlow(e.task, string(p.Flow)), e.created)
	return none{}, nil
}

// create adds a schedule or trigger, and answers with its path as a server does.
func (e *editor) create(ctx context.Context, p struct {
	Kind string
	Item json.RawMessage
}) (string, error) {
	item, err := document.ParseJSON(p.Item)
	if err != nil {
		return "", refusef("%v", err)
	}
	itemPath := item.Get("path").Text()
	file := itemPath + "." + p.Kind + ".yaml"
	existing := filetree.Overlay(e.task.Workspace, e.files)
	if _, exists := existing[file]; exists {
		return "", refusef("%s already exists", itemPath)
	}
	if !windmill.IsWorkspacePath(itemPath) || strings.Count(itemPath, "/") < 2 || strings.Contains(itemPath, ".") || !windmill.Fits(existing, file) {
		return "", refusef("%q is not a path such as f/folder/name", itemPath)
	}
	added := filetree.Tree{file: item.Without("path").YAML()}
	findings, err := e.lint(ctx, filetree.Overlay(e.files, added))
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.File == file }); i >= 0 {
		return "", refusef("%s", findings[i].Message)
	}
	maps.Copy(e.files, added)
	maps.Copy(e.created, added)
	return itemPath, nil
}

// maxTimeouts keeps a model that tests endless loops from holding a worker, since its clock is stopped meanwhile.
const maxTimeouts = 10

func (e *editor) countTimeout() error {
	if e.timeouts++; e.timeouts >= maxTimeouts {
		return run.Faultf(run.ClassTimeLimit, "%d test runs or queries reached their time limit", e.timeouts)
	}
	return nil
}

func notFound(err error) error {
	if errors.Is(err, windmill.ErrNotFound) {
		return refusal(err.Error())
	}
	return err
}
