// Package checktest helps to test checks, with every part plugged in.
package checktest

import (
	"encoding/json"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/parts"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
)

func init() { parts.Add() }

// Tree makes a tree of texts.
func Tree(files map[string]string) filetree.Tree {
	tree := filetree.Tree{}
	for name, content := range files {
		tree[name] = []byte(content)
	}
	return tree
}

// Folder gives its tree for any folder, and that tree's files by name.
type Folder filetree.Tree

// Folder implements check.Fixtures.
func (f Folder) Folder(input.Value) filetree.Tree { return filetree.Tree(f) }

// File implements check.Fixtures.
func (f Folder) File(path input.Value) []byte { return f[path.Word()] }

// Beside implements check.Fixtures.
func (f Folder) Beside(name string) (string, []byte, error) {
	if content, ok := f[name]; ok {
		return name, content, nil
	}
	return name, nil, fs.ErrNotExist
}

// Env holds the artifact f/a/x.
func Env(t *testing.T, kind run.Kind, files map[string]string) *check.Env {
	t.Helper()
	tree := Tree(files)
	c := &eval.Case{Artifact: run.Artifact{Kind: kind, Path: "f/a/x"}}
	main, _ := c.Kind().Main(tree, c.Artifact)
	return c.Env(nil, &run.Generation{Files: tree}, main, run.Offer{})
}

// RequireResults takes the checks through JSON, as a worker gets them, and wants each result to start as given:
// "pass", "not reached", or the detail of a failure.
func RequireResults(t *testing.T, env *check.Env, fixtures filetree.Tree, text string, want ...string) []run.Check {
	t.Helper()
	file := input.YAML("case.yaml", text)
	parsed := check.Parse(file.Only(), (&eval.Case{Artifact: env.Artifact}).ForChecks(Folder(fixtures)))
	require.NoError(t, file.Err())
	packed, err := json.Marshal(parsed)
	require.NoError(t, err)
	var specs []check.Spec
	require.NoError(t, json.Unmarshal(packed, &specs))
	results, err := check.Run(t.Context(), specs, env)
	require.NoError(t, err)
	var got []string
	for i, result := range results {
		switch {
		case result.Passed:
			got = append(got, "pass")
		case result.NotReached:
			got = append(got, "not reached")
		case i < len(want) && len(result.Detail) > len(want[i]):
			got = append(got, result.Detail[:len(want[i])])
		default:
			got = append(got, result.Detail)
		}
	}
	require.Equal(t, want, got, "%+v", results)
	return results
}

// Outcomes gives "+" for each check that passes, and "-" for each that fails.
func Outcomes(t *testing.T, env *check.Env, text string) (signs string) {
	t.Helper()
	file := input.YAML("case.yaml", text)
	specs := check.Parse(file.Only(), (&eval.Case{Artifact: env.Artifact, Surfaces: eval.SurfaceNames(), Initial: env.Initial, Workspace: env.Workspace}).ForChecks(nil))
	require.NoError(t, file.Err())
	packed, err := json.Marshal(specs)
	require.NoError(t, err)
	specs = nil
	require.NoError(t, json.Unmarshal(packed, &specs))
	results, err := check.Run(t.Context(), specs, env)
	require.NoError(t, err)
	for _, result := range results {
		require.True(t, result.Passed || result.Detail != "", result.Name)
		signs += map[bool]string{true: "+", false: "-"}[result.Passed]
	}
	return signs
}

// Runnable is Env with a sandbox and the usual languages.
func Runnable(t *testing.T, kind run.Kind, files map[string]string) *check.Env {
	t.Helper()
	env := Env(t, kind, files)
	env.Offer.Languages = []string{"bun", "python3", "bash"}
	env.Host = ready.Host(t, env.Offer.Languages...)
	return env
}

// Parse reads checks for a case with StartingFiles.
func Parse(text string, kind run.Kind, surfaces ...run.Surface) ([]check.Spec, error) {
	file := input.YAML("case.yaml", text)
	specs := check.Parse(file.Only(), (&eval.Case{Artifact: run.Artifact{Kind: kind}, Surfaces: surfaces, Initial: StartingFiles}).ForChecks(nil))
	return specs, file.Err()
}

// StartingFiles is what the case of Parse starts from.
var StartingFiles = filetree.Tree{"keep/a.txt": []byte("a\n"), "keep/b.txt": []byte("b\n")}
