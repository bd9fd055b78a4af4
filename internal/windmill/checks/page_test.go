package checks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/eval/score"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
	"aievals/internal/testenv/registry"
	"aievals/internal/windmill/page"
)

const appFolder = "f/a/x.raw_app/"

// appWith is an app whose component has this body. more holds further names and contents, in turn.
func appWith(body string, more ...string) map[string]string {
	files := map[string]string{
		appFolder + "raw_app.yaml":    "summary: x",
		appFolder + "backend/echo.ts": "export function main(v: any) { if (v === 'bad') throw new Error('refused'); return v }",
		appFolder + "index.tsx": `import React, { useState, useEffect } from "react"; import { createRoot } from "react-dom/client";
import { backend, backendAsync, streamJob, waitJob } from "./wmill";
function App() {` + body + `}
createRoot(document.getElementById("root")!).render(<App />);`,
	}
	for i := 0; i < len(more); i += 2 {
		files[appFolder+more[i]] = more[i+1]
	}
	return files
}

func pageEnv(t *testing.T, files map[string]string) *check.Env {
	t.Helper()
	ready.Toolchain(t, page.HappyDOM, page.React19)
	return checktest.Runnable(t, run.KindApp, files)
}

const echoPage = `const [v, setV] = useState(""), [out, setOut] = useState("");
	return <form onSubmit={async (e) => { e.preventDefault(); setOut("Wait"); try { setOut("Got " + await backend.echo({ v })) } catch (e) { setOut(e.message) } }}>
		<label>Word <input required value={v} onChange={(e) => setV(e.target.value)} /></label><button disabled={out === "Wait"}>Send</button><p>{out}</p></form>`

func TestPageReachesItsBackendUnderBothSandboxes(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		env := pageEnv(t, appWith(echoPage))
		env.Host = ready.HostWith(t, box, ready.Languages(t, "bun"))
		results := checktest.RequireResults(t, env, nil, `
- page:
    steps:
      - click: Send
      - expect_no_call: true
      - fill: {Word: bad}
      - press: Enter
      - expect_text: refused
      - stub: {runnable: echo, delay: 20}
      - fill: {Word: hi}
      - submit: true
      - try_click: Send
      - expect_disabled: Send
      - expect_no_text: Got hi
      - expect_call: {runnable: echo, args: {v: hi}, times: 1}
      - wait: 20
      - expect_text: {text: Got hi, new: true}
      - click: Send
      - expect_call: {runnable: echo, args: {v: ho}}`, "pass", `step 16, expect_call: echo args.v: expected "ho", got "hi"`)
		require.Equal(t, run.PageEvidence{Step: "submit", Did: `button "Send"`, Calls: []string{`echo {"v":"hi"} → "hi"`}, Text: "Word Send Wait"}, results[1].Evidence.Page[8])
		require.True(t, results[1].Evidence.Page[16].Failed)
	})
}

func TestPageReadsOnlyWhatIsShown(t *testing.T) {
	t.Parallel()
	files := appWith(`return <main><p hidden>one</p><p style={{ display: "none" }}>two</p><div className="gone"><b>three</b></div>
		<p style={{ visibility: "hidden" }}>four <b style={{ visibility: "visible" }}>peeks</b></p><details><summary>More</summary>five</details>
		<dialog>six</dialog><input defaultValue="seven" /><p style={{ opacity: 0 }}>eight</p><p className="fades">arrives</p><input readOnly value="result" />
		<p><span>Ria</span><span>3</span> owes {12}{".50"}</p><button hidden>Secret</button><button disabled style={{ opacity: 0 }}>Locked</button></main>`,
		"style.css", ".gone { display: none } .fades { opacity: 0; animation: in 1s forwards } @keyframes in { to { opacity: 1 } }")
	files[appFolder+"index.tsx"] += "\nimport './style.css'"
	checktest.RequireResults(t, pageEnv(t, files), nil, `
- page:
    steps:
      - expect_no_text: [one, two, three, four, five, six, seven, eight, Locked]
      - expect_text: [peeks, arrives, result, Ria 3, 12.5]
      - expect_no_control: Secret
      - click: Secret`, "pass", `step 4, click: the button "Locked" is disabled`)
}

