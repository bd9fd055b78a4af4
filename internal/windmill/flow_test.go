package windmill_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

func tree(files map[string]string) filetree.Tree {
	made := filetree.Tree{}
	for name, content := range files {
		made[name] = []byte(content)
	}
	return made
}

func parseFlow(data []byte) (*windmill.Flow, error) {
	return windmill.LoadFlow(filetree.Tree{"flow.yaml": data}, "flow.yaml")
}

func withStep(step string) filetree.Tree {
	return tree(map[string]string{"flow.yaml": "value:\n  modules:\n  - " + step})
}

func TestAcceptsWhatTheServerAccepts(t *testing.T) {
	flow, err := parseFlow([]byte(`
schema: null
surprise: 1
value:
  failure_module: null
  modules:
  - value: {type: script, path: g/all/a, tag_override: null}
    retry: {exponential: {attempts: 0, seconds: 0, random_factor: null}}
    stop_after_if: null
    timeout: 5
  - id: b
    value: {type: flow, path: u/me/b, input_transform: {z: {type: static}, a: {type: javascript, expr: "1"}}}
  - id: c
    value: {type: forloopflow, iterator: {type: static, value: []}, modules: [], parallelism: 3}
  - id: d
    value: {type: branchall, branches: [{modules: []}]}
  - id: e
    value: {type: whileloopflow, modules: []}
`))
	require.NoError(t, err)
	a, b, c, d, e := flow.Steps[0], flow.Steps[1], flow.Steps[2], flow.Steps[3], flow.Steps[4]
	require.Empty(t, a.ID)
	require.Equal(t, "5", string(a.Timeout.Value.JSON()))
	require.Equal(t, []string{"z", "a"}, []string{b.Inputs[0].Name, b.Inputs[1].Name})
	require.Equal(t, "null", string(b.Inputs[0].Value.JSON()))
	require.Equal(t, "3", string(c.Parallelism.Value.JSON()))
	require.False(t, c.Parallel)
	require.True(t, d.Parallel)
	for _, preview := range []bool{false, true} {
		require.Equal(t, !preview, c.SkipsFailures(preview))
		require.Equal(t, !preview, d.Branches[0].SkipsFailure(preview))
		require.False(t, e.SkipsFailures(preview))
	}
}

func TestRefusesWhatTheServerRefuses(t *testing.T) {
	const upFront, whenReached, onlySaving = 0, 1, 2
	for _, c := range []struct {
		step, want string
		preview    int
	}{
		{`{id: a}`, "step a: value is required", upFront},
		{`{id: 1, value: {type: identity}}`, "value.modules[0].id must be a string, not a number", upFront},
		{`text`, "value.modules[0] must be an object, not a string", upFront},
		{`{id: a, value: {type: identity}, stop_after_if: {expr: "true"}}`, "step a: stop_after_if.skip_if_stopped is required", upFront},
		{`{id: a, value: {type: identity}, sleep: 5}`, "step a: sleep must be an object, not a number", upFront},
		{`{id: a, value: {type: identity}, retry: {constant: {seconds: 0.5}}}`, "step a: retry.constant.seconds must be a whole number from 0 to 65535, not 0.5", upFront},
		{`{id: a, value: {type: branchone, branches: []}}`, "step a: value.default is required", whenReached},
		{`{id: a, value: {type: branchone, default: []}}`, "step a: value.branches is required", whenReached},
		{`{id: a, value: {type: forloopflow, modules: []}}`, "step a: value.iterator is required", whenReached},
		{`{id: a, value: {type: forloopflow, iterator: {type: static}}}`, "step a: value.modules is required", whenReached},
		{`{id: a, value: {type: whileloopflow, modules: [{id: b}]}}`, "step b: value is required", whenReached},
		{`{id: a, value: {type: loop}}`, `step a: value.type is "loop"`, whenReached},
		{`{id: a, value: {type: rawscript, language: python, content: x}}`, `step a: value.language is "python"`, whenReached},
		{`{id: a, value: {type: rawscript, language: bun, content: "!inline gone.ts"}}`, "step a: value.content points at gone.ts, which does not exist", whenReached},
		{`{id: a, value: {type: script, path: f/a/b, input_transforms: {x: 5}}}`, "step a: value.input_transforms.x must be an object", whenReached},
		{`{id: a, value: {type: script, path: scripts/a}}`, `step a: the path "scripts/a" must start with`, onlySaving},
		{`{id: a, value: {type: identity}, retry: {exponential: {attempts: 2}}}`, "step a: retry.exponential.seconds must be above 0", onlySaving},
	} {
		_, err := windmill.LoadFlow(withStep(c.step), "flow.yaml")
		require.ErrorContains(t, err, "flow.yaml:3: "+c.want)
		require.Len(t, windmill.Problems(err), 1, c.step)

		flow, err := windmill.LoadPreview(withStep(c.step), "flow.yaml")
		require.Equal(t, c.preview == upFront, err != nil, c.step)
		if err == nil {
			require.Equal(t, c.preview == whenReached, flow.Steps[0].Malformed != nil, c.step)
		}
	}
	for text, want := range map[string]string{"": "must hold an object", "modules: []": "value is required", "value: {}": "value.modules is required"} {
		_, err := parseFlow([]byte(text))
		require.ErrorContains(t, err, want)
	}
}

