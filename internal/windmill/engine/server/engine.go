// Package server runs scripts, flows and apps' backend runnables on a Windmill server. Each execution gets a folder
// and a user of its own, and leaves neither behind. docs/windmill/server.md says what it changes in a flow, and why.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
)

// Engine implements engine.Engine. It must not be copied after first use.
type Engine struct {
	// URL has no /api at its end.
	URL, Workspace string
	// Token is a superadmin's. No job runs with it.
	Token string
	// StubHost is this machine, as Windmill's workers reach it. Empty stands for 127.0.0.1.
	StubHost string
	// Inspect reads a script without running it. Without it, any package that a script imports is installed.
	Inspect func(ctx context.Context, request engine.Request, script *windmill.Script) (Inspection, error)
	// Log, if set, is told of what could not be cleaned up.
	Log *slog.Logger

	// Patience is how long an execution may take beyond its time limit, in the server's queue or installing, before
	// that is the server's fault. Zero is ten minutes.
	Patience time.Duration
	// Backoff is the first pause before a request is sent again. Zero is half a second.
	Backoff time.Duration

	// done maps a chore to when it was last done well.
	done sync.Map
}

// Inspection is what can be told of a script without running it.
type Inspection struct {
	// Lack names a package that it imports and that is not on offer.
	Lack string
	// Flawed: it does not parse, or names something that does not exist.
	Flawed bool
}

// executionTries is for executions that the server failed. Each starts afresh, so that no step runs twice in one world.
const executionTries = 3

// Run implements engine.Engine. Whatever is wrong with the server is a fault of run.ClassEngine.
func (e *Engine) Run(ctx context.Context, request engine.Request) (*engine.Result, error) {
	if len(request.Datatables) > 0 {
		return nil, run.Faultf(run.ClassUnsupported, "a Windmill server cannot keep attempts' datatables apart: run this case on the embedded engine")
	}
	for try := 1; ; try++ {
		result, err := e.execute(ctx, request)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if !isTransient(err) || try == executionTries {
			return result, asFault(err)
		}
		if err := pause(ctx, e.admin().backoff<<try); err != nil {
			return nil, err
		}
	}
}

func asFault(err error) error {
	if _, ok := errors.AsType[*apiError](err); ok || errors.Is(err, errTooLarge) {
		return faultf("%v", err)
	}
	return err
}

func (e *Engine) admin() client {
	return client{url: e.URL, workspace: e.Workspace, token: e.Token, backoff: cmp.Or(e.Backoff, 500*time.Millisecond)}
}

func (e *Engine) patience() time.Duration {
	return cmp.Or(e.Patience, 10*time.Minute)
}

var versionText = regexp.MustCompile(`^(CE|EE) \S{1,80}$`)

// Version is the server's edition and version, as in "CE v1.788.0". It needs no token.
func (e *Engine) Version(ctx context.Context) (string, error) {
	anyone := e.admin()
	anyone.token = ""
	got, err := anyone.get(ctx, "version", nil)
	if err != nil {
		return "", asFault(err)
	}
	version := strings.TrimSpace(string(got))
	if !versionText.MatchString(version) {
		return "", faultf("%s/api/version does not answer as Windmill does", e.URL)
	}
	return version, nil
}

// Check reports whether the token is a superadmin's and the workspace exists. It changes nothing.
func (e *Engine) Check(ctx context.Context) error {
	var user struct {
		SuperAdmin bool `json:"super_admin"`
	}
	_, err := e.admin().get(ctx, "users/whoami", &user)
	switch {
	case hasStatus(err, http.StatusUnauthorized):
		return faultf("it does not accept the token")
	case err != nil:
		return asFault(err)
	case !user.SuperAdmin:
		return faultf("the token is not a superadmin's, which it takes to give each execution a user of its own")
	}
	exists, err := e.admin().post(ctx, "workspaces/exists", map[string]string{"id": e.Workspace})
	if err == nil && exists != "true" {
		return faultf("it has no workspace %s", e.Workspace)
	}
	return asFault(err)
}

// Try runs a trial script in a language, as an attempt would.
func (e *Engine) Try(ctx context.Context, language string) error {
	t, err := e.lease(ctx, e.patience())
	defer e.release(ctx, t)
	if err == nil {
		err = e.try(ctx, t, language)
	}
	return asFault(err)
}

// unlessRecent does a chore, unless it was done well within the period.
func (e *Engine) unlessRecent(chore string, period time.Duration, do func() error) error {
	if last, ok := e.done.Load(chore); ok && time.Since(last.(time.Time)) < period {
		return nil
	}
	err := do()
	if err == nil {
		e.done.Store(chore, time.Now())
	}
	return err
}
