package script_test

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

func typeScript(body string) script.Job {
	return job("bun", `import * as w from "windmill-client"; export async function main() {`+body+`}`, ``)
}

func TestRealClientsAgainstTheWorkspace(t *testing.T) {
	t.Parallel()
	world := script.World{Workspace: workspace(shop)}
	session := open(t, ready.Sandbox(t), world, sandbox.Limits{})
	flow := session.NewJobID()
	session.Announce(script.Record{ID: flow, Kind: script.KindFlow})

	first := typeScript(`
		const before = await w.getState();
		await w.setState({n: 1});
		await w.setVariable("f/shop/name", "Grace");
		await w.setVariable("f/shop/new", "made");
		await w.setResource({k: 1}, "f/shop/thing", "custom");
		await w.setFlowUserState("seen", [1], true);
		await w.setProgress(40);
		const missing = await w.getVariable("f/no/such").catch((e) => e.message.slice(0, 18));
		return [before, await w.getResource("f/shop/db"), missing, await w.getProgress(), Object.keys(await w.getResumeUrls()),
			await w.runScriptByPath("f/shop/triple", {n: 2})]`)
	first.FlowJobID, first.RootJobID = flow, flow
	requireValue(t, `[null, {"user": "Grace", "port": 5432}, "Variable not found", 40, ["approvalPage", "cancel", "resume"], 6]`, call(t, session, first))

	second := job("python3", `import wmill
def main():
    wmill.set_state({"n": wmill.get_state()["n"] + 1})
    wmill.set_variable("f/shop/new", wmill.get_variable("f/shop/new") + "!")
    wmill.set_resource("f/shop/other", {"k": 2}, "custom")
    wmill.set_progress(1)
    return [wmill.get_state(), wmill.get_flow_user_state("seen"), [r["path"] for r in wmill.list_resources("custom")],
        wmill.get_resource("f/no/such", none_if_undefined=True), wmill.run_script_by_path("f/shop/double", {"n": 2})]`, ``)
	second.FlowJobID, second.RootJobID = flow, flow
	requireValue(t, `[{"n": 2}, [1], ["f/shop/other", "f/shop/thing"], null, 4]`, call(t, session, second))

	value, _ := session.Variable("f/shop/new")
	require.Equal(t, "made!", value)
	value, _ = open(t, ready.Sandbox(t), world, sandbox.Limits{}).Variable("f/shop/name")
	require.Equal(t, "Ada", value, "a session must not change the workspace")
}

func TestJobsThatScriptsStart(t *testing.T) {
	t.Parallel()
	const again = `import * as w from "windmill-client"; export function main() { return w.runScriptByPath("f/a/again").catch(() => "hidden") }`
	session := open(t, ready.Sandbox(t), script.World{
		Workspace: workspace(map[string]string{"f/a/again.ts": again, "f/a/old.php": "<?php", "f/a/sum.flow/flow.yaml": "value: {modules: []}"}),
		RunFlow: func(_ context.Context, _ string, args json.RawMessage) (*script.Result, error) {
			return &script.Result{Success: true, Value: args}, nil
		},
	}, sandbox.Limits{})
	requireValue(t, `{"n": 1}`, call(t, session, typeScript(`return w.runFlow("f/a/sum", {n: 1})`)))
	requireValue(t, `["flow", "f/a/sum", {"n": 2}, true, false]`, call(t, session, typeScript(`
		const job = await w.JobService.getJob({workspace: process.env.WM_WORKSPACE, id: await w.runFlowAsync("f/a/sum", {n: 2})});
		return [job.job_kind, job.script_path, job.args, job.success, job.canceled]`)))
	require.Equal(t, "processes", call(t, session, job("bun", again, ``)).Cap)

	_, err := session.Run(t.Context(), typeScript(`return w.runScriptByPath("f/a/old").catch(() => "hidden")`))
	require.ErrorContains(t, err, "php is not on offer")
}

func TestHTTPStub(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{
			Workspace: workspace(map[string]string{"f/a/api.variable.yaml": "value: http://stub.invalid"}),
			HTTP: []engine.Route{
				{Method: "post", Path: "/orders", Responses: []engine.Response{{Status: 503}, {Status: 201, Body: `{"next": "http://stub.invalid/orders/7"}`}}},
				{Path: "/orders/*", Responses: []engine.Response{{Body: "seven"}}},
			},
		}, sandbox.Limits{})
		requireValue(t, `[503, 201, "application/json", "http://stub.invalid/orders/7", "seven", 404]`, call(t, session, job("bun", `
			import * as w from "windmill-client";
			export async function main(base: string) {
				const post = (url: string) => fetch(url + "/orders?dry=1", {method: "POST", body: base, headers: {"X-Key": "k"}});
				const [a, b] = [await post(base), await post(await w.getVariable("f/a/api"))];
				const { next } = await b.json();
				return [a.status, b.status, b.headers.get("content-type"), next, await (await fetch(next)).text(), (await fetch("http://stub.invalid/orders")).status];
			}`, `{"base": "http://stub.invalid"}`)))
		calls := session.Calls()
		require.Len(t, calls, 4)
		require.Equal(t, "k", calls[0].Headers["x-key"])
		calls[0].Headers = nil
		require.Equal(t, engine.Call{Method: "POST", Path: "/orders", Query: map[string]string{"dry": "1"}, Body: "http://stub.invalid"}, calls[0])

		requireValue(t, `"seven"`, call(t, session, job("bash", "url=\"$1\"\ncurl -s $url/orders/1", `{"url": "$var:f/a/api"}`)))
		requireValue(t, `300`, call(t, session, typeScript(`return (await Promise.all(Array.from({length: 300}, () => fetch("http://stub.invalid/orders/1")))).length`)))

		flood := call(t, session, typeScript(`await fetch("http://stub.invalid/orders", {method: "POST", body: "x".repeat(5e6)}).catch(() => {})`))
		require.Equal(t, "output", flood.Cap)
	})
}

