package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/calllog"
	"aievals/internal/windmill/engine/script"
)

// definition is what a flow shares with its child flows, which are its loops' iterations and its branches.
type definition struct {
	*windmill.Flow
	preview bool
	// env is flow_env, resolved.
	env *document.Value
	// depth counts the sub-flows around this one.
	depth int
}

// flowRun is one run of a flow or of a child flow.
type flowRun struct {
	*execution
	definition
	lane
	jobID   string
	started time.Time
	args    *document.Value
	results *results
	within  string
	// pathSuffix is what a child flow adds to the flow's path, as in /loop-0/branchone-1.
	pathSuffix string
	// enclosingID is the job of the nearest whole flow or parallel iteration, unless this run is one itself.
	enclosingID string
	// kind, parentID and stepID are for scripts that ask about its job.
	kind, parentID, stepID string

	previous                    *document.Value
	previousID                  string
	pastFirstStep, previousLost bool
	resumed                     resumption
	// chained: the next step is started by the worker that ends the one before. At the start, and after a preprocessor
	// or a suspend, the flow is taken from the queue instead, and its mistakes take another route.
	chained bool
	// retries is per flow, not per step, and only a success clears it.
	retries int
}

func (x *execution) newFlowRun(flow definition, args *document.Value, scope *results, on lane, within string) *flowRun {
	args = args.Stored()
	kind := script.KindFlow
	if flow.preview {
		kind = script.KindFlowPreview
	}
	return &flowRun{
		execution: x, definition: flow, kind: kind, jobID: x.session.NewJobID(), started: time.Now(),
		args: args, previous: args, results: scope, lane: on, within: within,
	}
}

// child prepares the child flow for one slot of a step.
func (f *flowRun) child(step *windmill.Step, slot int, args *document.Value, scope *results, on lane) *flowRun {
	child := f.newFlowRun(f.definition, args, scope, on, f.inside(fmt.Sprintf("%s[%d]", step.ID, slot)))
	child.enclosingID, child.parentID, child.stepID = cmp.Or(f.enclosingID, f.jobID), f.jobID, step.ID
	kind := "loop"
	switch {
	case step.Type == windmill.StepBranchOne:
		// The default, whose slot is the last, is number 0.
		kind, slot = "branchone", (slot+1)%(len(step.Branches)+1)
	case step.Type == windmill.StepBranchAll:
		kind = "branchall"
	case step.Parallel && step.Type == windmill.StepForLoop:
		kind, child.enclosingID = "forloop", ""
	}
	child.pathSuffix = fmt.Sprintf("%s/%s-%d", f.pathSuffix, kind, slot)
	return child
}

func (f *flowRun) inside(name string) string {
	if f.within == "" {
		return name
	}
	return f.within + "/" + name
}

// run runs a whole flow, as opposed to a child flow.
func (f *flowRun) run(ctx context.Context, preprocess bool) (out outcome, err error) {
	var preprocessed *bool
	if preprocess && f.Preprocessor != nil {
		preprocessed = new(false)
	}
	f.announce(ctx, preprocessed)
	defer func() { f.session.Conclude(f.jobID, out.value, !out.failed) }()
	ctx = calllog.Begin(ctx, f.started)
	calllog.Flow(ctx, f.Path, f.args, f.session)
	skip, err := f.begin(ctx)
	if err != nil {
		// On the way to the failure module, skip_expr throws once more.
		f.chained = f.Failure != nil
		return f.abort("", err)
	}
	if skip {
		return outcome{value: document.NewString("stopped early"), skipped: true}, nil
	}
	if preprocessed != nil {
		out, err := f.step(ctx, f.Preprocessor)
		if err != nil {
			return f.abort(f.Preprocessor.ID, err)
		}
		if out.failed {
			return f.handle(ctx, out.outcome)
		}
		switch f.args = out.value.Stored(); out.value.Kind() {
		case document.Object:
		case document.Null:
			f.args = document.NewObject()
		default:
			f.args = document.NewObject(field("value", f.args))
		}
		f.previous = f.args
		f.announce(ctx, new(true))
	}
	return f.steps(ctx, f.Steps)
}

// runChild runs a child flow.
func (f *flowRun) runChild(ctx context.Context, steps []*windmill.Step) (outcome, error) {
	if f.kind = script.KindFlowNode; f.preview || len(steps) == 0 || f.isPlain(steps) {
		f.kind = script.KindFlowPreview
	}
	f.announce(ctx, nil)
	out, err := f.steps(ctx, steps)
	f.session.Conclude(f.jobID, out.value, !out.failed)
	return out, err
}

func (f *flowRun) announce(ctx context.Context, preprocessed *bool) {
	f.session.Announce(script.Record{
		ID: f.jobID, Kind: f.kind, Path: f.shownPath(), StepID: f.stepID, Args: f.args, Preprocessed: preprocessed,
		Parent: f.parentID, Enclosing: f.enclosingID, Root: script.RootJob(ctx),
	})
}

func (f *flowRun) shownPath() string {
	return cmp.Or(f.Path, engine.DefaultFlowPath) + f.pathSuffix
}

// inlineKind is the kind of job of an inline script. Deploying stores those of the flow's steps, but not of its other modules.
func (f *flowRun) inlineKind(step *windmill.Step) string {
	if f.preview || step == f.Failure || step == f.Preprocessor {
		return script.KindPreview
	}
	return script.KindFlowScript
}