func TestPageWorksAnyMarkup(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, appWith(`const [rows, setRows] = useState(["Ria", "Abel"]), [out, setOut] = useState(""), [find, setFind] = useState("");
		const [size, setSize] = useState("s"), [found, setFound] = useState("");
		useEffect(() => { if (find) { const t = setTimeout(async () => setFound("found " + await waitJob(await backendAsync.echo({ v: find }))), 800); return () => clearTimeout(t) } }, [find]);
		const Card = ({ name }) => <div><b>{name}</b><i>{name.length} letters</i><span onClick={() => confirm("Sure?") && setRows(rows.filter((r) => r !== name))}>Delete</span></div>;
		return <><form action={(data) => { setOut([...data.values()].join("+")); setTimeout(() => setOut(""), 3000) }}>
			<div>Price</div><input name="a" type="number" min="0" step="0.01" /><input name="b" placeholder="Your name" maxLength={3} />
			<select name="c" aria-label="Size" value={size} onChange={(e) => setSize(e.target.value)}><option value="s">Small</option><option value="l">Large</option></select>
			<label><input type="radio" name="d" value="card" /> Card</label><label><input type="radio" name="d" value="cash" /> Cash</label>
			<label><input type="checkbox" name="e" style={{ display: "none" }} /> Urgent</label><button type="button">Clear and go back</button><button>Go</button></form>
			<p>{out}</p><input id="findBox" onChange={(e) => setFind(e.target.value)} /><p>{found}</p>{rows.map((name) => <Card key={name} name={name} />)}</>`)), nil, `
- page:
    steps:
      - fill: {name: Rian, Price: 9.999, Size: Large, Payment: Cash}
      - check: Urgent
      - submit: true
      - expect_no_text: /\+/
      - expect_value: {Size: Large, Urgent: true, name: Ria}
      - fill: {Price: 9.99}
      - submit: back
      - expect_one_of: [expect_text: nothing, expect_text: 9.99+Ria+l+cash+on]
      - fill: {find: x}
      - expect_text: found x
      - expect_text: {text: 4, in: Abel}
      - expect_no_text: {text: 4, in: Ria}
      - answer_dialogs: false
      - click: {name: Delete, in: Abel}
      - answer_dialogs: true
      - click: {name: Delete, in: Ria}
      - expect_no_text: 3 letters
      - reload: true
      - expect_text: {text: [Ria, Abel], in_order: true}
      - click: Delete`, "pass", `step 20, click: several controls fit "Delete"`)
}

func TestPageFollowsStylesAndFormsAsABrowserDoes(t *testing.T) {
	t.Parallel()
	files := appWith(`const [out, setOut] = useState("");
		return <main><p className="kid">one</p><p className="layered">two</p><p className="away">three</p><p className="shrunk">four</p><p className="shut">five</p>
		{["a", "b", "c"].map((k) => <div className="row"><span className={k}><button onClick={() => setOut("did " + k)}>Do {k}</button></span></div>)}
		<button className="never">Never</button><div contentEditable aria-label="Note" onInput={(e) => setOut(e.currentTarget.textContent.length + " letters")} />
		<form onSubmit={(e) => { e.preventDefault(); setOut(e.target.title.value + " by " + e.target.name.value) }}><input name="title" /><input id="name" /><button>Send</button></form>{out}</main>`,
		"style.css", `@layer base, top; @layer top { .layered { display: none } } main { .kid { display: none } }
		.away { position: absolute; left: -9999px } .shrunk { transform: scale(0) } .shut { max-height: 0; overflow-y: hidden }
		.a, .never { display: none } .b { visibility: hidden } .c { opacity: 0; pointer-events: none } main:hover .never { opacity: 1 }
		.row:hover .a { display: flex } .row:hover > .b { visibility: visible } .row { &:hover .c { opacity: 1; pointer-events: auto } }`)
	files[appFolder+"index.tsx"] += "\nimport './style.css'"
	checktest.RequireResults(t, pageEnv(t, files), nil, `
- page:
    steps: [expect_no_text: [one, two, three, four, five, Do], expect_no_control: Never,
      click: Do a, expect_text: did a, click: Do b, expect_text: did b, click: Do c, expect_text: did c,
      fill: {Note: hello}, expect_text: 5 letters, expect_no_text: hello, expect_value: {Note: hello},
      fill: {title: Dune, name: Herbert}, click: Send, expect_text: Dune by Herbert]`, "pass", "pass")
}

