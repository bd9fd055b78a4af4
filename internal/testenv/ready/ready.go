// Package ready gives tests a working sandbox and toolchain, or ends them with testenv.Missing.
package ready

import (
	"log/slog"
	"sync"
	"testing"

	"aievals/internal/eval/host"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv"
)

var (
	sandboxes = map[string]func() (*sandbox.Sandbox, error){}
	offline   = toolchain.New(toolchain.Options{Offline: true})
)

func init() {
	for _, mode := range []string{sandbox.ModeAuto, sandbox.ModeBubblewrap, sandbox.ModeLandlock, sandbox.ModeNone} {
		sandboxes[mode] = sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New(mode) })
	}
}

// Sandbox returns the one that a user would get.
func Sandbox(t testing.TB) *sandbox.Sandbox {
	t.Helper()
	return Mode(t, sandbox.ModeAuto)
}

// EachSandbox runs test under bubblewrap and under Landlock, as parallel subtests.
func EachSandbox(t *testing.T, test func(t *testing.T, box *sandbox.Sandbox)) {
	t.Helper()
	for _, mode := range []string{sandbox.ModeBubblewrap, sandbox.ModeLandlock} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			test(t, Mode(t, mode))
		})
	}
}

// Mode returns the sandbox of one mode.
func Mode(t testing.TB, mode string) *sandbox.Sandbox {
	t.Helper()
	t.Cleanup(sandbox.CloseIdle)
	box, err := sandboxes[mode]()
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	return box
}

// Toolchain returns one that uses the user's cache and downloads nothing, and in which the tools are installed.
func Toolchain(t testing.TB, tools ...toolchain.Tool) *toolchain.Toolchain {
	t.Helper()
	for _, tool := range tools {
		if _, err := offline.Install(t.Context(), tool); err != nil {
			testenv.Missing(t, "%v", err)
		}
	}
	return offline
}

// Languages returns a Toolchain that can run these languages, with Windmill's client for each.
func Languages(t testing.TB, languages ...string) *toolchain.Toolchain {
	t.Helper()
	for _, language := range languages {
		if _, err := offline.Runtime(t.Context(), language); err != nil {
			testenv.Missing(t, "%v", err)
		}
		switch language {
		case "bun", "deno":
			Toolchain(t, toolchain.WindmillClient)
		case "python3":
			Toolchain(t, toolchain.Wmill)
		}
	}
	return offline
}

// Host returns one with the Sandbox, and with a Toolchain for these Languages.
func Host(t testing.TB, languages ...string) *host.Host {
	t.Helper()
	return HostWith(t, Sandbox(t), Languages(t, languages...))
}

// HostWith returns one with this sandbox and toolchain, on the embedded engine.
func HostWith(t testing.TB, box *sandbox.Sandbox, tools *toolchain.Toolchain) *host.Host {
	h := host.New(&config.Settings{Engine: run.EngineEmbedded}, t.Logf, slog.New(slog.DiscardHandler))
	_, _ = host.Shared(h, func() (*sandbox.Sandbox, error) { return box, nil })
	_, _ = host.Shared(h, func() (*toolchain.Toolchain, error) { return tools, nil })
	return h
}
