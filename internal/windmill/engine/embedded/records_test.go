package embedded_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
)

// walksUp gives a line for its own job and each one above it: kind, path, step, how far up its root_job is, and arguments.
const walksUp = `import { JobService } from "windmill-client"
export async function main() {
  const chain = []
  for (let id = process.env.WM_JOB_ID; id; id = chain.at(-1).parent_job) {
    chain.push(await JobService.getJob({ workspace: process.env.WM_WORKSPACE, id }))
  }
  return chain.map((job) => [job.job_kind, job.script_path, job.flow_step_id, chain.findIndex((other) => other.id === job.root_job),
    job.args.v ?? job.args.iter?.value ?? job.args.user_message].join(" ").trim())
}`

func usesClient(id, body, expr string) string {
	return code(id, "bun", `import * as w from "windmill-client"; export async function main(v) { const workspace = process.env.WM_WORKSPACE; `+body+` }`, expr)
}

func TestScriptsReadJobs(t *testing.T) {
	walk := code("w", "bun", walksUp, `"$var:f/t/v"`)
	files := map[string]string{"f/t/walk.ts": walksUp, "f/t/sub.flow/flow.yaml": "value: {modules: " + list(walk) + "}"}
	runScenarios(t, map[string]scenario{
		"through child flows": {
			args: `{"v": 1}`, steps: []string{loop("l", "[7]", "parallel: true", list(branchOne("b", list(walk))))},
			want: `[["flowscript f/t/main/forloop-0/branchone-0/w w 2 $var:f/t/v", "flowpreview f/t/main/forloop-0/branchone-0 b 2 1",
				"flownode f/t/main/forloop-0 l -1 1", "flow f/t/main  -1 1"]]`,
		},
		"through a sub-flow": {
			files: files, steps: []string{step("s", "type: flow, path: f/t/sub, input_transforms: {v: "+js("2")+"}")},
			want: `["flowscript f/t/sub/w w 1 $var:f/t/v", "flow f/t/sub s -1 2", "flow f/t/main  -1"]`,
		},
		"through jobs that a step started": {
			files: files, steps: []string{usesClient("a", `return [await w.runScriptByPath("f/t/walk", {v: 3}), await w.runFlow("f/t/sub", {v: 4})]`, "2")},
			want: `[["script f/t/walk  2 3", "flowscript f/t/main/a a 2 2", "flow f/t/main  -1"],
				["flowscript f/t/sub/w w 3 $var:f/t/v", "flow f/t/sub  3 4", "flowscript f/t/main/a a 3 2", "flow f/t/main  -1"]]`,
		},
		"an earlier step's": {
			steps: []string{
				usesClient("a", "return {id: process.env.WM_JOB_ID, v}", "5"),
				usesClient("b", `const job = await w.JobService.getJob({workspace, id: v});
					return [job.type, job.success, job.args, (await w.waitJob(v)).v, process.env.BASE_INTERNAL_URL]`, "results.a.id"),
			},
			want: `["CompletedJob", true, {"v": 5}, 5, null]`,
		},
	})
}

func TestAToolWalksUpToItsFlow(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	tool := step("t", "tool_type: flowmodule, type: script, path: f/t/walk", "summary: walk")
	request := scenario{args: `{"v": 1}`, files: map[string]string{"f/t/walk.ts": walksUp}, steps: []string{asks("a", "", tool)}}.request()
	require.NoError(t, json.Unmarshal([]byte(`{"turns": [{"tool_calls": [{"name": "walk", "args": {"v": 2}}]}, {"reply": "done"}]}`), &request.Agent))
	onEachEngine(t, "tool", request, func(t *testing.T, result *engine.Result) {
		require.JSONEq(t, `["script f/t/walk  2 2", "aiagent f/t/main/a a 2 hi", "flow f/t/main  -1 1"]`, result.ModelRequests[1].ToolResults[0])
	})
}

func TestWhatAJobLacksHereIsNoFailure(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	for says, body := range map[string]string{
		"flow_status":  `return (await w.JobService.getJob({workspace, id: process.env.WM_FLOW_JOB_ID}).catch(() => ({}))).flow_status`,
		"result_by_id": `return w.JobService.resultById({workspace, flowJobId: process.env.WM_FLOW_JOB_ID, nodeId: "a"}).catch(() => null)`,
	} {
		_, err := newEngine(t).Run(t.Context(), scenario{steps: []string{usesClient("a", body, "1")}}.request())
		require.ErrorContains(t, err, says)
		require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
	}
}
