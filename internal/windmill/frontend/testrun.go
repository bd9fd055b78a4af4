package frontend

import (
	"context"
	"encoding/json"
	"errors"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/signature"
)

// job is a finished test run, as a server reports it.
type job struct {
	Success bool            `json:"success"`
	Result  json.RawMessage `json:"result"`
	Logs    string          `json:"logs"`
}

// entryOverride is the argument by which production asks for a preprocessor to be called in place of main.
const entryOverride = "_ENTRYPOINT_OVERRIDE"

// runCode runs the script in the editor, or one step's code.
func (e *editor) runCode(ctx context.Context, p struct {
	Path, Language, Content string
	Args                    json.RawMessage
}) (job, error) {
	args, err := readArgs(p.Args)
	if err != nil {
		return job{}, err
	}
	request := engine.Request{Files: e.files, Artifact: run.Artifact{Kind: run.KindScript, Path: p.Path}}
	scratch := e.task.Artifact.Path + "_preview"
	switch {
	case args.Get(entryOverride).Text() == signature.Preprocessor:
		request.Artifact, request.Step = run.Artifact{Kind: run.KindFlow, Path: scratch}, signature.Preprocessor
		step := map[string]any{"id": request.Step, "value": map[string]any{"type": windmill.StepRawScript, "language": p.Language, "content": p.Content}}
		flow := map[string]any{"summary": "", "value": map[string]any{"modules": []any{}, "preprocessor_module": step}}
		request.Files = filetree.Overlay(e.files, filetree.Tree{windmill.LayoutOf(e.files).FlowFile(scratch): marshal(flow)})
	case p.Path == "":
		file, err := windmill.LayoutOf(e.files).ScriptFile(scratch, p.Language)
		if err != nil {
			return job{}, refusef("%v", err)
		}
		request.Artifact.Path, request.Files = scratch, filetree.Overlay(e.files, filetree.Tree{file: []byte(p.Content)})
	}
	return e.run(ctx, request, args.Without(entryOverride).JSON())
}

// runFlow runs a deployed flow.
func (e *editor) runFlow(ctx context.Context, p struct {
	Path string
	Args json.RawMessage
}) (job, error) {
	if _, err := e.deployed.Flow(p.Path); err != nil {
		return job{}, refusef("%v", err)
	}
	return e.run(ctx, engine.Request{Files: e.task.Initial, Artifact: run.Artifact{Kind: run.KindFlow, Path: p.Path}}, p.Args)
}

func (e *editor) previewFlow(ctx context.Context, p struct{ Args json.RawMessage }) (job, error) {
	return e.run(ctx, engine.Request{Files: e.files, Artifact: e.task.Artifact, Preview: true}, p.Args)
}

func readArgs(data json.RawMessage) (*document.Value, error) {
	if string(data) == "null" {
		data = nil
	}
	args, err := engine.ReadArgs(data)
	if err != nil {
		return nil, refusal(err.Error())
	}
	return args, nil
}

func (e *editor) run(ctx context.Context, request engine.Request, data json.RawMessage) (job, error) {
	args, err := readArgs(data)
	if err != nil {
		return job{}, err
	}
	request.Args, request.Workspace, request.Offer, request.Datatables = args.JSON(), e.task.Workspace, e.offer, e.databases.datatables
	result, err := e.engine.Run(ctx, request)
	// The model can still choose something that is on offer.
	if fault, ok := errors.AsType[*run.Fault](err); ok && fault.Class == run.ClassUnavailable {
		return job{Result: marshal(map[string]any{"error": map[string]string{"name": "ExecutionErr", "message": fault.Message}})}, nil
	}
	if err != nil {
		return job{}, err
	}
	if result.Cap == engine.CapTime {
		err = e.countTimeout()
	}
	return job{result.Success, result.Value, result.Logs}, err
}
