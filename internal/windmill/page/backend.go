package page

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded"
)

// Backend is an app's real runnables, in one world for all of a page's calls.
type Backend interface {
	// Run is engine.Engine's, for one runnable.
	Run(runnable string, args []byte) (*engine.Result, error)
	// Finish adds to a result what the calls did to the world: HTTP calls, script calls and the answers to queries.
	Finish(*engine.Result) error
	Close()
}

// keepsState finds the calls of Windmill's clients whose effect a later call would look for.
var keepsState = regexp.MustCompile(`\bset_?(?i:state|variable|resource)\b`)

// OpenBackend sets the request's world up, for as long as ctx lasts. failure says which of the app's own SQL failed.
func OpenBackend(ctx context.Context, runner engine.Engine, request engine.Request, app *windmill.App) (_ Backend, failure string, err error) {
	if local, ok := runner.(*embedded.Engine); ok {
		session, failure, err := local.OpenSession(ctx, request)
		if session == nil {
			return nil, failure, err
		}
		return session, "", nil
	}
	if len(request.Datatables) > 0 || slices.ContainsFunc(request.HTTP, func(route engine.Route) bool { return len(route.Responses) > 1 }) ||
		slices.ContainsFunc(app.Runnables, func(r *windmill.Runnable) bool { return r.Script != nil && keepsState.MatchString(r.Script.Content) }) {
		return nil, "", run.Faultf(run.ClassUnsupported, "on a Windmill server, nothing lasts from one of a page's calls to the next: run this case on the embedded engine")
	}
	return &separate{ctx: ctx, runner: runner, request: request}, "", nil
}

// separate makes each call an execution of its own, which is all that a server offers.
type separate struct {
	ctx     context.Context
	runner  engine.Engine
	request engine.Request
	all     engine.Result
}

func (s *separate) Run(runnable string, args []byte) (*engine.Result, error) {
	s.request.Runnable, s.request.Args = runnable, args
	result, err := s.runner.Run(s.ctx, s.request)
	if err == nil {
		s.all.Calls, s.all.ScriptCalls = append(s.all.Calls, result.Calls...), append(s.all.ScriptCalls, result.ScriptCalls...)
	}
	return result, err
}

func (s *separate) Finish(result *engine.Result) error {
	result.Calls, result.ScriptCalls = s.all.Calls, s.all.ScriptCalls
	return nil
}

func (s *separate) Close() {}

// Mount says why a page crashes or stays blank, or nothing. Its calls get the real runnables in the given world. That may lack
// what they need, so a call that fails is left unanswered, and the page may go on waiting for it.
func Mount(ctx context.Context, request Request, world engine.Request) (failure string, err error) {
	var backend Backend
	waiting := false
	request.Backend = func(ctx context.Context, call Call) (_ Answer, err error) {
		if backend == nil && !waiting {
			backend, _, err = OpenBackend(ctx, &embedded.Engine{Sandbox: request.Sandbox, Toolchain: request.Toolchain}, world, request.App)
		}
		if backend != nil && !waiting {
			var result *engine.Result
			if result, err = backend.Run(call.Runnable, call.Received(request.App.Runnable(call.Runnable))); err == nil && result.Success {
				return Answer{Result: result.Value}, nil
			}
		}
		if waiting = true; err != nil && run.FaultOf(err).Class.Transient() {
			return Answer{}, err
		}
		return Answer{Never: true}, nil
	}
	p, err := Open(ctx, request)
	if err == nil {
		_, err = p.Until(ctx, func() bool { return waiting || !p.View.blank })
	}
	if err == nil && !waiting {
		if err = p.Mounted(ctx); err == nil {
			err = p.Linger(ctx)
		}
	}
	if p.Close(); backend != nil {
		backend.Close()
	}
	if broken, ok := errors.AsType[*BrokenError](err); ok {
		return broken.Cause, nil
	}
	return "", err
}
