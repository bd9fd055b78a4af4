package embedded

import (
	"context"
	"errors"
	"fmt"
	"time"

	"aievals/internal/engine"
	"aievals/internal/windmill"
	"aievals/internal/windmill/document"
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
	// waitsAtEnd: a hidden identity step follows the last one, so that step's suspend and sleep count.
	waitsAtEnd bool

	previous      *document.Value
	previousID    string
	pastFirstStep bool
	resumed       resumption
	// retries is per flow, not per step, and only a success clears it.
	retries int
}

func (x *execution) newFlowRun(flow definition, args *document.Value, scope *results, on lane, within string) *flowRun {
	return &flowRun{
		execution: x, definition: flow, jobID: x.session.NewJobID(), started: time.Now(),
		args: args, previous: args, results: scope, lane: on, within: within, waitsAtEnd: flow.preview,
	}
}

// child prepares the child flow for one slot of a step.
func (f *flowRun) child(step *windmill.Step, slot int, args *document.Value, scope *results, on lane) *flowRun {
	child := f.newFlowRun(f.definition, args, scope, on, f.inside(fmt.Sprintf("%s[%d]", step.ID, slot)))
	child.waitsAtEnd = true
	return child
}

func (f *flowRun) inside(name string) string {
	if f.within == "" {
		return name
	}
	return f.within + "/" + name
}

// run runs a whole flow, as opposed to a child flow.
func (f *flowRun) run(ctx context.Context, preprocess bool) (outcome, error) {
	skip, err := f.begin(ctx)
	if err != nil {
		return f.abort("", err)
	}
	if skip {
		return outcome{value: document.NewString("stopped early"), skipped: true}, nil
	}
	if preprocess && f.Preprocessor != nil {
		out, err := f.step(ctx, f.Preprocessor)
		if err != nil {
			return f.abort(f.Preprocessor.ID, err)
		}
		if out.failed {
			return f.handle(ctx, out)
		}
		switch f.args = out.value; out.value.Kind() {
		case document.Object:
		case document.Null:
			f.args = document.NewObject()
		default:
			f.args = document.NewObject(field("value", out.value))
		}
		f.previous = f.args
	}
	return f.steps(ctx, f.Steps)
}

// begin resolves flow_env, and reports whether skip_expr holds.
func (f *flowRun) begin(ctx context.Context) (skip bool, err error) {
	if f.Env != nil {
		if f.env, err = windmill.ResolveArgs(f.session, f.Env); err != nil {
			return false, mistakef("flow_env: %v", err)
		}
	}
	if f.SkipExpr == nil {
		return false, nil
	}
	return f.holds(ctx, *f.SkipExpr, site{
		windmill.PlaceSkipExpr, document.NewString("{}"), map[string]*document.Value{"WM_SCHEDULED_FOR": f.startedAt()},
	})
}

func (f *flowRun) startedAt() *document.Value {
	return document.NewString(f.started.UTC().Format(time.RFC3339Nano))
}

// steps runs a list of steps as this flow's body.
func (f *flowRun) steps(ctx context.Context, steps []*windmill.Step) (outcome, error) {
	for i, step := range steps {
		out, ended, err := f.advance(ctx, step, i < len(steps)-1 || f.waitsAtEnd)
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
func (f *flowRun) advance(ctx context.Context, step *windmill.Step, hasNext bool) (_ outcome, ended bool, err error) {
	out, err := f.step(ctx, step)
	if err != nil || out.stopped {
		return out.outcome, true, err
	}
	f.previous, f.previousID, f.pastFirstStep, f.resumed = out.value, step.ID, true, resumption{}
	if out.failed && !step.ContinueOnError {
		out.outcome, err = f.handle(ctx, out)
		return out.outcome, true, err
	}
	ran := !out.failed && !out.passedOver
	if ran {
		if end, fired, err := f.stop(ctx, step, out.value); fired || err != nil {
			return end, true, err
		}
	}
	if !hasNext {
		return outcome{}, false, nil
	}
	if ran && step.Suspend != nil {
		if refusal := f.suspend(step); refusal != nil {
			return failure(step.ID, refusal), true, nil
		}
	}
	seconds, err := f.number(ctx, step.Sleep, site{place: windmill.PlaceSleep, previous: out.value})
	f.trace.waited += min(max(seconds, 0), maxSleepSeconds)
	return outcome{}, false, err
}

// maxSleepSeconds keeps the sum of sleeps finite, and so fit for JSON.
const maxSleepSeconds = 1e12

// stop evaluates the stop that can end the flow after a step. A loop's own stop_after_if only breaks the loop, and a
// branchall's is never evaluated.
func (f *flowRun) stop(ctx context.Context, step *windmill.Step, value *document.Value) (_ outcome, fired bool, err error) {
	stop, place := step.StopAfterIf, windmill.PlaceStopAfterIf
	if step.IsLoop() || step.Type == windmill.StepBranchAll {
		if len(value.Items()) == 0 {
			return outcome{}, false, nil
		}
		stop, place = step.StopAfterAllItersIf, windmill.PlaceStopAfterAllItersIf
	}
	if stop == nil {
		return outcome{}, false, nil
	}
	if fired, err = f.holds(ctx, stop.Predicate, site{place: place, previous: value}); !fired {
		return outcome{}, false, err
	}
	if stop.ErrorMessage == nil || stop.SkipIfStopped {
		return outcome{value: value, stopped: true, skipped: stop.SkipIfStopped}, true, nil
	}
	inner := newError(errorEarlyStop, *stop.ErrorMessage)
	if stop.ErrorIncludeResult {
		inner = inner.With("result", value)
	}
	end, err := f.handle(ctx, stepOutcome{outcome: failure(step.ID, wrap(inner))})
	return end, true, err
}

// handle ends the flow after a failure, through the failure module if there is one.
func (f *flowRun) handle(ctx context.Context, failed stepOutcome) (outcome, error) {
	if f.Failure == nil || failed.handled {
		return failed.outcome, nil
	}
	f.previous = failed.value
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
	return failure(stepID, wrap(newError(errorInternal, made.message))), nil
}

// settle gives the ending of a whole flow. A child flow's is never settled, so recover rescues nothing there.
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
	out, err := sub.run(ctx, false)
	out = settle(out)
	if out.skipped = false; out.failed {
		out.cause = "step " + step.ID + ": " + out.cause
	}
	return out, err
}
