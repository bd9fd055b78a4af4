package command_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/command"
	"aievals/internal/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill"
)

// vector is a flow preview and how it must end. The expectations are model-labelled, from reading the part of
// Windmill's source that each names; none has met a real server.
type vector struct {
	ID, Fact   string
	Flow, Args json.RawMessage
	Workspace  struct {
		Scripts              []struct{ Path, Language, Content string }
		Resources, Variables []map[string]any
	}
	Expect struct {
		Success       bool
		Result        json.RawMessage
		ErrorContains string `json:"error_contains"`
	}
}

func (v vector) files(t *testing.T) filetree.Tree {
	workspace := filetree.Tree{"wmill.yaml": nil}
	for _, script := range v.Workspace.Scripts {
		file, err := windmill.Layout{}.ScriptFile(script.Path, script.Language)
		require.NoError(t, err)
		workspace[file] = []byte(script.Content)
	}
	for suffix, items := range map[string][]map[string]any{".resource.yaml": v.Workspace.Resources, ".variable.yaml": v.Workspace.Variables} {
		for _, item := range items {
			data, err := json.Marshal(item)
			require.NoError(t, err)
			workspace[item["path"].(string)+suffix] = data
		}
	}
	return filetree.Overlay(workspace.Under("workspace"), filetree.Tree{"flow.json": v.Flow})
}

func TestOpenFlowVectorsPassThroughExec(t *testing.T) {
	t.Parallel()
	ready.Sandbox(t)
	ready.Languages(t, "bun", "python3", "bash")
	data, err := os.ReadFile(filepath.Join("testdata", "openflow", "vectors.json"))
	require.NoError(t, err)
	var vectors []vector
	require.NoError(t, json.Unmarshal(data, &vectors))
	require.Len(t, vectors, 44)
	for _, v := range vectors {
		t.Run(v.ID, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			require.NoError(t, v.files(t).Write(dir))
			var stdout, stderr bytes.Buffer
			code := command.Main([]string{
				"-C", dir, "exec", "flow.json", "--args", string(v.Args), "--workspace", "workspace", "--preview", "--json", "--time-limit", "600",
			}, &stdout, &stderr)
			var got struct {
				Success bool
				Result  json.RawMessage
			}
			require.NoError(t, json.Unmarshal(stdout.Bytes(), &got), stderr.String())
			require.Equal(t, v.Expect.Success, got.Success, "%s\n%s", v.Fact, got.Result)
			require.Equal(t, map[bool]int{true: 0, false: 1}[got.Success], code)
			if v.Expect.ErrorContains == "" {
				require.JSONEq(t, string(v.Expect.Result), string(got.Result), v.Fact)
			}
			require.Contains(t, string(got.Result), v.Expect.ErrorContains, v.Fact)
		})
	}
}
