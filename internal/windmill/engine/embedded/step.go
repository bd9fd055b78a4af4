package embedded

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/signature"
)

// stepOutcome is how a step ended, after its retries.
type stepOutcome struct {
	outcome
	// refused: the step's own stop gave the failure. retriesLeft: it ended the flow before the retries were used up.
	refused, retriesLeft bool
}

// action is one try of a step whose inputs have been evaluated.
type action func(ctx context.Context) (outcome, error)

func just(out outcome) action {
	return func(context.Context) (outcome, error) { return out, nil }
}

// step runs one step with its skip_if, mock, stops and retries, and records its result.
func (f *flowRun) step(ctx context.Context, step *windmill.Step) (_ stepOutcome, err error) {
	record := engine.StepResult{ID: step.ID, Within: f.within, Mocked: step.Mock != nil}
	defer func() {
		if err != nil {
			err = f.interrupted(record, err)
		}
	}()
	if step.Malformed != nil {
		return stepOutcome{}, mistakef("%v", step.Malformed)
	}
	if record.Skipped, err = f.skips(ctx, step, f.previous); err != nil {
		return stepOutcome{}, err
	}
	var try action
	switch {
	case record.Mocked:
		try, record.Skipped = just(outcome{value: step.Mock.ReturnValue.Stored()}), false
	case record.Skipped:
		try = just(outcome{value: f.previous})
	default:
		if try, err = f.prepare(ctx, step); err != nil {
			return stepOutcome{}, err
		}
	}
	for ; ; record.Retries++ {
		if err := f.count(ctx); err != nil {
			return stepOutcome{}, err
		}
		out, err := try(ctx)
		if record.Logs = out.logs; err != nil {
			return stepOutcome{}, err
		}
		if out.value.Depth() > maxValueDepth {
			return stepOutcome{}, tooDeep()
		}
		if f.results.own[step.ID] = out.value; out.jobless || step == f.Preprocessor {
			f.results.own[step.ID] = nil
		}
		f.record(f.trace, record, out)
		// Windmill knows a skipped step by its identity job, which a mock and an identity step also are.
		out.passedOver = out.passedOver || record.Skipped || step.SkipIf != nil && (record.Mocked || step.Type == windmill.StepIdentity)
		ended, err := f.stop(ctx, step, out)
		if err != nil || ended.stopped {
			ended.retriesLeft = f.mayRetry(step.Retry)
			return ended, err
		}
		again, err := f.retry(ctx, step.Retry, ended.outcome)
		if err != nil {
			ended.outcome, err = asFinalFailure(step.ID, err)
		}
		if !again {
			return ended, err
		}
		if try, record.Skipped, err = f.prepareRetry(ctx, step, try); err != nil {
			return stepOutcome{}, err
		}
	}
}

// prepareRetry keeps a step's inputs, but evaluates its skip_if and its iterator again. Windmill then reads the preceding
// result back from its store, which has none for a step that failed or ran no job, and the approvals are gone.
func (f *flowRun) prepareRetry(ctx context.Context, step *windmill.Step, last action) (_ action, skipped bool, err error) {
	if step == f.Failure || step.Mock != nil {
		return last, false, nil
	}
	if f.previous, f.resumed, f.chained = f.previous.Stored(), (resumption{}), true; f.previousLost {
		f.previous = document.NewString("{}")
	}
	if skipped, err = f.skips(ctx, step, f.previous); skipped || err != nil {
		return just(outcome{value: document.NewObject()}), skipped, err
	}
	if step.Type == windmill.StepForLoop {
		last, err = f.prepareForLoop(ctx, step)
	}
	return last, false, err
}

// skips evaluates a step's skip_if. Windmill does so again before each further iteration or sequential branch, when the
// preceding step's id stands for the result of the last one, and there is no approval to read.
func (f *flowRun) skips(ctx context.Context, step *windmill.Step, previous *document.Value) (bool, error) {
	if step.SkipIf == nil {
		return false, nil
	}
	return f.holds(ctx, *step.SkipIf, site{place: windmill.PlaceSkipIf, previous: previous})
}

// interrupted records a step that an error ended, and has a cap say which step met it.
func (f *flowRun) interrupted(record engine.StepResult, err error) error {
	if reached, ok := errors.AsType[*capError](err); ok && !reached.placed {
		err = &capError{name: reached.name, message: "step " + record.ID + ": " + reached.message, placed: true}
	}
	name := errorExecution
	if _, ok := errors.AsType[*mistake](err); ok {
		name = errorInternal
	}
	out := failure("", wrap(newError(name, err.Error())))
	out.logs = record.Logs
	f.record(f.trace, record, out)
	return err
}

// maxRetrySeconds is Windmill's cap on an exponential wait.
const maxRetrySeconds = 6 * 60 * 60

func (f *flowRun) mayRetry(retry *windmill.Retry) bool {
	return retry != nil && f.retries < retry.ConstantAttempts+retry.ExponentialAttempts
}

