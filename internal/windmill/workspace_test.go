package windmill_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

const emptyFlow = "summary: Nothing\nvalue: {modules: []}"

func TestFindAndNewFile(t *testing.T) {
	files := tree(map[string]string{
		"f/a/s.deno.ts": "", "f/a/s.script.yaml": "", "f/a/x.flow/flow.yaml": "", "f/a/y__flow/flow.yaml": "", "f/a/y__flow/a.ts": "",
		"f/a/p__raw_app/raw_app.yaml": "", "f/a/p__raw_app/index.tsx": "", "f/a/m__mod/script.py": "", "f/a/q.sql": "",
		"f/a/two.py": "", "f/a/two.ts": "",
	})
	for want, artifact := range map[string]run.Artifact{
		"f/a/s.deno.ts":            {Kind: run.KindScript, Path: "f/a/s", Language: "bun"},
		"f/a/m__mod/script.py":     {Kind: run.KindScript, Path: "f/a/m"},
		"f/a/x.flow/flow.yaml":     {Kind: run.KindFlow, Path: "f/a/x"},
		"f/a/y__flow/flow.yaml":    {Kind: run.KindFlow, Path: "f/a/y"},
		"f/a/p__raw_app/index.tsx": {Kind: run.KindApp, Path: "f/a/p"},
	} {
		file, err := windmill.MainFile(files, artifact)
		require.NoError(t, err)
		require.Equal(t, want, file)
	}
	_, err := windmill.Find(files, run.Artifact{Kind: run.KindScript, Path: "f/a/x", Language: "python3"})
	require.ErrorIs(t, err, windmill.ErrNotFound)
	require.ErrorContains(t, err, "there is no f/a/x.py")
	_, err = windmill.Find(files, run.Artifact{Kind: run.KindScript, Path: "f/a/two"})
	require.EqualError(t, err, "f/a/two.ts: the script f/a/two is also defined by f/a/two.py")
	_, err = windmill.Find(files, run.Artifact{Kind: run.KindScript, Path: "f/a/q"})
	require.ErrorContains(t, err, "a bare .sql")

	configured := tree(map[string]string{"wmill.yaml": "nonDottedPaths: true\ndefaultTs: deno"})
	for want, artifact := range map[string]run.Artifact{
		"f/n.ts": {Kind: run.KindScript, Language: "deno"}, "f/n.bun.ts": {Kind: run.KindScript, Language: "bun"},
		"f/n.pg.sql": {Kind: run.KindScript, Language: "postgresql"}, "f/n__flow/flow.yaml": {Kind: run.KindFlow},
	} {
		artifact.Path = "f/n"
		file, err := windmill.NewFile(configured, artifact)
		require.NoError(t, err)
		require.Equal(t, want, file)
	}
}

func TestWorkspaceIndexesEveryKind(t *testing.T) {
	w := windmill.NewWorkspace(tree(map[string]string{
		"f/a/s.ts": "old", "f/a/m.ts": "", "f/a/m__mod/helper.ts": "help", "rt.d.ts": "", "notes.py": "",
		"f/a/x__flow/flow.yaml": emptyFlow, "f/a/x__flow/a.ts": "",
		"f/a/db.resource.yaml":    "resource_type: pg\nvalue: {password: hunter2}",
		"pg.resource-type.yaml":   "schema: {type: object}",
		"u/me/v.variable.yaml":    "value: hunter2\nis_secret: true",
		"f/a/n.schedule.yaml":     "{schedule: 0 0 * * * *, timezone: UTC, script_path: f/a/x, is_flow: true, enabled: true}",
		"f/a/n.http_trigger.yaml": "{script_path: f/a/s, is_flow: false}",
		"hub/7/shop/refund.py":    "",
	}), tree(map[string]string{"f/a/s.py": "new", "f/a/s.script.yaml": "summary: New\nschema: {b: 1, a: 2}"}))
	require.Empty(t, w.Problems)
	require.Equal(t, "new", w.Scripts["f/a/s"].Content)
	require.Equal(t, []string{"helper.ts"}, w.Scripts["f/a/m"].Modules.Paths())
	require.Equal(t, windmill.Target{ScriptPath: "f/a/x", IsFlow: true}, w.Schedules["f/a/n"].Target)
	require.Equal(t, "http", w.Triggers["f/a/n.http_trigger"].Kind)

	var lines []string
	for _, entry := range w.Catalogue() {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s%s%s", entry.Kind, entry.Path, entry.Summary, entry.ResourceType, entry.Schema)))
	}
	require.Equal(t, []string{
		"flow f/a/x Nothing", "hub script hub/7/shop/refund", "resource f/a/db pg", `resource type pg {"type":"object"}`,
		"script f/a/m", `script f/a/s New{"b":1,"a":2}`, "variable u/me/v",
	}, lines)
	require.NotContains(t, fmt.Sprint(w.Catalogue()), "hunter2")

	script, err := w.Script("hub/7/any/name")
	require.NoError(t, err)
	require.Equal(t, "python3", script.Language)
	_, err = w.Script("hub/8/shop/refund")
	require.ErrorIs(t, err, windmill.ErrNotFound)
}

