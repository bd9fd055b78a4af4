package suite_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
)

// FuzzLoad holds that a file is refused as the user's mistake, or else reaches a worker as the same cases.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		twoCases, "id;user_prompt;regex;json_schema\n1;a;^a;{}\n", "---\nmode: replace\n---\nBe brief.",
		"id: f\nuser_prompt: x\nartifact: {kind: flow, path: f/a/b}\nlimits: {turns: 2}\nartifact_checks:\n- flow_has: {type: forloopflow, min: 2}\n" +
			"- any_of: [{flow_inputs: [a.b]}, {uses: f/a/c}]\n- execute: {args: {a: 1}, expect: [1.5], tolerance: 0.1, ignore: ['**.id', 'a[0]']}\n- {contains: a, in: '**/*.ts'}\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"cases/a.yaml", "cases/a.csv", "variants/frontend/flow/a.md"} {
			project, err := suite.LoadFS(fstest.MapFS{name: {Data: data}}, nil)
			if err != nil {
				require.ErrorAs(t, err, new(*input.Error))
				continue
			}
			packed, _, err := (&eval.Bundle{Cases: project.Cases, Variants: project.Variants}).Pack()
			require.NoError(t, err)
			bundle, err := eval.Unpack(packed)
			require.NoError(t, err)
			require.Equal(t, eval.Version(project.Cases), eval.Version(bundle.Cases))
		}
	})
}
