package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"aievals/internal/project/input/document"
	"aievals/internal/sandbox"
	"aievals/internal/windmill"
)

// Each job that a script starts has caps of its own, so these bound what one script can set going.
const (
	nestingMax   = 4
	nestedAtOnce = 4
)

// callerKey holds, in a context, the job that waits for what is done under it.
type callerKey struct{}

// timingUnder keeps a busy machine's delay of a nested job or a query from counting as its caller's sleep.
func timingUnder(ctx context.Context) (timing sandbox.Timing) {
	if caller, ok := ctx.Value(callerKey{}).(*job); ok {
		timing.OnStall = caller.awaited.Add
	}
	return timing
}

type rootJobKey struct{}

// WithRootJob names the job that holds the user state of whatever runs under the context. A client names its flow's
// when it starts a job.
func WithRootJob(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, rootJobKey{}, id)
}

// RootJob is what WithRootJob named, or empty.
func RootJob(ctx context.Context) string {
	id, _ := ctx.Value(rootJobKey{}).(string)
	return id
}

type starter func(ctx context.Context, c apiCall) (*Result, error)

func runScript(ctx context.Context, c apiCall) (*Result, error) {
	script, err := c.session.world.Workspace.Script(c.path())
	if err != nil {
		return nil, err
	}
	job := JobFor(script, c.body)
	job.RootJobID = RootJob(ctx)
	return c.session.Run(ctx, job)
}

func runFlow(ctx context.Context, c apiCall) (*Result, error) {
	if _, err := c.session.world.Workspace.Flow(c.path()); err != nil {
		return nil, notFound("%v", err)
	}
	if c.session.world.RunFlow == nil {
		return nil, errUnserved
	}
	return c.session.world.RunFlow(ctx, c.path(), c.body)
}

// runNested runs the job to its end, even for a caller that would not wait: then nothing outlives the caller, and
// the clients' polling never sleeps.
func (c apiCall) runNested(start starter) (*Result, error) {
	if c.depth >= nestingMax {
		return nil, capFailure(sandbox.CapProcesses, "scripts started each other more than %d deep", nestingMax)
	}
	select {
	case c.session.slots[c.depth] <- struct{}{}:
		defer func() { <-c.session.slots[c.depth] }()
	case <-c.ctx.Done():
		return nil, c.ctx.Err()
	}
	ctx := WithRootJob(context.WithValue(c.ctx, callerKey{}, c.job), c.request.URL.Query().Get("root_job"))
	result, err := start(ctx, c)
	switch {
	case errors.Is(err, windmill.ErrNotFound):
		return nil, notFound("%v", err)
	case err != nil:
		return nil, err
	case result.Cap != "":
		return nil, capFailure(sandbox.Cap(result.Cap), "%s: %s", c.path(), result.Error)
	}
	return result, nil
}

// finishedJob is what a script can later ask about a job that it, or another, started.
type finishedJob struct {
	kind, path   string
	args, result json.RawMessage
	success      bool
}

func startJob(kind string, start starter) endpoint {
	return func(c apiCall) any {
		result, err := c.runNested(start)
		if err == nil {
			err = c.reserve(len(c.body) + len(result.Value))
		}
		if err != nil {
			return err
		}
		id := c.session.NewJobID()
		c.session.finished.Store(id, &finishedJob{kind: kind, path: c.path(), args: c.body, result: result.Value, success: result.Success})
		return plainText(id)
	}
}

func awaitJob(start starter) endpoint {
	return func(c apiCall) any {
		result, err := c.runNested(start)
		switch {
		case err != nil:
			return err
		case !result.Success:
			return &apiError{http.StatusInternalServerError, string(result.Value)}
		}
		return result.Value
	}
}

func (c apiCall) withFinished(use func(*finishedJob) any) any {
	if job, found := c.session.finished.Load(c.request.PathValue("id")); found {
		return use(job.(*finishedJob))
	}
	return notFound("Job %s not found", c.request.PathValue("id"))
}

func getJob(c apiCall) any {
	id := c.request.PathValue("id")
	if id == c.id || id == c.FlowJobID || id == c.RootJobID || id == c.RootFlowJobID {
		running := map[string]any{"id": id, "type": "QueuedJob", "running": true}
		if id == c.id && c.FlowJobID != "" {
			running["parent_job"] = c.FlowJobID
		}
		return running
	}
	return c.withFinished(func(j *finishedJob) any {
		completed := map[string]any{
			"id": id, "type": "CompletedJob", "job_kind": j.kind, "script_path": j.path, "workspace_id": workspaceName,
			"success": j.success, "canceled": false, "result": j.result,
		}
		if json.Valid(j.args) {
			completed["args"] = j.args
		}
		return completed
	})
}

func getRootJobID(c apiCall) any {
	return cmp.Or(c.RootJobID, c.id)
}

func getJobResult(c apiCall) any {
	return c.withFinished(func(j *finishedJob) any { return j.result })
}

func getJobOutcome(c apiCall) any {
	return c.withFinished(func(j *finishedJob) any {
		return map[string]any{"started": true, "completed": true, "success": j.success, "result": j.result}
	})
}

// getResumeURLs gives addresses that lead nowhere: approvals are answered by the case.
func getResumeURLs(c apiCall) any {
	url := func(action string) string {
		return fmt.Sprintf("http://windmill.invalid/%s/%s/%s", action, workspaceName, c.id)
	}
	return map[string]string{"approvalPage": url("approve"), "resume": url("resume"), "cancel": url("cancel")}
}

func (c apiCall) note(kind string) string {
	return kind + "/" + c.request.PathValue("id") + "/" + c.request.PathValue("key")
}

// UserState is a value of a flow's user state, or null.
func (s *Session) UserState(jobID, key string) json.RawMessage {
	if value := get(s.store, s.notes, "state/"+jobID+"/"+key); value != nil {
		return value
	}
	return json.RawMessage("null")
}

// MarkAgent notes that a job is an AI agent's, which can be its tools' root and yet holds no user state.
func (s *Session) MarkAgent(jobID string) {
	put(s.store, s.notes, "agent/"+jobID+"/", json.RawMessage("true"))
}

func getUserState(c apiCall) any {
	return get(c.session.store, c.session.notes, c.note("state"))
}

func setUserState(c apiCall) any {
	if c.RootJobID == "" || get(c.session.store, c.session.notes, "agent/"+c.request.PathValue("id")+"/") != nil {
		return notFound("Flow job not found")
	}
	if len(c.body) == 0 {
		c.body = []byte("null")
	}
	var value json.RawMessage
	if err := c.decodeToKeep(&value); err != nil {
		return err
	}
	put(c.session.store, c.session.notes, c.note("state"), value)
	return plainText("flow user state updated")
}

func getProgress(c apiCall) any {
	return get(c.session.store, c.session.notes, c.note("progress"))
}

func setProgress(c apiCall) any {
	var body struct {
		Percent int `json:"percent"`
	}
	if err := c.decodeToKeep(&body); err != nil {
		return err
	}
	put(c.session.store, c.session.notes, c.note("progress"), document.Encode(body.Percent))
	return nil
}
