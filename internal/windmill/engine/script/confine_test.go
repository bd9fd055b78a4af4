package script_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine/script"
)

func TestRunawaysFailWithTheCauseAndTheSessionGoesOn(t *testing.T) {
	t.Parallel()
	limits := sandbox.Limits{Memory: 200 << 20, Output: 1 << 20, Disk: 8 << 20, Processes: 16}
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{}, limits)
		for _, c := range []struct{ language, source, reached, cause string }{
			{"bun", `export function main() { for (;;) {} }`, "time", "timeout"},
			{"python3", "def main():\n    while True: pass", "time", "timeout"},
			{"bun", `export async function main() { const held = []; for (let i = 0; i < 60; i++) held.push(Buffer.alloc(1e7, 1)); await Bun.sleep(1e6); return held }`, "memory", "memory limit of 200 MiB"},
			{"python3", "import time\ndef main():\n    held = b'x' * 600_000_000\n    time.sleep(600)", "memory", "memory limit of 200 MiB"},
			{"bun", `export function main() { for (;;) console.log("x".repeat(1000)) }`, "output", "output limit of 1 MiB"},
			{"bun", `export function main() { return "x".repeat(2e6) }`, "output", "over the limit of 1 MiB"},
			{"bash", "head -c 20M /dev/zero >big", "disk", "disk limit of 8 MiB"},
			{"bash", "for i in {1..40}; do setsid sleep 600 & done; sleep 600", "processes", "16 processes"},
		} {
			request := job(c.language, c.source, ``)
			if c.reached == "time" {
				request.TimeLimit = 300 * time.Millisecond
			}
			result := call(t, session, request)
			require.False(t, result.Success, c.source)
			require.Equal(t, c.reached, result.Cap, "%s: %s", c.source, result.Error)
			require.Contains(t, result.Error, c.cause)
			require.Contains(t, string(result.Value), c.cause)
			requireValue(t, `"next"`, call(t, session, job("bash", "echo next", ``)))
		}
	})
}

func TestADetachedChildFailsItsScriptAndEndsWithIt(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{}, sandbox.Limits{Output: 1 << 20})
		shared := func(source string) *script.Result {
			request := job("bash", source, ``)
			request.Shared = true
			return call(t, session, request)
		}
		const detach = "setsid flock shared/lock sleep 600 <&- >&- 2>&- & until ! flock -n shared/lock true; do sleep 0.01; done; "
		left := shared(detach + "echo left")
		require.False(t, left.Success)
		require.Equal(t, "processes", left.Cap)
		require.Contains(t, left.Error, `the script left a detached child process running ("flock")`)
		requireValue(t, `"free"`, shared("flock -n shared/lock echo free"))

		require.Equal(t, "output", shared(detach+"setsid yes & sleep 600").Cap)
		requireValue(t, `"free"`, shared("flock -n shared/lock echo free"))
	})
}

func TestOnlyAChildThatGoesOnIsCharged(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{}, sandbox.Limits{Time: 10 * time.Minute})
		for _, source := range []string{
			"exec > >(sleep 0.2; cat)\necho done",
			"sleep 600 & kill -9 $!\necho -n done >result.out",
			"(true &)\necho done",
		} {
			requireValue(t, `"done"`, call(t, session, job("bash", source, ``)))
		}
		busy := call(t, session, job("bash", "while :; do :; done &\necho done", ``))
		require.Contains(t, busy.Error, "left a detached child process")

		own := call(t, session, job("bash", "sleep 600 &\nexit 7", ``))
		require.Empty(t, own.Cap)
		require.Contains(t, own.Error, ": 7,")

		fixture := job("bash", "sleep 600 &\necho done", ``)
		fixture.Fixture = true
		requireValue(t, `"done"`, call(t, session, fixture))
	})
}

