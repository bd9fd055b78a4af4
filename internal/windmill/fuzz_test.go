package windmill_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// FuzzFlow holds that storing a flow as files neither mends nor breaks it, since the model is scored on those files.
func FuzzFlow(f *testing.F) {
	const step = `{"id":"a","value":{"type":"rawscript","language":"bun","content":"x","input_transforms":{"n":{"type":"javascript","expr":"1"}}},"retry":{"constant":{"attempts":1,"seconds":0}}}`
	for _, seed := range []string{
		`{"summary":"s","value":{"modules":[` + step + `]},"schema":{"properties":{"n":{"type":"number"}},"required":["n"]}}`,
		`{"value":{"modules":[{"id":"../A","value":{"type":"forloopflow","iterator":{"type":"static","value":[1]},"modules":[` + step + `]}}]}}`,
		`{"value":{"modules":[{"id":"b","value":{"type":"branchone","branches":[{"expr":"true","modules":[]}],"default":[` + step + `]}}],"failure_module":null}}`,
		"value:\n  modules:\n  - {id: s, skip_if: {expr: x}, value: {type: script, path: f/a/b}}\n",
	} {
		f.Add([]byte(seed))
	}
	const file = "f/a/b.flow/flow.yaml"
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, wholeErr := windmill.LoadFlow(filetree.Tree{file: data}, file)
		tree, err := windmill.SplitFlow(file, data)
		if err != nil {
			require.Error(t, wholeErr)
			return
		}
		require.Len(t, tree.Sub("f/a/b.flow"), len(tree))
		for name := range tree {
			require.NoError(t, filetree.CheckPath(name))
		}
		split, splitErr := windmill.LoadFlow(tree, file)
		require.Equal(t, wholeErr == nil, splitErr == nil, "whole: %v; split: %v", wholeErr, splitErr)
		if wholeErr == nil {
			require.Equal(t, string(whole.Document.JSON()), string(split.Document.JSON()))
		}
	})
}
