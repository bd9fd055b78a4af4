package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/server"
	"aievals/internal/windmill/engine/server/servertest"
	"aievals/internal/windmill/engine/vectors"
)

func TestLiveVectors(t *testing.T) {
	t.Parallel()
	runner := servertest.Live(t)
	for _, v := range vectors.All() {
		t.Run(v.ID, func(t *testing.T) {
			t.Parallel()
			result, err := runner.Run(t.Context(), v.Request())
			require.NoError(t, err)
			require.Equal(t, v.Expect.Success, result.Success, "%s", result.Value)
			require.Contains(t, string(result.Value), v.Expect.ErrorContains)
			if v.Expect.ErrorContains == "" {
				require.JSONEq(t, vectors.Outline(v.Expect.Result), vectors.Outline(result.Value))
			}
		})
	}
}

func TestLiveCodeSeesNothingButItsOwnFolder(t *testing.T) {
	t.Parallel()
	runner := servertest.Live(t)
	// The neighbour runs until the other has looked.
	ctx, cancel := context.WithCancel(t.Context())
	neighbour := script("sh", "sleep 600")
	neighbour.Workspace, neighbour.TimeLimit = tree("f/shop/key.variable.yaml", "value: theirs"), time.Hour
	ended := make(chan error)
	go func() {
		_, err := runner.Run(ctx, neighbour)
		ended <- err
	}()
	var theirs string
	require.Eventually(t, func() bool {
		for _, path := range listed(t, runner, "variables") {
			if strings.HasSuffix(path, "/f/shop/key") {
				theirs = path
			}
		}
		return theirs != ""
	}, 5*time.Minute, 100*time.Millisecond)

	request := script("sh", `api() { curl -s -H "Authorization: Bearer $WM_TOKEN" "$BASE_INTERNAL_URL/api/w/$WM_WORKSPACE/$@"; }
env
echo "$(api variables/list | jq -c 'map(.path)') $(api jobs/queue/list | jq length) $(api users/whoami | jq .is_admin) $(api variables/get_value/`+theirs+` | grep -c theirs)"`)
	request.Workspace = tree("f/mine/v.variable.yaml", "value: mine")
	result, err := runner.Run(t.Context(), request)
	require.NoError(t, err)
	require.JSONEq(t, `"[\"f/mine/v\"] 1 false 0"`, string(result.Value))
	require.NotContains(t, result.Logs, runner.Token)

	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
	require.NotContains(t, listed(t, runner, "variables"), theirs)
}

func listed(t *testing.T, runner *server.Engine, kind string) (paths []string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("%s/api/w/%s/%s/list", runner.URL, runner.Workspace, kind), nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+runner.Token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	var items []struct{ Path string }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&items))
	for _, item := range items {
		paths = append(paths, item.Path)
	}
	return paths
}

func TestLiveEndings(t *testing.T) {
	t.Parallel()
	with := func(request engine.Request, change func(*engine.Request)) engine.Request {
		change(&request)
		return request
	}
	const step = "{modules: [{id: a, value: {type: rawscript, language: %s, content: %q}}]}"
	preview := func(r *engine.Request) { r.Preview = true }
	for name, c := range map[string]struct {
		request engine.Request
		flawed  bool
		// says is in the result, or with a class in the fault.
		says, cap string
		class     run.Class
	}{
		"the time limit":               {request: with(flow(fmt.Sprintf(step, "bash", "sleep 600")), func(r *engine.Request) { r.TimeLimit = time.Second }), cap: engine.CapTime},
		"a large result":               {request: script("py", "def main(): return 'x' * 200_000 + 'end'"), says: "xend"},
		"one that is too large":        {request: script("py", "def main(): return 'x' * 9_000_000"), cap: engine.CapOutput},
		"a syntax error":               {request: script("py", "def main(:"), flawed: true, says: `"error"`},
		"one in a deployed flow":       {request: flow(fmt.Sprintf(step, "bun", "export function main( {")), flawed: true, says: `"error"`},
		"a language not on offer":      {request: flow(fmt.Sprintf(step, "php", "<?php")), class: run.ClassUnavailable, says: "php"},
		"a package that cannot be had": {request: script("py", "import no_such_package_of_ai_evals\ndef main(): pass"), class: run.ClassEngine, says: "dependencies"},
		"nor by a preview, in Python":  {request: with(flow(fmt.Sprintf(step, "python3", "import no_such_package_of_ai_evals\ndef main(): pass")), preview), class: run.ClassEngine, says: "dependencies"},
		"nor in TypeScript":            {request: with(flow(fmt.Sprintf(step, "bun", "import x from 'windmill-client@0.0.0'\nexport function main() { return x }")), preview), class: run.ClassEngine, says: "dependencies"},
		"a script of several files": {request: with(script("ts", "import { word } from './helper.ts'\nexport function main() { return word }"), func(r *engine.Request) {
			r.Files["f/evals/main__mod/helper.ts"] = []byte("export const word = 'found'")
		}), says: `"found"`},
		"the stub": {request: with(script("sh", "curl -s http://stub.invalid/a"), func(r *engine.Request) {
			r.HTTP = []engine.Route{{Path: "/a", Responses: []engine.Response{{Body: "stubbed"}}}}
		}), says: `"stubbed"`},
		"a stub that is never called": {request: with(script("sh", "echo idle"), func(r *engine.Request) { r.HTTP = []engine.Route{{Path: "/a"}} }), says: `"idle"`},
		"a preprocessor by itself": {request: with(flow(`{modules: [{id: a, value: {type: flow, path: f/no/such}}], preprocessor_module: {id: preprocessor, value: {type: rawscript, language: python3, content: "def preprocessor(n): return {'m': n + 1}"}}}`), func(r *engine.Request) {
			r.Step, r.Args = "preprocessor", json.RawMessage(`{"n": 1}`)
		}), says: `{"m":2}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runner := servertest.Live(t)
			runner.Inspect = func(context.Context, engine.Request, *windmill.Script) (server.Inspection, error) {
				return server.Inspection{Flawed: c.flawed}, nil
			}
			result, err := runner.Run(t.Context(), c.request)
			if c.class != "" {
				requireFault(t, err, c.class, c.says)
				return
			}
			require.NoError(t, err)
			require.Equal(t, c.cap, result.Cap)
			require.Contains(t, string(result.Value), c.says)
		})
	}
}
