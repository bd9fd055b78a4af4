package app

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/server"
	"aievals/internal/windmill/lint"
)

// On is the same Runtime, but for the engine that it runs artifacts on.
func (r *Runtime) On(engineName string) *Runtime {
	other := *r
	other.engine = engineName
	return &other
}

// runtimeFor runs artifacts as the run says, whatever the settings do. A fleet's worker has no manifest.
func (p *Project) runtimeFor(manifest *run.Manifest) *Runtime {
	if manifest == nil {
		return p.Runtime()
	}
	return p.Runtime().On(manifest.Provenance.Engine)
}

func (r *Runtime) newServer() (*server.Engine, error) {
	w := r.settings.Windmill
	token, err := w.Token(os.Getenv)
	if err != nil {
		return nil, err
	}
	return &server.Engine{URL: w.URL, Workspace: w.Workspace, Token: token, StubHost: w.StubHost, Inspect: r.inspect, Log: r.log}, nil
}

// inspect lints one script by itself, among the request's other files.
func (r *Runtime) inspect(ctx context.Context, request engine.Request, script *windmill.Script) (found server.Inspection, err error) {
	box, err := r.Sandbox()
	if err != nil {
		return found, err
	}
	artifact := run.Artifact{Kind: run.KindScript, Path: script.Path}
	if !windmill.IsWorkspacePath(artifact.Path) {
		artifact.Path = engine.DefaultScriptPath
	}
	file, err := windmill.Layout{}.ScriptFile(artifact.Path, script.Language)
	if err != nil {
		return found, err
	}
	files := filetree.Overlay(script.Modules.Under(artifact.Path+windmill.ModuleSuffix), filetree.Tree{file: []byte(script.Content)})
	report, err := (&lint.Linter{Sandbox: box, Toolchain: r.toolchain}).Lint(ctx, lint.Request{
		Artifact: artifact, Files: files, Workspace: filetree.Overlay(request.Workspace, request.Files), Offer: request.Offer,
	})
	if err != nil {
		return found, err
	}
	for _, finding := range report.Findings {
		if finding.Need.Kind == lint.NeedPackage {
			found.Lack = finding.Need.Name
		}
		found.Flawed = found.Flawed || finding.Need.Kind == ""
	}
	return found, nil
}

// stampEngine writes the server's version into a new run's provenance. It needs no token, so a producer holds none.
func (p *Project) stampEngine(ctx context.Context, provenance *run.Provenance) (err error) {
	if provenance.Engine != run.EngineWindmill {
		return nil
	}
	if err := p.Settings.Windmill.CheckURL(); err != nil {
		return err
	}
	provenance.EngineVersion, err = (&server.Engine{URL: p.Settings.Windmill.URL}).Version(ctx)
	return beforeStart(err)
}

// checkEngine finds, before any model call, that the server is not set up, not there, or refuses the token.
func (r *Runtime) checkEngine(ctx context.Context) error {
	if r.engine != run.EngineWindmill {
		return nil
	}
	remote, err := r.server()
	if err != nil {
		return err
	}
	return beforeStart(remote.Check(ctx))
}

// beforeStart makes a server's fault a mistake in the settings, as it most likely is when nothing has run yet.
func beforeStart(err error) error {
	if fault, ok := errors.AsType[*run.Fault](err); ok {
		return input.Errorf("%s", fault.Message)
	}
	return err
}

// versionPeriod is how long a server's upgrade may go unnoticed.
const versionPeriod = 10 * time.Second

// admitter gives worker.Options.Admit, which keeps a run from being scored by two engines, or two versions of one.
func (r *Runtime) admitter() func(context.Context, run.Provenance) error {
	var mutex sync.Mutex
	var version string
	var asked time.Time
	current := func(ctx context.Context) (string, error) {
		if r.engine != run.EngineWindmill {
			return "", nil
		}
		mutex.Lock()
		known, fresh := version, time.Since(asked) < versionPeriod
		mutex.Unlock()
		if fresh {
			return known, nil
		}
		known, err := (&server.Engine{URL: r.settings.Windmill.URL}).Version(ctx)
		if err == nil {
			mutex.Lock()
			defer mutex.Unlock()
			version, asked = known, time.Now()
		}
		return known, err
	}
	return func(ctx context.Context, planned run.Provenance) (err error) {
		ours := run.Provenance{Engine: r.engine}
		if ours.EngineVersion, err = current(ctx); err != nil {
			return err
		}
		if ours.EngineName() != planned.EngineName() {
			return run.Faultf(run.ClassEngine, "the run is scored on %s, and this worker has %s: `rescore` it, or start a new one", planned.EngineName(), ours.EngineName())
		}
		return nil
	}
}

// addServer reports on the server that the settings name. Its faults count as missing only if it is their engine.
func (p *Project) addServer(ctx context.Context, report *Readiness) {
	state := PartMissing
	if p.Settings.Engine != run.EngineWindmill {
		if state = PartWarning; p.Settings.Windmill.URL == "" {
			return
		}
	}
	part := Part{Kind: "server", Name: run.EngineWindmill, Detail: "workspace " + p.Settings.Windmill.Workspace + " at " + p.Settings.Windmill.URL}
	remote, err := p.Runtime().newServer()
	if err == nil {
		remote.Patience = time.Minute
		part.Version, err = remote.Version(ctx)
	}
	if err == nil {
		err = remote.Check(ctx)
	}
	if report.add(part, err, state); err != nil {
		return
	}
	for _, language := range p.Offer().Languages {
		report.add(Part{Kind: "server", Name: language, Detail: "ran a script on the server"}, remote.Try(ctx, language), state)
	}
}
