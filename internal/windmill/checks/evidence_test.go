package checks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
)

func TestEvidenceOfAFlow(t *testing.T) {
	t.Parallel()
	results := checktest.RequireResults(t, checktest.Runnable(t, run.KindFlow, map[string]string{"f/a/x.flow/flow.yaml": `
value:
  modules:
    - id: each
      value:
        type: forloopflow
        skip_failures: true
        iterator: {type: javascript, expr: flow_input.items}
        modules:
          - {id: test, value: {type: rawscript, language: bash, content: "v=\"$1\"\n[ $v != bad ] || exit 1\necho $v", input_transforms: {v: {type: javascript, expr: flow_input.iter.value}}}}
    - {id: never, value: {type: identity}, skip_if: {expr: "true"}}
    - {id: last, value: {type: identity}, mock: {enabled: true, return_value: 7}}`}), nil, `
- execute:
    - {args: {items: [a, bad, c]}, expect: 8}
    - {args: {items: [a, b]}, expect: 7}`,
		"pass", "result: expected 8, got 7", "pass", "pass")

	steps := results[0].Evidence.Steps
	require.Contains(t, steps[0].Result, `"error"`, "a later success must not hide the failure")
	for i := range steps[:3] {
		steps[i].Result = ""
	}
	require.Equal(t, []run.StepEvidence{
		{Path: "each/test", Runs: 3, Failed: 1}, {Path: "each", Runs: 1}, {Path: "never", Runs: 1, Skipped: 1},
		{Path: "last", Runs: 1, Mocked: true, Result: "7"},
	}, steps)
	require.Equal(t, &run.Evidence{Expected: new("8"), Actual: new("7")}, results[1].Evidence)
	require.Equal(t, run.StepEvidence{Path: "each/test", Runs: 2, Result: `"b"`}, results[2].Evidence.Steps[0])
	require.Nil(t, results[3].Evidence)
}
