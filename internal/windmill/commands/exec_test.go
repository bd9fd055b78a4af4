package commands_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/cli"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine/vectors"
)

func TestOpenFlowVectorsPassThroughExec(t *testing.T) {
	t.Parallel()
	ready.Sandbox(t)
	ready.Languages(t, "bun", "python3", "bash")
	require.GreaterOrEqual(t, len(vectors.All()), 44)
	for _, v := range vectors.All() {
		if v.Differs != "" {
			continue
		}
		t.Run(v.ID, func(t *testing.T) {
			t.Parallel()
			dir, request := t.TempDir(), v.Request()
			require.NoError(t, filetree.Overlay(request.Workspace.Under("workspace"), request.Files, filetree.Tree{"workspace/wmill.yaml": nil}).Write(dir))
			args := []string{"-C", dir, "exec", request.Files.Paths()[0], "--workspace", "workspace", "--json", "--time-limit", "600"}
			if v.Args != nil {
				args = append(args, "--args", string(v.Args))
			}
			if !v.Deployed {
				args = append(args, "--preview")
			}
			for _, approval := range v.Approvals {
				args = append(args, map[bool]string{true: "--reject", false: "--approve=" + string(approval.Payload)}[approval.Reject])
			}
			var stdout, stderr bytes.Buffer
			code := cli.Main(args, &stdout, &stderr)
			var got struct {
				Success bool
				Result  json.RawMessage
			}
			require.NoError(t, json.Unmarshal(stdout.Bytes(), &got), stderr.String())
			require.Equal(t, v.Expect.Success, got.Success, "%s\n%s", v.Fact, got.Result)
			require.Equal(t, map[bool]int{true: 0, false: 1}[got.Success], code)
			if v.Expect.ErrorContains == "" {
				require.JSONEq(t, vectors.Outline(v.Expect.Result), vectors.Outline(got.Result), "%s\n%s", v.Fact, got.Result)
			}
			require.Contains(t, string(got.Result), v.Expect.ErrorContains, v.Fact)
		})
	}
}
