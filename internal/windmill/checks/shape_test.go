package checks_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

const shapedFlow = `{"summary": "", "value": {"failure_module": {"id": "failure", "value": {"type": "identity"}}, "modules": [
	{"id": "a", "value": {"type": "rawscript", "language": "bun", "content": "export function main() {}", "input_transforms": {
		"x": {"type": "static", "value": 1.0}, "y": {"type": "javascript", "expr": "flow_input.y  +\n 1"}}}},
	{"id": "pick", "stop_after_if": null, "value": {"type": "branchone", "default": [], "branches": [
		{"expr": "true", "modules": [{"id": "deep", "summary": "Deep", "value": {"type": "identity"}}]}]}},
	{"id": "z", "value": {"type": "identity"}}]}}`

func TestFlowShape(t *testing.T) {
	env := checktest.Env(t, run.KindFlow, map[string]string{"f/a/x.flow/flow.yaml": shapedFlow})
	for text, want := range map[string]string{
		`[{flow_steps: [a, z]}, {flow_steps: [z, a]}, {flow_steps: [z, a], any_order: true}, {flow_steps: deep}, {flow_steps: failure}]`:                                 "+-+--",
		`[{flow_steps: [a, z], exact: true}, {flow_steps: [a, pick, z], exact: true}, {flow_steps: [z, a, pick], exact: true}]`:                                          "-+-",
		`[{flow_steps: deep, inside: pick}, {flow_steps: deep, inside: a}, {flow_steps: deep, inside: gone}]`:                                                            "+--",
		`[{flow_has: {type: identity, min: 3}}, {flow_has: {type: identity, min: 2, top_level: true}}]`:                                                                  "+-",
		`[{flow_fields: {summary: Deep}, step: deep}, {flow_fields: {summary: Deep}}, {flow_fields: {summary: {exists: false}}, step: gone}]`:                            "+--",
		`[{flow_fields: {value.type: [flow, identity]}, step: failure}, {flow_fields: {value.type: [flow, script]}, step: z}]`:                                           "+-",
		`[{flow_fields: {stop_after_if: {exists: false}}, step: pick}, {flow_fields: {stop_after_if: null}, step: pick}, {flow_fields: {stop_after_if: null}, step: z}]`: "++-",
		`[{flow_fields: {value.input_transforms.x.value: 1}, step: a}, {flow_fields: {value.input_transforms.x.value: "1"}, step: a}]`:                                   "+-",
		`[{flow_fields: {value.input_transforms.*: {fields: {type: javascript, expr: flow_input.y + 1}}}, step: a}]`:                                                     "+",
		`[{flow_fields: {value.input_transforms.*: {fields: {type: static, expr: flow_input.y + 1}}}, step: a}]`:                                                         "-",
		`[{flow_fields: {value.modules.*.id: {regex: ^p}}}, {flow_fields: {value.modules.*.id: {not_regex: ^p}}}]`:                                                       "+-",
		`[{any_of: [{flow_steps: gone}, {flow_steps: a}]}, {any_of: [{flow_steps: gone}, {flow_steps: a, flow_has: flow}]}]`:                                             "+-",
	} {
		require.Equal(t, want, checktest.Outcomes(t, env, text), text)
	}
}

func TestAFlowStoredAnotherWayHasNotChanged(t *testing.T) {
	const file = "f/a/x.flow/flow.yaml"
	env := checktest.Env(t, run.KindFlow, map[string]string{file: shapedFlow})
	var err error
	env.Initial, err = windmill.SplitFlow(file, []byte(shapedFlow))
	require.NoError(t, err)
	require.Equal(t, "-", checktest.Outcomes(t, env, `changed: '**'`))
	env.Generation.Files["f/a/daily.schedule.yaml"] = []byte("enabled: true")
	require.Equal(t, "+-", checktest.Outcomes(t, env, `changed: ['**', f/a/x.flow]`))
	env.Generation.Files[file] = []byte(strings.Replace(shapedFlow, "main()", "main(x)", 1))
	require.Equal(t, "+", checktest.Outcomes(t, env, `changed: f/a/x.flow`))
}

func TestAppTablesFollowTheAppsOwnSQL(t *testing.T) {
	env := checktest.Runnable(t, run.KindApp, map[string]string{
		"f/a/x.raw_app/raw_app.yaml": "summary: x", "f/a/x.raw_app/backend/one.ts": "",
		"f/a/x.raw_app/sql_to_apply/001.main.sql": "CREATE SCHEMA s; CREATE TABLE s.made (n int); DROP TABLE old",
		"datatables/main.sql":                     "CREATE TABLE forged (n int)",
	})
	env.Workspace = filetree.Tree{"datatables/main.sql": []byte("CREATE TABLE kept (n int); CREATE TABLE old (n int)")}
	require.Equal(t, "+--+-", checktest.Outcomes(t, env, `[{app_tables: {has: [main/kept, '*/s:made'], min: 2, max: 2}}, {app_tables: {has: main/old}},
  {app_tables: {max: 1}}, {app_runnables: {min: 1}}, {app_runnables: {min: 2}}]`))
	env.Generation.Files["f/a/x.raw_app/sql_to_apply/002.sql"] = []byte("DROP TABLE missing")
	require.Equal(t, "-", checktest.Outcomes(t, env, `app_tables: {min: 1}`))
}

func TestShapeChecksThatCouldNotWorkAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`flow_fields: {}`: "checks nothing", `flow_fields: {a: {}}`: "checks nothing", `flow_fields: {a: []}`: "empty list",
		`flow_fields: {a..b: 1}`: "expected a path", `flow_fields: {a: {b: 1}}`: "unknown key", `flow_steps: []`: "checks nothing",
		`any_of: [{flow_steps: a}]`: "at least two", `any_of: [{flow_steps: a}, {command: 'true'}]`: "runs code",
		`changed_only:`: "[] for none", `app_tables: {min: 1}`: "kind flow", `mentions: []`: "checks nothing",
	} {
		_, err := checktest.Parse(text, run.KindFlow)
		require.ErrorContains(t, err, want, text)
	}
}