func TestInlineFilesComeInAndGoOut(t *testing.T) {
	files := tree(map[string]string{
		"f/a/x__flow/flow.yaml": `
summary: S
value:
  modules:
  - {id: a, value: {type: rawscript, language: bun, content: "!inline a.ts", lock: "!inline gone.lock"}}
  - id: b
    value:
      type: branchone
      branches: []
      default:
      - id: A
        value:
          type: rawscript
          language: python3
          content: !inline sub/b.py
          input_transforms: {v: {type: static, value: {content: "!inline a.ts"}}}
`,
		"f/a/x__flow/a.ts": "one\n", "f/a/x__flow/sub/b.py": "  two",
	})
	flow, err := windmill.LoadFlow(files, "f/a/x__flow/flow.yaml")
	require.NoError(t, err)
	require.Equal(t, "f/a/x", flow.Path)
	require.Equal(t, "  two", flow.Step("A").Content)
	require.Equal(t, "f/a/x__flow/sub/b.py", flow.Step("A").ContentFile)
	require.Contains(t, string(flow.JSON()), `{"type":"rawscript","language":"bun","content":"one\n"}`)
	require.Contains(t, string(flow.JSON()), `{"content":"!inline a.ts"}`)

	split, err := windmill.SplitFlow("f/a/y.flow/flow.yaml", flow.JSON())
	require.NoError(t, err)
	require.Equal(t, []string{"a.inline_script.ts", "a_2.inline_script.py", "flow.yaml"}, split.Sub("f/a/y.flow").Paths())
	back, err := windmill.LoadFlow(split, "f/a/y.flow/flow.yaml")
	require.NoError(t, err)
	require.Equal(t, string(flow.JSON()), string(back.JSON()))
}

func TestWalkFindsEveryStepAndExpression(t *testing.T) {
	flow, err := parseFlow([]byte(`
value:
  skip_expr: e0
  preprocessor_module: {id: preprocessor, value: {type: identity}}
  failure_module: {id: failure, value: {type: script, path: f/a/b, input_transforms: {x: {type: javascript, expr: e11}}}}
  modules:
  - id: a
    skip_if: {expr: e1}
    timeout: {type: javascript, expr: e4}
    retry: {retry_if: {expr: e5}}
    stop_after_if: {expr: e6, skip_if_stopped: false}
    stop_after_all_iters_if: {expr: e7, skip_if_stopped: false}
    sleep: {type: javascript, expr: e8}
    value:
      type: forloopflow
      iterator: {type: javascript, expr: e2}
      parallelism: {type: javascript, expr: e3}
      modules:
      - id: b
        value:
          type: branchone
          branches: [{expr: e9, modules: []}]
          default:
          - id: c
            value:
              type: aiagent
              tools:
              - {id: d, value: {type: script, path: f/a/b, input_transforms: {x: {type: ai}, y: {type: javascript, expr: e10}}}}
              - {id: m, value: {tool_type: mcp, resource_path: "$res:f/a/mcp"}}
              - {id: w, value: {tool_type: websearch}}
`))
	require.NoError(t, err)
	var ids []string
	for _, step := range flow.AllSteps() {
		ids = append(ids, step.ID)
	}
	require.Equal(t, []string{"preprocessor", "a", "b", "c", "d", "failure"}, ids)
	require.Equal(t, []string{"f/a/mcp"}, flow.Step("c").MCPResources)
	var places []windmill.Place
	for i, found := range flow.Expressions() {
		require.Equal(t, fmt.Sprint("e", i), found.Text)
		places = append(places, found.Place)
	}
	require.Equal(t, []windmill.Place{
		windmill.PlaceSkipExpr, windmill.PlaceSkipIf, windmill.PlaceIterator, windmill.PlaceParallelism, windmill.PlaceTimeout,
		windmill.PlaceRetryIf, windmill.PlaceStopAfterIf, windmill.PlaceStopAfterAllItersIf, windmill.PlaceSleep,
		windmill.PlaceBranch, windmill.PlaceInput, windmill.PlaceFailureInput,
	}, places)
}
