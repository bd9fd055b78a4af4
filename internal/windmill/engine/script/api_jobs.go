package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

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
	started := StartedJob(ctx)
	job.ID, job.FlowJobID, job.RootJobID, job.RootFlowJobID = started.ID, started.Parent, RootJob(ctx), started.Enclosing
	return c.session.Run(ctx, job)
}

func runFlow(ctx context.Context, c apiCall) (*Result, error) {
	if _, err := c.session.world.Workspace.Flow(c.path()); err != nil {
		return nil, notFound("%v", err)
	}
	if c.session.world.RunFlow == nil {
		return nil, errUnserved
	}
	result, err := c.session.world.RunFlow(ctx, c.path(), c.body)
	if err == nil {
		c.session.Conclude(StartedJob(ctx).ID, encoded(result.Value), result.Success)
	}
	return result, err
}

// runNested runs the job to its end, even for a caller that would not wait: then nothing outlives the caller, and
// the clients' polling never sleeps.
func (c apiCall) runNested(start starter, started Record) (*Result, error) {
	if c.depth >= nestingMax {
		return nil, capFailure(sandbox.CapProcesses, "scripts started each other more than %d deep", nestingMax)
	}
	select {
	case c.session.slots[c.depth] <- struct{}{}:
		defer func() { <-c.session.slots[c.depth] }()
	case <-c.ctx.Done():
		return nil, c.ctx.Err()
	}
	c.session.Announce(started)
	ctx := WithRootJob(context.WithValue(c.ctx, callerKey{}, c.job), started.Enclosing)
	result, err := start(context.WithValue(ctx, startedKey{}, started), c)
	if err != nil {
		c.session.Conclude(started.ID, encoded("null"), false)
	}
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

// requestedJob describes the job that a request starts. A script's own run says more, and corrects the kind.
func (c apiCall) requestedJob() Record {
	query := c.request.URL.Query()
	return Record{
		ID: c.session.NewJobID(), Kind: KindFlow, Path: c.path(), Args: encoded(c.body),
		Parent: query.Get("parent_job"), Enclosing: query.Get("root_job"),
	}
}

func startJob(start starter) endpoint {
	return func(c apiCall) any {
		started := c.requestedJob()
		started.pinned = true
		if err := c.reserve(len(c.body)); err != nil {
			return err
		}
		result, err := c.runNested(start, started)
		if err == nil {
			err = c.reserve(len(result.Value))
		}
		if err != nil {
			return err
		}
		return plainText(started.ID)
	}
}

func awaitJob(start starter) endpoint {
	return func(c apiCall) any {
		result, err := c.runNested(start, c.requestedJob())
		switch {
		case err != nil:
			return err
		case !result.Success:
			return &apiError{http.StatusInternalServerError, string(result.Value)}
		}
		return result.Value
	}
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

func getUserState(c apiCall) any {
	return get(c.session.store, c.session.notes, c.note("state"))
}

func setUserState(c apiCall) any {
	// An agent can be its tools' root, and a script that of the jobs that it starts, and neither holds user state.
	holder := get(c.session.store, c.session.records, c.request.PathValue("id"))
	if holder == nil || !slices.Contains([]string{KindFlow, KindFlowNode, KindFlowPreview}, holder.Kind) {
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