// retry reports whether to try again, and counts the wait. It leaves out the jitter, so that runs repeat.
func (f *flowRun) retry(ctx context.Context, retry *windmill.Retry, out outcome) (bool, error) {
	if !out.failed {
		f.retries = 0
	}
	if !out.failed || out.final || !f.mayRetry(retry) {
		return false, nil
	}
	if retry.If != nil {
		if wanted, err := f.holds(ctx, *retry.If, site{place: windmill.PlaceRetryIf, previous: out.value}); !wanted {
			return false, err
		}
	}
	if f.retries++; f.retries <= retry.ConstantAttempts {
		f.trace.waited += float64(retry.ConstantSeconds)
	} else {
		power := min(math.Pow(float64(retry.ExponentialSeconds), float64(f.retries)), maxRetrySeconds)
		f.trace.waited += min(float64(retry.Multiplier)*power, maxRetrySeconds)
	}
	return true, nil
}

func (f *flowRun) prepare(ctx context.Context, step *windmill.Step) (action, error) {
	switch step.Type {
	case windmill.StepIdentity:
		return just(outcome{value: f.previous}), nil
	case windmill.StepRawScript, windmill.StepScript:
		return f.prepareScript(ctx, step, step)
	case windmill.StepFlow:
		flow, err := f.workspace.Flow(step.Path)
		if err != nil {
			return nil, mistakef("%v", err)
		}
		return f.withInputs(ctx, step, step.ID, func(ctx context.Context, args *document.Value) (outcome, error) {
			return f.subFlow(ctx, step, flow, args)
		})
	case windmill.StepForLoop:
		return f.prepareForLoop(ctx, step)
	case windmill.StepWhileLoop:
		return func(ctx context.Context) (outcome, error) { return f.whileLoop(ctx, step) }, nil
	case windmill.StepBranchOne:
		return func(ctx context.Context) (outcome, error) { return f.branchOne(ctx, step) }, nil
	case windmill.StepBranchAll:
		return func(ctx context.Context) (outcome, error) { return f.branchAll(ctx, step) }, nil
	default:
		return f.prepareAgent(ctx, step)
	}
}

// prepareScript prepares a script step. owner gives it its id and its timeout: it is the step itself, or the loop that
// runs it without a child flow.
func (f *flowRun) prepareScript(ctx context.Context, step, owner *windmill.Step) (_ action, err error) {
	flowPath := cmp.Or(f.Path, engine.DefaultFlowPath)
	code := &windmill.Script{Path: flowPath + "/" + step.ID, File: f.File, Language: step.Language, Content: step.Content}
	if step.Type == windmill.StepScript {
		if code, err = f.workspace.Script(step.Path); err != nil {
			return nil, mistakef("%v", err)
		}
	}
	job := f.jobFor(code)
	job.StepID, job.FlowPath, job.FlowJobID, job.Shared = owner.ID, f.shownPath(), f.jobID, f.SameWorker
	job.RootFlowJobID = cmp.Or(f.enclosingID, f.jobID)
	if step.Type == windmill.StepRawScript {
		job.ShownPath, job.Kind = job.FlowPath+"/"+step.ID, f.inlineKind(step)
	}
	if step != owner {
		if step.Type == windmill.StepRawScript {
			job.ShownPath = job.FlowPath
		}
		job.FlowPath = path.Dir(job.FlowPath)
	}
	if step == f.Preprocessor {
		job.Entry = signature.Preprocessor
	}
	timeout, err := f.number(ctx, owner.Timeout, site{place: windmill.PlaceTimeout, previous: f.previous})
	if err != nil {
		return nil, err
	}
	return f.withInputs(ctx, step, owner.ID, func(ctx context.Context, args *document.Value) (outcome, error) {
		return f.runScript(ctx, job, args, timeout)
	})
}

// withInputs evaluates a step's inputs once, for all its tries. If one throws, the first try fails, and a retry gets none.
func (f *flowRun) withInputs(ctx context.Context, step *windmill.Step, id string, try func(context.Context, *document.Value) (outcome, error)) (action, error) {
	args, err := f.inputs(ctx, step)
	if err != nil {
		out, err := asStepFailure(id, errorExecution, err)
		tried := false
		return func(ctx context.Context) (outcome, error) {
			if !tried {
				tried = true
				return out, nil
			}
			return try(ctx, document.NewObject())
		}, err
	}
	return func(ctx context.Context) (outcome, error) { return try(ctx, args) }, nil
}

func (f *flowRun) inputs(ctx context.Context, step *windmill.Step) (*document.Value, error) {
	at := site{place: windmill.PlaceInput, previous: f.previous}
	switch step {
	case f.Preprocessor:
		return f.args, nil
	case f.Failure:
		at.place = windmill.PlaceFailureInput
		at.extra = map[string]*document.Value{"started_at": f.startedAt(), "flow_job_id": document.NewString(f.jobID)}
	}
	fields := make([]document.Field, len(step.Inputs))
	size := 0
	for i, input := range step.Inputs {
		value, err := f.transform(ctx, &input.Transform, at)
		if err != nil {
			return nil, err
		}
		if size += value.Size(); size > engine.MaxValueBytes {
			return nil, tooLarge("its inputs are")
		}
		fields[i] = field(input.Name, value)
	}
	return document.NewObject(fields...), nil
}
