package embedded_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
)

const provider = "provider: {type: static, value: {kind: openai, model: m, resource: $res:f/t/db}}"

func agentValue(inputs string, tools ...string) string {
	return "type: aiagent, tools: " + list(tools...) + ", input_transforms: {" + inputs + "}"
}

func asks(id, inputs string, tools ...string) string {
	return step(id, agentValue(provider+", user_message: {type: static, value: hi}, "+inputs, tools...))
}

func payTool(transform string) string {
	return step("t", "tool_type: flowmodule, type: script, path: f/t/pay, input_transforms: {v: "+transform+"}", "summary: pay")
}

func TestAgentSteps(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	const (
		pay, done = `{"tool_calls": [{"name": "pay", "args": {"v": "model"}}]}`, `{"reply": "done"}`
		schema    = "output_schema: {type: static, value: {type: object, properties: {a: {type: number}}}}"
	)
	output := eval("z", "results.a.output")
	for name, c := range map[string]struct {
		scenario
		turns        []string
		calls, heard string
	}{
		"the model fills a tool's empty inputs": {
			scenario: scenario{steps: []string{asks("a", "", payTool("{type: static, value: null}")), output}, want: `{"v": "done"}`},
			turns:    []string{`{"tool_calls": [{"name": "pay", "args": {"v": 1}}, {"name": "pay", "args": {"v": 2}}, {"name": "pay", "args": {"v": 3}}]}`, done},
			calls:    `pay{"v":1} pay{"v":2} pay{"v":3}`,
		},
		"the flow's inputs win": {
			scenario: scenario{args: `{"n": 1}`, steps: []string{gives("x", "10"), gives("y", "100"), asks("a", "", payTool(js("flow_input.n + results.x + previous_result"))), output}, want: `{"v": "done"}`},
			turns:    []string{pay, done}, calls: `pay{"v":111}`,
		},
		"a tool's inputs are those of the outermost flow": {
			scenario: scenario{args: `{"n": 1}`, flow: "flow_env: {e: 2}", steps: []string{
				gives("x", "10"), loop("l", "[5]", "", list(gives("y", "100"), asks("a", "", payTool(js("[flow_input.n, flow_input.iter, results.x, results.y, previous_result].join()"))), output)),
			}, want: `[{"v": "done"}]`},
			turns: []string{pay, done}, calls: `pay{"v":"1,,10,100,10"}`,
		},
		"a tool's inputs lack flow_env": {
			scenario: scenario{flow: "flow_env: {e: 2}", steps: []string{asks("a", "", payTool(js("flow_env.e"))), output}, want: `{"v": "done"}`},
			turns:    []string{pay, done}, calls: `pay{"v":null}`,
		},
		"a failing tool is reported to the model": {
			scenario: scenario{steps: []string{
				asks("a", "", step("t", `type: rawscript, language: bun, content: "export function main(v: string) { throw new Error('no ' + v) }"`, "summary: pay")),
				eval("z", "results.a.messages.map((m) => m.role + ':' + (m.agent_action?.function_name ?? '')).join()"),
			}, want: `{"v": "user:,assistant:,tool:pay,assistant:"}`},
			turns: []string{pay, done}, heard: `"message":"no model"`,
		},
		"an agent as a tool": {
			scenario: scenario{steps: []string{asks("a", "", step("n", agentValue(provider+", user_message: {type: ai}", payTool("{type: ai}")), "summary: helper")), output}, want: `{"v": "done"}`},
			turns:    []string{`{"tool_calls": [{"name": "helper", "args": {"user_message": "go"}}]}`, pay, `{"reply": "paid"}`, done},
			calls:    `pay{"v":"model"}`, heard: `"paid"`,
		},
		"a nested agent's tools lack the flow's inputs": {
			scenario: scenario{args: `{"n": 1}`, steps: []string{asks("a", "", step("n", agentValue(provider+", user_message: {type: ai}", payTool(js("flow_input.n"))), "summary: helper")), output}, want: `{"v": "done"}`},
			turns:    []string{`{"tool_calls": [{"name": "helper", "args": {"user_message": "go"}}]}`, pay, done},
			heard:    "flow_input.n",
		},
		"a tool cannot set the flow's user state": {
			scenario: scenario{steps: []string{asks("a", "", step("t", `type: rawscript, language: bun, content: "import * as w from 'windmill-client'; export async function main() { await w.setFlowUserState('k', 1, true) }"`, "summary: pay")), output}, want: `{"v": "done"}`},
			turns:    []string{pay, done}, heard: "Flow job not found",
		},
		"a schema's output has only what it names": {
			scenario: scenario{steps: []string{asks("a", schema), output}, want: `{"v": {"a": 1}}`}, turns: []string{`{"reply": {"a": 1, "b": 2}}`},
		},
		"JSON is text without a schema": {scenario: scenario{steps: []string{asks("a", ""), output}, want: `{"v": "{\"a\":1}"}`}, turns: []string{`{"reply": {"a": 1}}`}},
		"text under a schema":           {scenario: scenario{steps: []string{asks("a", schema)}, want: `"!ExecutionErr"`, failed: true}, turns: []string{done}},
		"an unknown tool":               {scenario: scenario{steps: []string{asks("a", "")}, want: `"!ExecutionErr"`, failed: true}, turns: []string{pay}},
		"no turn left":                  {scenario: scenario{steps: []string{asks("a", "")}, want: `"!ExecutionErr"`, failed: true}},
		"a bad name": {
			scenario: scenario{steps: []string{asks("a", "", strings.Replace(payTool("{type: ai}"), "summary: pay", "summary: Pay it", 1))}, want: `"!ExecutionErr"`, failed: true}, turns: []string{done},
		},
		"no tool runs on the last turn": {
			scenario: scenario{steps: []string{asks("a", "max_iterations: {type: static, value: 2}", payTool("{type: ai}"))}, flow: "failure_module: " + eval("failure", "error.name"), want: `{"v": "ExecutionErr"}`, failed: true},
			turns:    []string{pay, pay, done}, calls: `pay{"v":"model"}`,
		},
		"a message that is no text": {
			scenario: scenario{steps: []string{step("a", agentValue(provider+", user_message: "+js("flow_input")))}, want: `"!ExecutionErr"`, failed: true}, turns: []string{done},
		},
		"a resource without its prefix": {
			scenario: scenario{steps: []string{strings.Replace(asks("a", ""), "$res:", "", 1)}, want: `"!ExecutionErr"`, failed: true}, turns: []string{done},
		},
		"a provider from an expression": {
			scenario: scenario{steps: []string{
				step("a", agentValue("user_message: {type: static, value: hi}, provider: "+js("({kind: 'anthropic', model: 'claude', resource: resource('f/t/db')})"))), output,
			}, want: `{"v": "done"}`},
			turns: []string{done},
		},
		"an agent as the failure module": {
			scenario: scenario{steps: []string{fails("a")}, flow: "failure_module: " + asks("failure", ""), want: `"!ExecutionErr"`, failed: true}, turns: []string{done},
		},
	} {
		c.files = effects
		request := c.request()
		request.RecordScriptCalls = true
		require.NoError(t, json.Unmarshal([]byte(`{"turns": `+list(c.turns...)+`}`), &request.Agent))
		onEachEngine(t, name, request, func(t *testing.T, result *engine.Result) {
			c.checkEnding(t, result)
			require.Equal(t, c.calls, callsOf(result))
			if c.heard != "" {
				require.Contains(t, result.ModelRequests[len(result.ModelRequests)-1].ToolResults[0], c.heard)
			}
		})
	}
}

func TestAnAgentWithAnMCPServerIsNotOnOffer(t *testing.T) {
	t.Parallel()
	request := scenario{steps: []string{asks("a", "", step("m", "tool_type: mcp, resource_path: f/t/db"))}}.request()
	request.Agent = &engine.Agent{}
	_, err := newEngine(t).Run(t.Context(), request)
	require.ErrorContains(t, err, "an MCP server")
	require.Equal(t, run.ClassUnavailable, run.FaultOf(err).Class)
}
