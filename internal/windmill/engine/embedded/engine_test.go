package embedded_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded"
)

// shielded puts a step behind everything that a flow has for swallowing a failure.
func shielded(inner string) scenario {
	const swallow = "continue_on_error: true"
	return scenario{
		steps: []string{loop("l", "[1]", "parallel: true, skip_failures: true", list(inner), swallow, "retry: {constant: {attempts: 1}}"), gives("z", "1")},
		flow:  "failure_module: " + gives("failure", "{recover: true}"),
	}
}

func requireCap(t *testing.T, result *engine.Result, err error, name, says string) {
	t.Helper()
	require.NoError(t, err)
	require.False(t, result.Success)
	require.Equal(t, name, result.Cap, result.Error)
	require.Contains(t, result.Error, says)
	require.Contains(t, string(result.Value), `"message"`)
}

func TestRunawayCodeFailsTheFlowUnderEachSandbox(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		runner := &embedded.Engine{Sandbox: box, Toolchain: ready.Toolchain(t), Limits: sandbox.Limits{Memory: 256 << 20, Output: 1 << 20}}
		for name, c := range map[string]struct{ step, cap, says string }{
			"endless expression": {eval("a", "while (true) {}"), engine.CapTime, "step a: the run reached the time limit"},
			"one huge string":    {eval("a", `"x".repeat(1024).repeat(2 ** 20).length`), engine.CapMemory, "step a: the expression"},
			"a growing array":    {eval("a", `const all = []; for (;;) try { all.push("x".repeat(1000).repeat(1e4)) } catch {}`), engine.CapMemory, "memory limit of 256 MiB"},
			"endless script":     {code("a", "bash", "sleep 600", "1", "timeout: 500"), engine.CapTime, "step a: the run reached the time limit"},
			"a flood of output":  {code("a", "bash", "yes", "1"), engine.CapOutput, "step a: the script reached the output limit"},
		} {
			request := shielded(c.step).request()
			if c.cap == engine.CapTime {
				request.TimeLimit = 300 * time.Millisecond
			}
			t.Log(name)
			result, err := runner.Run(t.Context(), request)
			requireCap(t, result, err, c.cap, c.says)
		}
		result, err := runner.Run(t.Context(), scenario{steps: []string{eval("a", "1 + 1")}}.request())
		require.NoError(t, err)
		require.JSONEq(t, `{"v": 2}`, string(result.Value))
		require.Equal(t, box.Mode(), result.Sandbox)
	})
}

func TestTheExecutorsOwnCaps(t *testing.T) {
	t.Parallel()
	doubling := branchAll("a", "parallel: false", list(branch("", step("x", "type: flow, path: f/t/args, input_transforms: {a: "+js("results.a")+", b: "+js("results.a")+"}"))))
	for _, c := range []struct{ step, cap, says string }{
		{while("w", "skip_failures: true", list(same("a"))), engine.CapIterations, "step w: the while loop did not stop within 1000 iterations"},
		{step("a", "type: branchone, branches: [], default: "+list(step("b", "type: script, path: f/t/gone")), "retry: {constant: {attempts: 4000000000}}"), engine.CapIterations, "more than 20000 steps"},
		{step("a", "type: flow, path: f/t/main"), engine.CapIterations, "nested more than 32 deep"},
		{eval("a", "let a = []; for (let i = 0; i < 1001; i++) a = [a]; return a"), engine.CapOutput, "nested more than 1000 deep"},
		{while("w", "", list(eval("a", "results.b"), eval("b", "results.a"))), engine.CapOutput, "nested more than 1000 deep"},
		{while("w", "", list(doubling)), engine.CapOutput, "larger than 8 MiB"},
	} {
		result, err := newEngine(t).Run(t.Context(), shielded(c.step).request())
		requireCap(t, result, err, c.cap, c.says)
	}
}

func TestWhatIsNotOnOfferCannotBeSwallowed(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	agent := step("a", "type: aiagent")
	for inner, class := range map[string]run.Class{
		agent:                          run.ClassUnavailable,
		code("a", "php", "<?php", "1"): run.ClassUnavailable,
		code("a", "bun", "import pad from 'left-pad'\nexport function main() { return pad('', 1) }", "1"): run.ClassUnavailable,
		// The case's own flow is not the model's choice.
		step("s", "type: flow, path: f/t/agent"): run.ClassUnsupported,
	} {
		s := shielded(inner)
		s.files = map[string]string{"f/t/agent.flow/flow.yaml": "value: {modules: " + list(agent) + "}"}
		_, err := newEngine(t).Run(t.Context(), s.request())
		require.Error(t, err, inner)
		require.Equal(t, class, run.FaultOf(err).Class, inner)
	}
}

func TestCancellingIsNoScore(t *testing.T) {
	t.Parallel()
	for _, inner := range []string{eval("a", "while (true) {}"), code("a", "bash", "sleep 600", "1")} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_, err := newEngine(t).Run(ctx, shielded(inner).request())
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
}