func TestPageThatCrashesAfterSayingTheRightThingFails(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, appWith(`const [notice, setNotice] = useState({ text: "" });
		return <p><button onClick={() => { alert("Saved"); setNotice(null) }}>Now</button>
		<button onClick={() => { setNotice({ text: "Saved" }); setTimeout(() => setNotice(null), 3000) }}>Later</button>{notice.text}</p>`)), nil, `
- page:
    - steps: [click: Now, expect_text: Saved]
    - steps: [click: Later, expect_text: Saved]`, "the page crashed: TypeError", "not reached", "the page crashed: TypeError", "not reached")
}

func TestPageKeepsOneDatabaseForItsCalls(t *testing.T) {
	t.Parallel()
	ready.Toolchain(t, toolchain.PGlite)
	checktest.RequireResults(t, pageEnv(t, appWith(`const [n, setN] = useState(0); return <button onClick={async () => setN(await backend.add())}>Count {n}</button>`,
		"backend/add.ts", "import * as wmill from 'windmill-client'\nexport async function main() { const sql = wmill.datatable(); return (await sql`UPDATE t SET n = n + 1 RETURNING n`.fetch())[0].n }")), nil, `
- page:
    datatables: {main: {seed: CREATE TABLE t AS SELECT 0 AS n, expect: [{query: SELECT n FROM t, rows: [{n: 3}]}]}}
    steps: [click: Count, click: Count, expect_text: 2]`, "pass", `datatable main, "SELECT n FROM t": rows[0].n: expected 3, got 2`)
}

func TestPageCannotPassResourcesUnlessAllowed(t *testing.T) {
	t.Parallel()
	env := pageEnv(t, appWith(`const [out, setOut] = useState(""), db = "$res:f/a/db";
		useEffect(() => { backend.show({ plain: db, deep: [{ key: "$var:f/a/key" }], allowed: db, who: "forged", text: "no $res: here" }).then(setOut) }, []); return out`,
		"backend/show.ts", "export function main(plain, deep, allowed, fixed, who, text) { return [plain, deep[0].key, allowed.host, fixed.host, who, text].join(' | ') }",
		"backend/show.yaml", "fields: {allowed: {type: user, allowUserResources: true}, fixed: {type: static, value: '$res:f/a/db'}, who: {type: ctx, ctx: email}}"))
	env.Workspace = checktest.Tree(map[string]string{"f/a/db.resource.yaml": "{resource_type: db, value: {host: here}}"})
	checktest.RequireResults(t, env, nil, `
- page:
    steps:
      - expect_text: "(a page may not pass a resource) f/a/db | (a page may not pass a variable) f/a/key | here | here | user@example.com | no $res: here"`, "pass", "pass")
}

func TestPageGetsAStreamedFailureAsItsResult(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, appWith(`const [out, setOut] = useState("Wait");
		useEffect(() => { backendAsync.echo({}).then(streamJob).then((result) => setOut("Got " + result.error.message)) }, []); return out`)), nil, `
- page: {steps: [stub: {runnable: echo, error: boom}, expect_text: Got boom]}`, "pass", "pass")
}

func TestPageThatBreaksFailsToRun(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, appWith(`const [n, setN] = useState(0);
		useEffect(() => { if (n > 1) backend.echo({}).then(() => setN(n + 1)) });
		if (n === 1) throw new Error("ouch");
		return <form><button>Plain</button><a href="#" onClick={() => setN(1)}>Crash</a><a href="#" onClick={() => setN(2)}>Again</a><a href="#" onClick={() => { for (;;); }}>Spin</a></form>`)), nil, `
- page:
    - steps: [click: Crash, expect_no_text: x]
    - steps: [click: Plain, expect_no_text: x]
    - steps: [stub: {runnable: echo, result: 1}, click: Again, expect_no_text: x]
    - {seconds: 1.5, steps: [click: Spin, expect_no_text: x]}`,
		"the page crashed: Error: ouch", "not reached", "a form was submitted without preventDefault", "not reached",
		"the page calls its backend again and again", "not reached", "the page reached the time limit", "not reached")
}

