package checks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
)

func TestFlowStructure(t *testing.T) {
	env := checktest.Env(t, run.KindFlow, map[string]string{"f/a/x.flow/flow.yaml": `
schema: {properties: {items: {}, customer: {properties: {email: {}}}}}
value: {modules: [{id: a, value: {type: whileloopflow, modules: [{id: b, value: {type: identity}}, {id: c, value: {type: identity}}]}}]}`})
	env.Uses = []string{"f/shop/tax", "hub/12/slack/old_name"}
	checktest.RequireResults(t, env, nil, `
- flow_inputs: [items, customer.email]
- flow_inputs: [items, total, customer.name]
- flow_has: [{type: identity, min: 2}, {type: [forloopflow, whileloopflow]}, {type: rawscript, max: 0}, branchone, {type: identity, max: 1}]
- uses: [f/shop/tax, hub/12/slack/send, hub/1/slack/old_name]`,
		"pass", "the flow's schema lacks total, customer.name; it has items, customer",
		"pass", "pass", "pass", "steps of type branchone: expected at least 1, found 0", "steps of type identity: expected exactly 1, found 2",
		"pass", "pass", "it does not use hub/1/slack/old_name; it uses f/shop/tax")
}

func TestAppRunnables(t *testing.T) {
	env := checktest.Env(t, run.KindApp, map[string]string{"f/a/x.raw_app/raw_app.yaml": "{}", "f/a/x.raw_app/index.tsx": "", "f/a/x.raw_app/backend/save.ts": ""})
	checktest.RequireResults(t, env, nil, "[app_runnables: save, app_runnables: [save, load]]", "pass", "the app has no runnable load; it has save")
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
		checktest.RequireResults(t, checktest.Env(t, run.KindFlow, files), nil, checks, "pass", "pass", "pass", "pass")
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
		_, err := checktest.Parse("- "+text, run.KindFlow)
		require.ErrorContains(t, err, want, text)
		require.ErrorContains(t, err, "case.yaml:1: ", text)
	}
}