func TestStepsAreAccountedFor(t *testing.T) {
	t.Parallel()
	s := scenario{
		steps: []string{gives("a", "1"), same("b", `skip_if: {expr: "true"}`), loop("l", "[5, 6]", "parallel: true", list(code("c", "bash", "v=\"$1\"\necho log\necho $v", "flow_input.iter.value")))},
		flow:  "early_return: a",
	}
	result, err := newEngine(t).Run(t.Context(), s.request())
	require.NoError(t, err)
	require.Equal(t, `["5","6"]`, string(result.Value))
	require.Equal(t, `1`, string(result.EarlyReturn))
	require.Equal(t, []engine.StepResult{
		{ID: "a", Success: true, Value: json.RawMessage(`1`), Mocked: true},
		{ID: "b", Success: true, Value: json.RawMessage(`1`), Skipped: true},
		{ID: "c", Within: "l[0]", Success: true, Value: json.RawMessage(`"5"`), Logs: "log\n5\n"},
		{ID: "c", Within: "l[1]", Success: true, Value: json.RawMessage(`"6"`), Logs: "log\n6\n"},
		{ID: "l", Success: true, Value: json.RawMessage(`["5","6"]`)},
	}, result.Steps)

	large := scenario{steps: []string{same("a"), same("b"), same("c")}, args: `{"v": "` + strings.Repeat("x", 6<<20) + `"}`}
	result, err = newEngine(t).Run(t.Context(), large.request())
	require.NoError(t, err)
	require.True(t, result.Success)
	require.Equal(t, []bool{false, true}, []bool{result.Steps[1].Trimmed, result.Steps[2].Trimmed})
}

func TestParallelIterationsReallyOverlap(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	const meet = `import * as wmill from "windmill-client"
export async function main(v: number) {
  await wmill.setVariable("f/t/here" + v, "yes")
  while (!(await wmill.getVariable("f/t/here" + (1 - v)).catch(() => ""))) await Bun.sleep(10)
  return v
}`
	result, err := newEngine(t).Run(t.Context(), scenario{steps: []string{loop("l", "[0, 1]", "parallel: true", list(code("a", "bun", meet, "flow_input.iter.value")))}}.request())
	require.NoError(t, err)
	require.Equal(t, `[0,1]`, string(result.Value))
}

func TestTargets(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	request := scenario{
		steps: []string{gives("a", "1"), loop("l", "[1]", "", list(echo("b", "flow_input.v", `skip_if: {expr: "flow_input.skip"}`)))},
		flow:  "preprocessor_module: " + code("preprocessor", "bun", "export function preprocessor(v: number) { return { v: v + 1 } }", "1"),
		args:  `{"v": 7}`,
		files: map[string]string{
			"f/t/start.ts":                   "import * as wmill from 'windmill-client'\nexport const main = () => wmill.runFlow('f/t/main', { v: 1 })",
			"f/t/p.raw_app/raw_app.yaml":     "summary: P",
			"f/t/p.raw_app/backend/own.sh":   "v=\"$1\"\necho $v",
			"f/t/p.raw_app/backend/via.yaml": "{type: flow, path: f/t/args, fields: {w: {type: static, value: 1}}}",
			"f/t/p.raw_app/backend/bad.yaml": "type: inline",
		},
	}.request()
	app := run.Artifact{Kind: run.KindApp, Path: "f/t/p"}
	for _, c := range []struct {
		change func(*engine.Request)
		want   string
	}{
		{func(*engine.Request) {}, `[8]`},
		{func(r *engine.Request) { r.SkipPreprocessor = true }, `[7]`},
		{func(r *engine.Request) { r.Step = "b" }, `7`},
		{func(r *engine.Request) { r.Step = "l" }, `[7]`},
		{func(r *engine.Request) { r.Step = "preprocessor" }, `{"v":8}`},
		{func(r *engine.Request) { r.Step = "gone" }, `step "gone" not found`},
		{func(r *engine.Request) { r.Artifact.Path = "f/t/gone" }, `flow f/t/gone not found`},
		{func(r *engine.Request) { r.Artifact = run.Artifact{Kind: run.KindScript, Path: "f/t/start"} }, `[2]`},
		{func(r *engine.Request) { r.Artifact, r.Runnable = app, "own" }, `"7"`},
		{func(r *engine.Request) { r.Artifact, r.Runnable = app, "via" }, `{"v":7,"w":1}`},
		{func(r *engine.Request) { r.Artifact, r.Runnable = app, "bad" }, `has no code file`},
		{func(r *engine.Request) { r.Artifact, r.Runnable = app, "gone" }, `backend runnable "gone" not found`},
	} {
		changed := request
		c.change(&changed)
		result, err := newEngine(t).Run(t.Context(), changed)
		require.NoError(t, err)
		if json.Valid([]byte(c.want)) {
			require.Equal(t, c.want, string(result.Value))
		} else {
			require.Contains(t, result.Error, c.want)
		}
	}
}

func TestTheStubAndDatatablesLastThroughAFlow(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	ready.Toolchain(t, toolchain.PGlite)
	const save = "import * as wmill from 'windmill-client'\n" +
		"export async function main(v: string) {\n" +
		"  const reply = await fetch('http://stub.invalid/' + v)\n" +
		"  if (!reply.ok) throw new Error('busy')\n" +
		"  await wmill.datatable()`insert into seen values (${await reply.text()})`.execute()\n}"
	request := scenario{steps: []string{code("a", "bun", save, "'next'", "retry: {constant: {attempts: 1, seconds: 60}}")}}.request()
	request.HTTP = []engine.Route{{Path: "/next", Responses: []engine.Response{{Status: 503}, {Body: "x"}}}}
	request.Datatables = []engine.Datatable{{Name: "main", Seed: "create table seen (v text)", Queries: []string{"select v from seen"}}}
	result, err := newEngine(t).Run(t.Context(), request)
	require.NoError(t, err)
	require.True(t, result.Success, result.Error)
	require.Len(t, result.Calls, 2)
	require.JSONEq(t, `[{"v": "x"}]`, string(result.Queries[0].Rows))
}
