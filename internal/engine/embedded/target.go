package embedded

import (
	"context"
	"errors"
	"fmt"

	"aievals/internal/engine"
	"aievals/internal/filetree"
	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/document"
)

// target is what a request runs: a script or a flow.
type target struct {
	script *windmill.Script
	flow   *windmill.Flow
	// static holds the arguments that an app fixes.
	static              []document.Field
	preview, preprocess bool
}

// findTarget's error is a *mistake when the artifact is missing or cannot be read.
func findTarget(request engine.Request, workspace *windmill.Workspace, args *document.Value) (target, error) {
	kind := request.Artifact.Kind
	if kind != run.KindScript && kind != run.KindFlow && kind != run.KindApp {
		return target{}, run.Faultf(run.ClassUnsupported, "an artifact of kind %q cannot be run", kind)
	}
	found, err := load(request, workspace, args)
	if err != nil {
		return target{}, mistakef("%v", err)
	}
	return found, nil
}

func load(request engine.Request, workspace *windmill.Workspace, args *document.Value) (found target, err error) {
	if request.Artifact.Kind == run.KindScript && request.File == "" && windmill.IsHubPath(request.Artifact.Path) {
		found.script, err = workspace.Script(request.Artifact.Path)
		return found, err
	}
	tree, file, err := locate(request)
	if err != nil {
		return target{}, err
	}
	switch request.Artifact.Kind {
	case run.KindScript:
		// A mistake in its metadata does not keep a script from running.
		if found.script, err = windmill.LoadScript(tree, file); found.script != nil {
			return found, nil
		}
		return found, err
	case run.KindApp:
		return loadRunnable(tree, file, request.Runnable, workspace)
	}
	loadFlow := windmill.LoadFlow
	if request.Preview {
		loadFlow = windmill.LoadPreview
	}
	found.preview, found.preprocess = request.Preview, !request.Preview && !request.SkipPreprocessor
	if found.flow, err = loadFlow(tree, file); err != nil || request.Step == "" {
		return found, err
	}
	found.preprocess = true
	found.flow, err = onlyStep(found.flow, request.Step, args)
	return found, err
}

func locate(request engine.Request) (filetree.Tree, string, error) {
	if request.File != "" {
		return request.Files, request.File, nil
	}
	file, err := windmill.Find(request.Files, request.Artifact)
	if errors.Is(err, windmill.ErrNotFound) {
		if file, err := windmill.Find(request.Workspace, request.Artifact); err == nil {
			return request.Workspace, file, nil
		}
	}
	return request.Files, file, err
}

func loadRunnable(tree filetree.Tree, file, id string, workspace *windmill.Workspace) (found target, err error) {
	app, problems := windmill.LoadApp(tree, file)
	runnable := app.Runnable(id)
	if runnable == nil {
		return target{}, fmt.Errorf("%s: backend runnable %q %w", app.Dir, id, windmill.ErrNotFound)
	}
	// Another runnable's problem does not keep this one from running.
	for _, problem := range windmill.Problems(problems) {
		if problem.File == runnable.File {
			return target{}, problem
		}
	}
	switch found.static = runnable.Static; runnable.Type {
	case windmill.RunnableFlow:
		found.preprocess = true
		found.flow, err = workspace.Flow(runnable.Path)
	case windmill.RunnableScript:
		found.script, err = workspace.Script(runnable.Path)
	default:
		found.script = runnable.Script
	}
	return found, err
}

// onlyStep makes a flow of one step, as the editor's test of a step does. A step with inputs takes args in their
// place, and loses the options that would keep its code from running once.
func onlyStep(flow *windmill.Flow, id string, args *document.Value) (*windmill.Flow, error) {
	step := flow.Step(id)
	if step == nil {
		return nil, fmt.Errorf("%s: step %q %w", flow.File, id, windmill.ErrNotFound)
	}
	single := &windmill.Flow{Path: flow.Path, File: flow.File, Env: flow.Env, SameWorker: flow.SameWorker}
	if step == flow.Preprocessor {
		single.Preprocessor = step
		return single, nil
	}
	if step.Type == windmill.StepRawScript || step.Type == windmill.StepScript || step.Type == windmill.StepFlow {
		step = &windmill.Step{ID: id, Type: step.Type, Malformed: step.Malformed, Language: step.Language, Content: step.Content, Path: step.Path}
		for _, arg := range args.Fields() {
			step.Inputs = append(step.Inputs, windmill.Input{Name: arg.Key, Transform: windmill.Transform{Type: windmill.TransformStatic, Value: arg.Value}})
		}
	}
	single.Steps = []*windmill.Step{step}
	return single, nil
}

// runTarget fills in the result's account of steps, even beside an error.
func (x *execution) runTarget(ctx context.Context, t target, args *document.Value, result *engine.Result) (outcome, error) {
	for _, fixed := range t.static {
		args = args.With(fixed.Key, fixed.Value)
	}
	if t.script != nil {
		out, err := x.runScript(ctx, x.jobFor(t.script), args, 0)
		result.Logs = out.logs
		return out, err
	}
	var all trace
	root := x.newFlowRun(definition{Flow: t.flow, preview: t.preview, env: document.NewObject()}, args, newResults(nil), lane{&all, x.parallel}, "")
	out, err := root.run(ctx, t.preprocess)
	result.Steps, result.WaitedSeconds = all.steps, all.waited
	if value, ran := root.results.own[t.flow.EarlyReturn]; ran && t.flow.EarlyReturn != "" {
		result.EarlyReturn = value.JSON()
	}
	return settle(out), err
}