func TestWorkspaceNamesEachBadFile(t *testing.T) {
	w := windmill.NewWorkspace(tree(map[string]string{
		"f/a/x.flow/flow.yaml": "value: {}", "f/a/v.variable.yaml": "value: 5", "f/a/r.resource.yaml": "value: {}", "hub/slack/send.ts": "",
		"f/a/n.schedule.yaml": "{schedule: x, timezone: UTC, is_flow: false}",
	}))
	var said []string
	for _, problem := range w.Problems {
		said = append(said, problem.Error())
	}
	require.Equal(t, []string{
		"f/a/n.schedule.yaml:1: script_path is required",
		"f/a/r.resource.yaml:1: resource_type is required",
		"f/a/v.variable.yaml:1: value must be a string, not a number",
		"f/a/x.flow/flow.yaml:1: value.modules is required",
		"hub/slack/send.ts: a hub script's file must be named hub/VERSION/APP/NAME.EXT, with a number as VERSION",
	}, said)
	_, err := w.Flow("f/a/x")
	require.ErrorContains(t, err, "value.modules is required")
}

func TestAppRunnables(t *testing.T) {
	files := tree(map[string]string{
		"raw_app.yaml": "summary: App", "index.tsx": "", "backend/a.py": "", "backend/a.lock": "", "backend/b.ts": "",
		"backend/b.yaml": "{type: inline, fields: {x: {type: static, value: 1}, y: {type: user}}}",
		"backend/c.yaml": "{type: flow, path: f/a/x}", "backend/d.yaml": "type: inline",
	}).Under("f/a/p.raw_app")
	app, err := windmill.LoadApp(files, "f/a/p.raw_app/raw_app.yaml")
	require.EqualError(t, err, "f/a/p.raw_app/backend/d.yaml: the inline runnable d has no code file beside it")
	require.Equal(t, []string{"index.tsx"}, app.Frontend.Paths())
	require.Equal(t, "python3", app.Runnable("a").Script.Language)
	require.Equal(t, `{"x":1}`, string(document.NewObject(app.Runnable("b").Static...).JSON()))
	require.Equal(t, windmill.RunnableFlow, app.Runnable("c").Type)
}

func TestHubStandInsAreLabelledAndMatchTheirSchemas(t *testing.T) {
	w := windmill.NewWorkspace()
	require.Len(t, w.HubCatalogue(), 10)
	for _, entry := range w.HubCatalogue() {
		require.Contains(t, entry.Description, "stand-in")
		script, err := w.Script(entry.Path)
		require.NoError(t, err)
		parsed, err := signature.Parse(script.Language, script.Content, signature.Main)
		require.NoError(t, err)
		schema, err := document.ParseJSON(entry.Schema)
		require.NoError(t, err)
		require.Len(t, parsed.Params, len(schema.Get("properties").Fields()))
		for i, property := range schema.Get("properties").Fields() {
			require.Equal(t, property.Key, parsed.Params[i].Name)
		}
	}
}

func TestResolveArgs(t *testing.T) {
	files := map[string]string{
		"f/v.variable.yaml":    `value: '{"n": 1}'`,
		"f/r.resource.yaml":    "{resource_type: t, value: {z: $jsonvar:f/v, a: [$res:f/leaf]}}",
		"f/leaf.resource.yaml": "{resource_type: t, value: 7}",
		"f/loop.resource.yaml": "{resource_type: t, value: $res:f/loop}",
		"f/b40.resource.yaml":  "{resource_type: t, value: 0}",
	}
	for i := range 40 {
		files[fmt.Sprintf("f/b%d.resource.yaml", i)] = fmt.Sprintf("{resource_type: t, value: [$res:f/b%[1]d, $res:f/b%[1]d]}", i+1)
	}
	w := windmill.NewWorkspace(tree(files))
	resolve := func(value string) (string, error) {
		parsed, err := document.ParseJSON([]byte(`{"x":` + value + `}`))
		require.NoError(t, err)
		resolved, err := windmill.ResolveArgs(w, parsed)
		return string(resolved.Get("x").JSON()), err
	}
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	for value, want := range map[string]string{
		`"$var:f/v"`:                            `"{\"n\": 1}"`,
		`"$res:f/r"`:                            `{"a":[7],"z":{"n":1}}`,
		`"see $var:f/v"`:                        `"see $var:f/v"`,
		`[[["$res:f/leaf",["$res:f/leaf"]]]]`:   `[[[7,["$res:f/leaf"]]]]`,
		`{"a":{"b":{"c":{"d":"$res:f/leaf"}}}}`: `{"a":{"b":{"c":{"d":7}}}}`,
		`{"a":{"b":{"c":["$res:f/leaf"]}}}`:     `{"a":{"b":{"c":["$res:f/leaf"]}}}`,
		list(`"$res:f/leaf"`, 1000):             list("7", 1000),
		list(`"$res:f/leaf"`, 1001):             list(`"$res:f/leaf"`, 1001),
	} {
		got, err := resolve(value)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for value, want := range map[string]string{
		`"$var:f/gone"`: "variable f/gone not found for `x`", `["$res:f/gone"]`: "resource f/gone not found",
		`"$res:f/loop"`: "more than 50 deep", `"$res:f/b0"`: "more than 32 MiB", `"$encrypted:abc"`: "server's key",
	} {
		_, err := resolve(value)
		require.ErrorContains(t, err, want)
	}
}