func TestPageImportsPackagesOnOffer(t *testing.T) {
	offered := registry.NPM(t, "made-up-hooks", "import { useState } from 'react'; export const useWord = () => useState('shared')[0]")
	files := appWith("return <p>{useWord()}</p>")
	files[appFolder+"index.tsx"] = "import { useWord } from 'made-up-hooks'\n" + files[appFolder+"index.tsx"]
	env, cache := pageEnv(t, files), t.TempDir()
	t.Setenv(toolchain.BaseCacheVariable, ready.Toolchain(t).Cache())
	env.Host = ready.HostWith(t, ready.Sandbox(t), toolchain.New(toolchain.Options{Cache: cache}))
	env.Offer.NPM = []string{offered.Name + "@" + offered.Version}
	checktest.RequireResults(t, env, nil, "- page: {steps: [expect_text: shared]}", "pass", "pass")
}

func TestLayerOneMountsAnApp(t *testing.T) {
	t.Parallel()
	unmounted := appWith("", "index.tsx", "export default function App() { return <p>Hi</p> }")
	loads := func(v, view string) map[string]string {
		return appWith(`const [d, setD] = useState(); useEffect(() => { backend.echo({ v: "` + v + `" }).then(setD) }, []); return d ? ` + view + ` : null`)
	}
	const canvas = `useEffect(() => { document.createElement("canvas").getContext("2d").fillRect(0, 0, 1, 1) }, []); return <p>Chart</p>`
	for name, test := range map[string]struct {
		files, initial map[string]string
		checks, want   string
	}{
		"never mounted":        {files: unmounted, want: "fail: the page stays blank"},
		"as it was given":      {files: unmounted, initial: unmounted, want: "pass: not checked: the case's own app"},
		"no process":           {files: appWith("return <p>{process.pid}</p>"), want: "fail: the page crashed: ReferenceError"},
		"crashes on its data":  {files: loads("x", "d.map(String)"), want: "fail: the page crashed: TypeError"},
		"crashes late":         {files: appWith("const [d, setD] = useState([1]); useEffect(() => { setTimeout(setD, 4000) }, []); return d.join()"), want: "fail: the page crashed: TypeError"},
		"its backend fails":    {files: loads("bad", "d"), want: "pass: "},
		"a worker":             {files: appWith("new Worker('x'); return null"), want: "pass: not checked: the page uses Worker"},
		"svelte":               {files: appWith("", "index.tsx", "import './A.svelte'", "A.svelte", "<p>Hi</p>"), want: "pass: not checked: the page uses Svelte"},
		"fails after a canvas": {files: appWith(canvas), checks: "- page: {steps: [expect_text: Sales]}", want: "unsupported"},
		"React 18": {files: appWith("", "package.json", `{"dependencies": {"react": "^18.2.0"}}`,
			"index.tsx", "import { render } from 'react-dom'; render(<p>Hi</p>, document.getElementById('root'))"), want: "pass: "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ready.Toolchain(t, page.React18)
			env := pageEnv(t, test.files)
			c := &eval.Case{Artifact: env.Artifact, Initial: checktest.Tree(test.initial)}
			if test.checks != "" {
				var err error
				c.Checks, err = checktest.Parse(test.checks, run.KindApp)
				require.NoError(t, err)
			}
			got, err := (&score.Scorer{Host: env.Host}).Score(t.Context(), c, env.Generation, env.Offer)
			if test.want == "unsupported" {
				require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class, err)
				return
			}
			require.NoError(t, err)
			require.Equal(t, "mounts", got.Checks[3].Name)
			require.Contains(t, string(got.Outcome)+": "+got.Checks[3].Detail, test.want)
			require.Equal(t, test.want == "pass: ", got.Checks[3].Detail == "")
		})
	}
}

func TestPageStepsThatMeanNothingAreRefused(t *testing.T) {
	t.Parallel()
	for steps, want := range map[string]string{
		"[]":                                 "at least one step",
		"[click: Save]":                      "expects nothing",
		"[clik: Save]":                       `did you mean "click"`,
		"[{click: Save, expect_text: done}]": "expected one step",
		"[expect_text: '/(/']":               "missing closing )",
		"[expect_text: [' ']]":               "some text",
		"[expect_text: {in: Ria}]":           "some text to look for",
		"[fill: [{name: A}]]":                "name and value",
		"[expect_one_of: [click: A, expect_text: B]]": "two expectations",
		"[fill: A]":                 "a mapping",
		"[expect_call: {args: {}}]": "a runnable's id",
		"[stub: {runnable: a, result: 1, error: x}]": "either result or error",
	} {
		_, err := checktest.Parse("\n- page: {steps: "+steps+"}", run.KindApp)
		require.ErrorContains(t, err, want, steps)
		require.ErrorContains(t, err, "case.yaml:2")
	}
}
