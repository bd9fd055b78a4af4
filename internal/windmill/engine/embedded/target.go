package embedded

import (
	"cmp"
	"context"
	"errors"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

// findTarget's error is a *mistake when the artifact is missing or cannot be read.
func findTarget(request engine.Request, workspace *windmill.Workspace, args *document.Value) (engine.Target, error) {
	found, err := engine.FindTarget(request, workspace)
	if _, ours := errors.AsType[*run.Fault](err); err != nil && !ours {
		return found, mistakef("%v", err)
	}
	if err == nil && request.Step != "" && request.Artifact.Kind == run.KindFlow {
		found.Flow, found.Preprocess, found.Direct = onlyStep(found.Flow, request.Step, args), true, true
	}
	return found, err
}

// onlyStep makes a flow of one step, as the editor's test of a step does. A step with inputs takes args in their
// place, and loses the options that would keep its code from running once.
func onlyStep(flow *windmill.Flow, id string, args *document.Value) *windmill.Flow {
	step := flow.Step(id)
	single := &windmill.Flow{Path: flow.Path, File: flow.File, Env: flow.Env, SameWorker: flow.SameWorker}
	if step == flow.Preprocessor {
		single.Preprocessor = step
		return single
	}
	if step.Type == windmill.StepRawScript || step.Type == windmill.StepScript || step.Type == windmill.StepFlow {
		step = &windmill.Step{ID: id, Type: step.Type, Malformed: step.Malformed, Language: step.Language, Content: step.Content, Path: step.Path}
		for _, arg := range args.Fields() {
			step.Inputs = append(step.Inputs, windmill.Input{Name: arg.Key, Transform: windmill.Transform{Type: windmill.TransformStatic, Value: arg.Value}})
		}
	}
	single.Steps = []*windmill.Step{step}
	return single
}

// runTarget fills in the result's account of steps, even beside an error.
func (x *execution) runTarget(ctx context.Context, t engine.Target, args *document.Value, result *engine.Result) (outcome, error) {
	args = t.Bind(args)
	if t.Script != nil {
		out, err := x.runScript(ctx, x.jobFor(t.Script), args, 0)
		result.Logs = out.logs
		return out, err
	}
	if t.Preprocess && !t.Direct && t.Flow.Preprocessor != nil {
		var err error
		if args, err = x.asWebhook(ctx, t.Flow.Preprocessor, args); err != nil {
			return outcome{}, err
		}
	}
	var all trace
	root := x.newFlowRun(definition{Flow: t.Flow, preview: t.Preview, env: document.NewObject()}, args, newResults(nil), lane{&all, x.parallel}, "")
	if started := script.StartedJob(ctx); started.ID != "" {
		root.jobID, root.parentID, root.enclosingID = started.ID, started.Parent, started.Enclosing
	}
	ctx = script.WithRootJob(ctx, cmp.Or(script.RootJob(ctx), root.jobID))
	out, err := root.run(context.WithValue(ctx, rootKey{}, root), t.Preprocess)
	result.Steps, result.WaitedSeconds = all.steps, all.waited
	if value, ran := root.results.own[t.Flow.EarlyReturn]; ran && t.Flow.EarlyReturn != "" {
		result.EarlyReturn = value.JSON()
	}
	return settle(out), err
}
