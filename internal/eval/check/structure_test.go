package check_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

func treeOf(files map[string]string) filetree.Tree {
	tree := filetree.Tree{}
	for name, content := range files {
		tree[name] = []byte(content)
	}
	return tree
}

// folderFixtures gives its tree for any folder, and that tree's files by name.
type folderFixtures filetree.Tree

func (f folderFixtures) Folder(input.Value) filetree.Tree { return filetree.Tree(f) }
func (f folderFixtures) File(path input.Value) []byte     { return f[path.Word()] }

// envOf holds the artifact f/a/x.
func envOf(t *testing.T, kind run.Kind, files map[string]string) *check.Env {
	t.Helper()
	tree := treeOf(files)
	env := &check.Env{Artifact: run.Artifact{Kind: kind, Path: "f/a/x"}, Generation: &run.Generation{Files: tree}, Deployed: tree}
	env.Main, _ = windmill.MainFile(tree, env.Artifact)
	return env
}

// requireResults takes the checks through JSON, as a worker gets them, and wants each result to start as given:
// "pass", "not reached", or the detail of a failure.
func requireResults(t *testing.T, env *check.Env, fixtures filetree.Tree, text string, want ...string) []run.Check {
	t.Helper()
	file := input.YAML("case.yaml", text)
	parsed := check.Parse(file.Only(), check.Case{Artifact: env.Artifact, Fixtures: folderFixtures(fixtures)})
	require.NoError(t, file.Err())
	packed, err := json.Marshal(parsed)
	require.NoError(t, err)
	var specs []check.Spec
	require.NoError(t, json.Unmarshal(packed, &specs))
	results, err := check.Run(t.Context(), specs, env)
	require.NoError(t, err)
	var got []string
	for i, result := range results {
		switch {
		case result.Passed:
			got = append(got, "pass")
		case result.NotReached:
			got = append(got, "not reached")
		case i < len(want) && len(result.Detail) > len(want[i]):
			got = append(got, result.Detail[:len(want[i])])
		default:
			got = append(got, result.Detail)
		}
	}
	require.Equal(t, want, got, "%+v", results)
	return results
}

func TestFlowStructure(t *testing.T) {
	env := envOf(t, run.KindFlow, map[string]string{"f/a/x.flow/flow.yaml": `
schema: {properties: {items: {}, customer: {properties: {email: {}}}}}
value: {modules: [{id: a, value: {type: whileloopflow, modules: [{id: b, value: {type: identity}}, {id: c, value: {type: identity}}]}}]}`})
	env.Uses = []string{"f/shop/tax", "hub/12/slack/old_name"}
	requireResults(t, env, nil, `
- flow_inputs: [items, customer.email]
- flow_inputs: [items, total, customer.name]
- flow_has: [{type: identity, min: 2}, {type: [forloopflow, whileloopflow]}, {type: rawscript, max: 0}, branchone, {type: identity, max: 1}]
- uses: [f/shop/tax, hub/12/slack/send, hub/1/slack/old_name]`,
		"pass", "the flow's schema lacks total, customer.name; it has items, customer",
		"pass", "pass", "pass", "steps of type branchone: expected at least 1, found 0", "steps of type identity: expected exactly 1, found 2",
		"pass", "pass", "it does not use hub/1/slack/old_name; it uses f/shop/tax")
}

func TestAppRunnables(t *testing.T) {
	env := envOf(t, run.KindApp, map[string]string{"f/a/x.raw_app/raw_app.yaml": "{}", "f/a/x.raw_app/index.tsx": "", "f/a/x.raw_app/backend/save.ts": ""})
	requireResults(t, env, nil, "[app_runnables: save, app_runnables: [save, load]]", "pass", "the app has no runnable load; it has save")
}

func TestTextChecksSeeOneFlowHoweverItIsStored(t *testing.T) {
	const checks = `
- equals: "value:\n  modules:\n    - id: a\n      value:\n        type: rawscript\n        language: bash\n\necho \"a\"\necho b"
- json_schema: {required: [value]}
- {contains: 'echo "a"', in: '**/*.sh'}
- {not_contains: echo, in: '**/flow.yaml'}`
	for _, files := range []map[string]string{
		{"f/a/x.flow/flow.yaml": `{"value": {"modules": [{"id": "a", "value": {"type": "rawscript", "content": "echo \"a\"\necho b", "language": "bash"}}]}}`},
		{
			"f/a/x__flow/flow.yaml": "# a comment\nvalue: {modules: [{id: a, value: {type: rawscript, content: '!inline run.sh', lock: '!inline run.lock', language: bash}}]}",
			"f/a/x__flow/run.sh":    "echo \"a\"\necho b", "f/a/x__flow/run.lock": "locked",
		},
		{"f/a/x.flow/flow.yaml": "value: {modules: [{id: a, value: {type: rawscript, lock: '', content: !inline a.sh , language: bash}}]}", "f/a/x.flow/a.sh": "echo \"a\"\necho b\n"},
	} {
		requireResults(t, envOf(t, run.KindFlow, files), nil, checks, "pass", "pass", "pass", "pass")
	}
}

func TestChecksThatCouldNotWorkAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"flow_inputs: []":                            "an empty list checks nothing",
		"flow_has: {type: loop}":                     "forloopflow",
		"flow_has: {type: identity, min: 0}":         "write max: 0",
		"flow_has: {type: identity, min: 2, max: 1}": "max is less than min",
		"uses: tax":                       "a path such as",
		"app_runnables: [a]":              "does not apply to an artifact of kind flow",
		"command: ''":                     "a line of bash",
		"execute:":                        "a mapping with args and expect",
		"execute: 6":                      "execute",
		"execute: {args: {a: 1}}":         "expects nothing",
		"execute: {expected: 1}":          `did you mean "expect"`,
		"execute: {args: [1], expect: 1}": "a mapping from each argument's name",
		"execute: {expect: 1, expect_error: no way}":            "cannot both fail and succeed",
		"execute: {expect_error: false}":                        "or true for any error",
		"execute: {expect_error: ''}":                           "or true for any error",
		"execute: {expect_success: false}":                      "write expect_error",
		"execute: {expect_error: x, tolerance: 1}":              "has no effect without expect",
		"execute: {expect: 1, tolerance: -1}":                   "tolerance",
		"execute: {expect: {}, ignore: '**'}":                   "nothing is left to compare",
		"execute: {expect: {}, ignore: 'a..b'}":                 "write a path as",
		"execute: {expect: 1, runnable: a}":                     "only an app has runnables",
		"execute: {expect: 1, script: f/a/b}":                   "only an artifact of kind files",
		"execute: {expect_calls: []}":                           "declare its routes under http",
		"execute: {expect: 1, http: [{path: 'http://a/b'}]}":    "a path that starts with /",
		"execute: {datatables: {main: {expect: [{query: x}]}}}": "expected a list of rows",
	} {
		_, err := parseChecks("- "+text, run.KindFlow)
		require.ErrorContains(t, err, want, text)
		require.ErrorContains(t, err, "case.yaml:1: ", text)
	}
}