func TestDatatables(t *testing.T) {
	t.Parallel()
	ready.Toolchain(t, toolchain.Bun, toolchain.PGlite)
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		session := open(t, box, script.World{Datatables: []engine.Datatable{{
			Name: "main",
			Seed: `CREATE TABLE items (id serial PRIMARY KEY, name text UNIQUE, price numeric(8,2), tags text[], more jsonb, at timestamptz, day date);
				INSERT INTO items (name, price) VALUES ('nail', 0.5); CREATE SCHEMA other; CREATE TABLE other.items AS SELECT 9 AS id`,
			Queries: []string{"SELECT name FROM items ORDER BY id", "SELECT 9007199254740993 AS big", "SELECT nothing"},
		}}}, sandbox.Limits{})

		requireValue(t, `[
			{"id": 2, "name": "a;'b", "price": 2.5, "tags": ["x,\"y", "NULL"], "more": {"k": [1]}, "at": "2024-02-03T04:05:06.500+00:00", "day": "2024-02-03"},
			[{"id": 9}], 2, null, [{"n": [1, null], "t": "a;$1", "b": true}], [{"name": "nail"}],
			"datatable db error: ERROR: operator does not exist: integer = text", "datatable nope not found", 2]`,
			call(t, session, typeScript(`const sql = w.datatable(); const message = (e: Error) => e.message; return [`+
				"await sql`INSERT INTO items (name, price, tags, more, at, day) VALUES (${\"a;'b\"}, ${2.5}, ${['x,\"y', 'NULL']}, ${{k: [1]}}, "+
				"${new Date('2024-02-03T04:05:06.5Z')}, ${'2024-02-03'}::date) RETURNING *`.fetchOne(),"+
				"await w.datatable('main:other')`SELECT id FROM items`.fetch(),"+
				"await sql`SELECT count(*) FROM items`.fetchOneScalar(),"+
				"await sql`SELECT * FROM items WHERE id = ${99}`.fetchOne(),"+
				"await sql`SELECT ${1}; -- one; two\n SELECT ARRAY[1, NULL] AS n, $q$a;$1$q$ AS t, ${true} AS b;`.fetch(),"+
				"await sql.query('SELECT name FROM items WHERE id = ANY($1)', [1, 7]).fetch(),"+
				"await sql`BEGIN; DELETE FROM items; SELECT * FROM items WHERE id = ${'1'}`.fetch().catch(message),"+
				"await w.datatable('nope')`SELECT 1`.fetch().catch(message),"+
				"await sql`SELECT count(*) FROM items`.fetchOneScalar()]")))
		requireValue(t, `["float", 1.0]`, call(t, session, job("python3", `import wmill
def main():
    price = wmill.datatable().query("INSERT INTO items (name, price) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING RETURNING price", "saw", 1).fetch_one_scalar()
    return [type(price).__name__, price]`, ``)))

		requireValue(t, `1`, call(t, session, typeScript("w.datatable()`SELECT pg_sleep(0.5)`.execute(); await Bun.sleep(200); return 1")))

		results, err := session.Queries(t.Context())
		require.NoError(t, err)
		require.JSONEq(t, `[{"name": "nail"}, {"name": "a;'b"}, {"name": "saw"}]`, string(results[0].Rows))
		require.Equal(t, `[{"big":9007199254740993}]`, string(results[1].Rows))
		require.Contains(t, results[2].Error, `column "nothing" does not exist`)

		endless := typeScript("await w.datatable()`DO $$ BEGIN LOOP END LOOP; END $$`.execute()")
		endless.TimeLimit = time.Second
		require.Equal(t, "time", call(t, session, endless).Cap)
		_, err = session.Queries(t.Context())
		require.NoError(t, err, "the model's SQL must not become an outage")
	})
}

func TestABrokenSeedIsTheCasesFault(t *testing.T) {
	t.Parallel()
	runner := script.Runner{Sandbox: ready.Sandbox(t), Toolchain: ready.Toolchain(t, toolchain.Bun, toolchain.PGlite)}
	_, err := runner.Open(t.Context(), script.World{Datatables: []engine.Datatable{{Name: "main", Seed: "CREATE TABEL x"}}})
	require.ErrorContains(t, err, "TABEL")
	require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
}