// begin resolves flow_env, and reports whether skip_expr holds.
func (f *flowRun) begin(ctx context.Context) (skip bool, err error) {
	if f.Env != nil {
		// One reference that leads nowhere leaves them all as they are.
		if f.env, err = windmill.ResolveArgs(f.session, f.Env); err != nil {
			f.env = f.Env.Stored()
		}
	}
	if f.SkipExpr == nil {
		return false, nil
	}
	return f.holds(ctx, *f.SkipExpr, site{
		place: windmill.PlaceSkipExpr, previous: document.NewString("{}"),
		extra: map[string]*document.Value{"WM_SCHEDULED_FOR": f.startedAt()},
	})
}

func (f *flowRun) startedAt() *document.Value {
	return document.NewString(f.started.UTC().Format(time.RFC3339Nano))
}

// steps runs a list of steps as this flow's body.
func (f *flowRun) steps(ctx context.Context, steps []*windmill.Step) (outcome, error) {
	for i, step := range steps {
		out, ended, err := f.advance(ctx, step, steps[i+1:])
		if err != nil {
			return f.abort(step.ID, err)
		}
		if ended {
			return out, nil
		}
	}
	return outcome{value: f.previous}, nil
}

// advance runs a step and all that stands between it and the next. The outcome is the flow's, if that has ended.
// A suspend or sleep counts on the last step too, which Windmill follows with a hidden identity step.
func (f *flowRun) advance(ctx context.Context, step *windmill.Step, rest []*windmill.Step) (_ outcome, ended bool, err error) {
	last := len(rest) == 0 && step.Sleep == nil && step.Suspend == nil
	if f.resumed.result != nil {
		f.resumed.waitingID = step.ID
	}
	out, err := f.step(ctx, step)
	if err != nil && !f.chained && f.within == "" {
		out.outcome, err = asStepFailure(step.ID, errorAnyhow, err)
		f.results.own[step.ID] = out.value
	}
	goesOn := step.ContinueOnError && !out.final && !out.broken
	if err != nil || out.stopped {
		// Windmill overlooks the error of a stop on a last step that may fail, and nowhere else.
		if out.refused && goesOn && last && !out.retriesLeft {
			out.failed = false
		}
		return out.outcome, true, err
	}
	f.previous, f.previousID, f.pastFirstStep, f.chained, f.resumed = out.value, step.ID, true, true, resumption{}
	f.previousLost = out.failed || out.jobless
	switch {
	case out.failed && (!goesOn || out.refused && last):
		out.outcome, err = f.handle(ctx, out.outcome)
		return out.outcome, true, err
	case out.failed && step.Parallel && (step.Type == windmill.StepForLoop || step.Type == windmill.StepBranchAll):
		return outcome{}, true, mistakef("Windmill cannot continue on the error of a parallel step (%s)", out.cause)
	}
	if !out.failed && !out.passedOver && step.Suspend != nil && step.Suspend.RequiredEvents > 0 {
		if refusal := f.suspend(step); refusal != nil {
			// It is the step that waits which fails, so the suspended one keeps its result.
			if f.previousID, f.resumed = "", (resumption{}); len(rest) > 0 {
				f.previousID = rest[0].ID
			}
			end, err := f.handle(ctx, failure(step.ID, refusal))
			return end, true, err
		}
		defer func() { f.chained = ended }()
	}
	seconds, err := f.number(ctx, step.Sleep, site{place: windmill.PlaceSleep, previous: out.value})
	f.trace.waited += min(max(seconds, 0), maxSleepSeconds)
	return outcome{}, false, err
}

// maxSleepSeconds keeps the sum of sleeps finite, and so fit for JSON.
const maxSleepSeconds = 1e12

// handle ends the flow after a failure, through the failure module if there is one.
func (f *flowRun) handle(ctx context.Context, failed outcome) (outcome, error) {
	if f.Failure == nil || failed.handled {
		return failed, nil
	}
	f.previous, f.chained = failed.value, true
	if f.Failure.Retry != nil {
		f.retries = 0
	}
	out, err := f.step(ctx, f.Failure)
	if err != nil {
		out.outcome, err = f.abort(f.Failure.ID, err)
	}
	if out.failed {
		failed.cause += "; then " + out.cause
	}
	return outcome{value: out.value, failed: true, handled: true, cause: failed.cause,
		recovered: !out.failed && out.value.Get("recover").IsTrue()}, err
}

// abort ends this flow at once after a *mistake that is no step's failure, without the failure module.
func (f *flowRun) abort(stepID string, err error) (outcome, error) {
	made, ok := errors.AsType[*mistake](err)
	if !ok {
		return outcome{}, err
	}
	name := errorAnyhow
	if f.chained {
		name = errorInternal
	}
	return failure(stepID, wrap(newError(name, made.message))), nil
}

// settle gives the ending of the outermost flow. In a sub-flow or a sequential child flow, recover rescues nothing.
func settle(out outcome) outcome {
	if out.recovered {
		return outcome{value: out.value}
	}
	out.handled, out.stopped = false, false
	return out
}

// subFlow runs a workspace flow, which is a deployed one even inside a preview.
func (f *flowRun) subFlow(ctx context.Context, step *windmill.Step, flow *windmill.Flow, args *document.Value) (outcome, error) {
	if f.depth == maxFlowDepth {
		return outcome{}, capf(engine.CapIterations, "sub-flows are nested more than %d deep", maxFlowDepth)
	}
	sub := f.newFlowRun(definition{Flow: flow, env: f.env, depth: f.depth + 1}, args, newResults(f.results), f.lane, f.inside(step.ID))
	sub.parentID, sub.stepID = f.jobID, step.ID
	out, err := sub.run(ctx, false)
	out = outcome{value: out.value, failed: out.failed, cause: out.cause}
	if out.failed {
		out.cause = "step " + step.ID + ": " + out.cause
	}
	return out, err
}
