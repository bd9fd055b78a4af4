package script_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine/script"
)

var everyLanguage = run.Offer{Languages: []string{"bun", "python3", "bash", "deno", "go"}}

func workspace(files map[string]string) *windmill.Workspace {
	tree := filetree.Tree{}
	for name, content := range files {
		tree[name] = []byte(content)
	}
	return windmill.NewWorkspace(tree)
}

func open(t *testing.T, box *sandbox.Sandbox, world script.World, limits sandbox.Limits) *script.Session {
	t.Helper()
	if world.Offer.Languages == nil {
		world.Offer.Languages = everyLanguage.Languages
	}
	runner := script.Runner{Sandbox: box, Toolchain: ready.Toolchain(t), Limits: limits}
	session, err := runner.Open(t.Context(), world)
	require.NoError(t, err)
	t.Cleanup(session.Close)
	return session
}

func call(t *testing.T, session *script.Session, job script.Job) *script.Result {
	t.Helper()
	ready.Languages(t, job.Language)
	result, err := session.Run(t.Context(), job)
	require.NoError(t, err)
	return result
}

func requireValue(t *testing.T, want string, result *script.Result) {
	t.Helper()
	require.True(t, result.Success, "%s\n%s", result.Error, result.Logs)
	require.JSONEq(t, want, string(result.Value))
}

func job(language, content, args string) script.Job {
	return script.Job{Language: language, Content: content, Path: "f/shop/main", Args: json.RawMessage(args)}
}

func TestEveryRuntimeWorksUnderEachSandbox(t *testing.T) {
	t.Parallel()
	sources := map[string]string{
		"bun":     `import * as wmill from "windmill-client"; export async function main(a: string) { return a + await wmill.getVariable("f/shop/name") }`,
		"deno":    `import * as wmill from "npm:windmill-client@1"; export async function main(a: string) { return a + await wmill.getVariable("f/shop/name") }`,
		"python3": "import wmill\ndef main(a: str):\n    return a + wmill.get_variable('f/shop/name')",
		"bash":    "a=\"$1\"\necho \"$a$(curl -sS -H \"Authorization: Bearer $WM_TOKEN\" \"$BASE_INTERNAL_URL/api/w/$WM_WORKSPACE/variables/get_value/f/shop/name\" | jq -r .)\"",
		"go":      "package inner\nfunc main(a string) (string, error) { return a + \"Ada\", nil }",
	}
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{Workspace: workspace(map[string]string{"f/shop/name.variable.yaml": "value: Ada"})}, sandbox.Limits{})
		for language, source := range sources {
			t.Run(language, func(t *testing.T) {
				requireValue(t, `"hi Ada"`, call(t, session, job(language, source, `{"a": "hi "}`)))
			})
		}
	})
}
