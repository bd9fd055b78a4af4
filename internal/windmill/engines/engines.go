// Package engines describes the two places where Windmill's artifacts run, and gives a process its own.
package engines

import (
	"context"
	"os"

	"golang.org/x/sync/errgroup"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/runtimes"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded"
	"aievals/internal/windmill/engine/server"
	"aievals/internal/windmill/engine/vectors"
	"aievals/internal/windmill/lint"
)

// The engines.
var (
	Embedded = &eval.Engine{Name: run.EngineEmbedded, Doc: "Our own executor, in the sandbox.", Probe: probe}
	Server   = &eval.Engine{
		Name: run.EngineWindmill, Doc: "The Windmill server in the settings.", Probe: probe,
		Version: func(ctx context.Context, h *host.Host) (string, error) {
			if err := h.Settings.Windmill.CheckURL(); err != nil {
				return "", err
			}
			return (&server.Engine{URL: h.Settings.Windmill.URL}).Version(ctx)
		},
		Check: func(ctx context.Context, h *host.Host) error {
			remote, err := sharedServer(h)
			if err != nil {
				return err
			}
			return remote.Check(ctx)
		},
	}
)

// Of gives the host's engine. Either needs the sandbox, in which code is parsed.
func Of(h *host.Host) (engine.Engine, error) {
	box, err := runtimes.Sandbox(h)
	if err != nil {
		return nil, err
	}
	if h.Settings.Engine == run.EngineWindmill {
		return sharedServer(h)
	}
	return host.Shared(h, func() (engine.Engine, error) {
		return &embedded.Engine{Sandbox: box, Toolchain: runtimes.Toolchain(h)}, nil
	})
}

func sharedServer(h *host.Host) (*server.Engine, error) {
	return host.Shared(h, func() (*server.Engine, error) { return NewServer(h) })
}

// NewServer makes a client of the server in the settings.
func NewServer(h *host.Host) (*server.Engine, error) {
	w := h.Settings.Windmill
	token, err := w.Token(os.Getenv)
	if err != nil {
		return nil, err
	}
	return &server.Engine{
		URL: w.URL, Workspace: w.Workspace, Token: token, StubHost: w.StubHost, Log: h.Log,
		Inspect: func(ctx context.Context, request engine.Request, script *windmill.Script) (server.Inspection, error) {
			return inspect(ctx, h, request, script)
		},
	}, nil
}

// inspect lints one script by itself, among the request's other files.
func inspect(ctx context.Context, h *host.Host, request engine.Request, script *windmill.Script) (found server.Inspection, err error) {
	box, err := runtimes.Sandbox(h)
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
	report, err := (&lint.Linter{Sandbox: box, Toolchain: runtimes.Toolchain(h)}).Lint(ctx, lint.Request{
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

func probe(ctx context.Context, h *host.Host) ([]eval.Observation, error) {
	runner, err := Of(h)
	if err != nil {
		return nil, err
	}
	seen := make([]eval.Observation, len(vectors.All()))
	var group errgroup.Group
	group.SetLimit(h.Settings.Concurrency)
	for i, v := range vectors.All() {
		group.Go(func() error {
			o := eval.Observation{Name: v.ID, Fact: v.Fact, Differs: v.Differs}
			if result, err := runner.Run(ctx, v.Request()); err != nil {
				o.Ending, o.Detail, o.Class = "error", err.Error(), run.FaultOf(err).Class
			} else {
				o.Ending, o.Detail = v.Ending(result), result.Error
			}
			seen[i] = o
			return ctx.Err()
		})
	}
	return seen, group.Wait()
}
