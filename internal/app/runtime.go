package app

import (
	"io"
	"log/slog"
	"sync"

	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded"
	"aievals/internal/windmill/engine/server"
)

// Runtime holds what running code needs, for a whole process to share. It probes and installs nothing until asked, so
// a run of text cases needs no sandbox. It is safe for concurrent use, and needs no closing.
type Runtime struct {
	settings  *config.Settings
	toolchain *toolchain.Toolchain
	sandbox   func() (*sandbox.Sandbox, error)
	engine    string
	server    func() (*server.Engine, error)
	log       *slog.Logger
}

// newRuntime makes a Runtime for the settings as they are when it is first used. notes is told of each installation.
func newRuntime(settings *config.Settings, notes io.Writer, log *slog.Logger) *Runtime {
	r := &Runtime{
		engine: settings.Engine, log: log,
		settings:  settings,
		toolchain: toolchain.New(toolchain.Options{Log: notes}),
		sandbox:   sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New(settings.Sandbox, settings.Dir) }),
	}
	r.server = sync.OnceValues(r.newServer)
	return r
}

// Toolchain provides the outside programs.
func (r *Runtime) Toolchain() *toolchain.Toolchain {
	return r.toolchain
}

// Sandbox probes the settings' sandbox, once. The project's folder is closed to what runs in it. When none works, the
// error is an *input.Error.
func (r *Runtime) Sandbox() (*sandbox.Sandbox, error) {
	return r.sandbox()
}

// Engine runs artifacts. Its error is that of Sandbox, in which code is parsed for either engine, or an *input.Error.
func (r *Runtime) Engine() (engine.Engine, error) {
	box, err := r.sandbox()
	if err != nil {
		return nil, err
	}
	if r.engine == run.EngineWindmill {
		return r.server()
	}
	return &embedded.Engine{Sandbox: box, Toolchain: r.toolchain}, nil
}

// Offer is what the settings let generated code use on this machine.
func (r *Runtime) Offer() run.Offer {
	offer := run.Offer{Languages: r.settings.Languages, NPM: r.settings.Packages.NPM, PyPI: r.settings.Packages.PyPI}
	if offer.Languages == nil {
		offer.Languages = toolchain.Languages()
	}
	return offer
}