func TestWhatOnlyLandlockRefusesIsNeverAFailure(t *testing.T) {
	t.Parallel()
	file := "/tmp/" + filepath.Base(filepath.Dir(t.TempDir())) + ".txt"
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{}, sandbox.Limits{})
		for language, source := range map[string]string{
			"bash":          "echo 1 | tee " + file + " | cat\ngrep -cs 1 " + file + " >result.json || true",
			"bun":           `export function main() { return Bun.write("` + file + `", "x") }`,
			"python3":       "import multiprocessing.pool\ndef main():\n    with multiprocessing.Lock(): return 1",
			"python3 lists": "import os\ndef main(): return int(os.listdir('/tmp') is not None)",
			"python3 opens": "import socket\ndef main(): return int(socket.socket(socket.AF_UNIX) is not None)",
		} {
			result, err := session.Run(t.Context(), job(strings.Fields(language)[0], source, ``))
			if box.Mode() == sandbox.ModeBubblewrap {
				require.NoError(t, err)
				requireValue(t, `1`, result)
			} else {
				require.ErrorContains(t, err, "Landlock cannot allow")
				require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
			}
		}
	})
}

func TestSourceThatStallsTheParserFailsItsScript(t *testing.T) {
	script.LimitParseEffort(t, 300*time.Millisecond)
	stalling := "x = " + strings.Repeat("a?(b):c=>", 60) + "c"
	world := script.World{Workspace: workspace(map[string]string{"f/shop/stalling.ts": stalling})}
	for _, source := range []string{stalling, `import "./stalling"; export function main() {}`} {
		result := call(t, open(t, ready.Sandbox(t), world, sandbox.Limits{}), job("bun", source, ``))
		require.Contains(t, result.Error, "the parser reached the time limit")
	}
}

func TestAScriptReachesNoKeyReferenceOrListener(t *testing.T) {
	const probe = `
import os, sys, urllib.request
def attempt(read):
    try: return read()
    except OSError: return b""
def main(reference, binary, worker, url):
    head = lambda path: attempt(lambda: open(path, "rb").read(1 << 20))
    found = {
        "key": "TEST_PROVIDER_KEY" in os.environ,
        "worker's environment": bool(head(f"/proc/{worker}/environ")),
        "reference": bool(head(reference)),
        "binary": any(head(path) for path in (binary, f"/proc/{worker}/exe", f"/proc/{os.getppid()}/exe")),
        "listener": bool(attempt(lambda: urllib.request.urlopen(url).read())),
    }
    return [name for name, reached in found.items() if reached]`
	t.Setenv("TEST_PROVIDER_KEY", "dummy")
	reference := filepath.Join(t.TempDir(), "reference.json")
	require.NoError(t, os.WriteFile(reference, []byte(`"the answer"`), 0o644))
	binary, err := os.Executable()
	require.NoError(t, err)
	var reached atomic.Int32
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reached.Add(1)) }))
	defer listener.Close()
	args, err := json.Marshal(map[string]any{"reference": reference, "binary": binary, "worker": os.Getpid(), "url": listener.URL})
	require.NoError(t, err)

	for _, mode := range []string{sandbox.ModeBubblewrap, sandbox.ModeLandlock} {
		t.Run(mode, func(t *testing.T) {
			session := open(t, ready.Mode(t, mode), script.World{}, sandbox.Limits{})
			requireValue(t, `[]`, call(t, session, job("python3", probe, string(args))))

			linked := call(t, session, job("bash", "reference=\"$1\"\nln -s \"$reference\" result.json", string(args)))
			require.False(t, linked.Success)
			require.NotContains(t, string(linked.Value), "the answer")
		})
	}
	require.Zero(t, reached.Load())

	// The probe itself works.
	session := open(t, ready.Mode(t, sandbox.ModeNone), script.World{}, sandbox.Limits{})
	require.Contains(t, string(call(t, session, job("python3", probe, string(args))).Value), `"reference","binary","listener"]`)
}
