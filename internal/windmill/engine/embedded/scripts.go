package embedded

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"time"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

func (x *execution) jobFor(code *windmill.Script) script.Job {
	job := script.JobFor(code, nil)
	job.Fixture = x.isFixture(code.File)
	return job
}

var escapedNUL = regexp.MustCompile(`[^\\](\\\\)*\\u0000`)

// runScript runs one job. Outliving timeoutSeconds, the step's own, is a failure like any other; zero or less is none.
// Every other limit ends the execution.
func (x *execution) runScript(ctx context.Context, job script.Job, args *document.Value, timeoutSeconds float64) (outcome, error) {
	job.Args, job.TimeLimit = args.JSON(), x.clock.remaining()
	job.RootJobID = cmp.Or(job.RootJobID, script.RootJob(ctx))
	ownTimeout := timeoutSeconds > 0 && timeoutSeconds < job.TimeLimit.Seconds()
	if ownTimeout {
		job.TimeLimit = max(time.Duration(timeoutSeconds*float64(time.Second)), time.Nanosecond)
	}
	result, err := x.session.Run(ctx, job)
	if err != nil {
		return outcome{}, err
	}
	x.clock.charge(result.Elapsed)
	out := outcome{logs: result.Logs}
	if out.value, err = admit(result.Value); err != nil {
		return out, err
	}
	switch {
	case result.Success && escapedNUL.Match(result.Value):
		out = failure(job.StepID, wrap(newError(errorInternal, "the result holds a NUL, which a Windmill server cannot store")))
		out.final, out.logs = true, result.Logs
	case result.Cap == engine.CapTime && !ownTimeout:
		return out, x.clock.expired()
	case result.Cap != "" && result.Cap != engine.CapTime:
		return out, capf(result.Cap, "%s", out.value.Get("error").Get("message").Text())
	case !result.Success:
		out = failure(job.StepID, out.value)
		out.logs = result.Logs
	}
	return out, nil
}

// runFlowForScript serves a script that starts a flow through Windmill's client.
func (x *execution) runFlowForScript(ctx context.Context, path string, data json.RawMessage) (*script.Result, error) {
	flow, err := x.workspace.Flow(path)
	if err != nil {
		return nil, err
	}
	args, err := engine.ReadArgs(data)
	var result engine.Result
	var out outcome
	if err == nil {
		out, err = x.runTarget(ctx, engine.Target{Flow: flow, Preprocess: true}, args, &result)
	} else {
		err = mistakef("%v", err)
	}
	if err := conclude(&result, out, err); err != nil {
		return nil, err
	}
	return &script.Result{Success: result.Success, Value: result.Value, Error: result.Error, Cap: result.Cap}, nil
}
