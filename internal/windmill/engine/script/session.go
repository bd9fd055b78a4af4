// Package script runs single scripts on their real runtimes, in the sandbox, by Windmill's rules for arguments, results
// and errors. Scripts run in a Session, which holds the world that one execution of an artifact sees.
package script

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/stub"
	"aievals/internal/windmill/signature"
)

//go:embed wrappers
var wrappers embed.FS

// Runner opens sessions. It is safe for concurrent use.
type Runner struct {
	Sandbox   *sandbox.Sandbox
	Toolchain *toolchain.Toolchain
	// Limits caps each script. Job.TimeLimit replaces its Time.
	Limits sandbox.Limits
}

// World is what exists around the scripts of a session.
type World struct {
	// Workspace is never changed: what scripts write lasts for the session. It may be nil.
	Workspace  *windmill.Workspace
	Offer      run.Offer
	HTTP       []engine.Route
	Datatables []engine.Datatable
	// RunFlow serves scripts that start a flow through Windmill's client. Without it, that is not on offer.
	RunFlow func(ctx context.Context, path string, args json.RawMessage) (*Result, error)
}

// Session is one execution of an artifact. It is safe for concurrent use, and is a windmill.Store that shows what its
// scripts have written.
type Session struct {
	runner *Runner
	world  World
	*store

	services   []*sandbox.Service
	apiURL     string
	stub       *stub.Stub
	stubHost   string
	datatables *datatables
	parser     *sandbox.Dialogue[signature.Source, signature.Answer]

	// dir is made by folder, since most sessions need none.
	dir     string
	dirErr  error
	dirOnce sync.Once

	jobCount, stubCalls atomic.Int64
	// recorded counts toward recordBytes.
	recorded atomic.Int64
	// running maps tokens to *job.
	running sync.Map
	// goBuilds maps an entry point and a source to its *goBuild.
	goBuilds sync.Map
	slots    [nestingMax]chan struct{}
}

// Open seeds the datatables, if there are any, and is otherwise cheap. The caller closes the session.
func (r *Runner) Open(ctx context.Context, world World) (_ *Session, err error) {
	if world.Workspace == nil {
		world.Workspace = windmill.NewWorkspace()
	}
	s := &Session{runner: r, world: world, store: newStore(world.Workspace), parser: parserChild.Open(r.Sandbox, parseEffort)}
	for depth := range s.slots {
		s.slots[depth] = make(chan struct{}, nestedAtOnce)
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if s.apiURL, err = s.serve(http.HandlerFunc(s.serveAPI)); err != nil {
		return nil, err
	}
	if len(world.HTTP) > 0 {
		s.stub = stub.New(world.HTTP, s.toStub, s.fromStub)
		url, err := s.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.stubCalls.Add(1)
			s.stub.ServeHTTP(w, r)
		}))
		if err != nil {
			return nil, err
		}
		s.stubHost = strings.TrimPrefix(url, "http://")
	}
	if len(world.Datatables) > 0 {
		if err := s.openDatatables(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// folder makes one that lasts for the session, if it is not there yet.
func (s *Session) folder(name string) (string, error) {
	s.dirOnce.Do(func() {
		if s.dir, s.dirErr = os.MkdirTemp("", "ai-evals-session-"); s.dirErr != nil {
			return
		}
		// Runtimes report real paths, which publish must recognise.
		if resolved, err := filepath.EvalSymlinks(s.dir); err == nil {
			s.dir, _ = filepath.Abs(resolved)
		}
	})
	if s.dirErr != nil {
		return "", diskFault(s.dirErr)
	}
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(path, 0o755); err != nil {
		return "", diskFault(err)
	}
	return path, nil
}

func (s *Session) serve(handler http.Handler) (url string, err error) {
	service, err := s.runner.Sandbox.Serve(handler)
	if err != nil {
		return "", err
	}
	s.services = append(s.services, service)
	return service.URL, nil
}

// Close frees the session, once every Run has returned.
func (s *Session) Close() {
	for _, service := range s.services {
		service.Close()
	}
	if s.datatables != nil {
		s.datatables.process.Close()
	}
	if s.dir != "" {
		_ = sandbox.RemoveAll(s.dir)
	}
}

// Calls lists the requests that the HTTP stub has received, in order, whether or not a route matched.
func (s *Session) Calls() []engine.Call {
	return s.stub.Calls()
}

// toStub and fromStub swap stub.Host and the stub's address. Neither needs escaping in JSON, SQL or code.
func (s *Session) toStub(text string) string {
	if s.stubHost == "" {
		return text
	}
	return strings.ReplaceAll(text, stub.Host, s.stubHost)
}

func (s *Session) fromStub(text string) string {
	if s.stubHost == "" {
		return text
	}
	return strings.ReplaceAll(text, s.stubHost, stub.Host)
}

// NewJobID returns an id in Windmill's form. Ids count up, so that a result which holds one can be reproduced.
func (s *Session) NewJobID() string {
	return fmt.Sprintf("00000000-0000-4000-8000-%012d", s.jobCount.Add(1))
}

func wrapper(name string) []byte {
	data, err := wrappers.ReadFile("wrappers/" + name)
	if err != nil {
		panic(err)
	}
	return data
}

// diskFault marks a failure to write our own files, such as on a full disk, as worth another try.
func diskFault(err error) error {
	return run.Faultf(run.ClassSandbox, "prepare the sandbox's files: %v", err)
}
