package frontend

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/testenv"
)

func TestAFollowUpContinuesInTheSameEditor(t *testing.T) {
	testenv.EachWindmillSource(t, func(t *testing.T, checkout string) {
		for artifact, edit := range map[run.Artifact]func(word string) (string, args){
			flowArtifact: func(word string) (string, args) {
				return "set_flow_json", args{"modules": fmt.Sprintf(`[{"id": %q, "value": {"type": "rawscript", "language": "bun", "content": "export function main() {}", "input_transforms": {}}}]`, word)}
			},
			appArtifact: func(word string) (string, args) {
				return "set_frontend_file", args{"path": "/index.tsx", "content": "// " + word}
			},
		} {
			next := eval.FollowUp{Message: run.Message{Role: run.RoleUser, Text: "Once more."}}
			r := newRig(t, checkout, eval.Case{Artifact: artifact, Conversation: eval.Conversation{FollowUps: []eval.FollowUp{next}}})
			g, err := r.generate(func(_ context.Context, request scripted.Request) scripted.Reply {
				if request.Steps() > 0 {
					return scripted.Reply{Text: "Done."}
				}
				tool, arguments := edit([]string{"alpha", "omega"}[len(r.request)/2])
				return scripted.Reply{ToolCalls: []run.ToolCall{{Name: tool, Arguments: string(marshal(arguments))}}}
			})
			require.NoError(t, err)
			require.Len(t, g.Turns, 2)
			require.Contains(t, string(marshal(g.Turns[0].Files)), "alpha")
			require.NotContains(t, string(marshal(g.Turns[0].Files)), "omega")
			require.Contains(t, string(marshal(g.Files)), "omega")
			said := r.request[2].Messages
			require.Len(t, said, 5)
			require.Contains(t, said[4].Text, "Once more.")
			if artifact == flowArtifact {
				require.Contains(t, said[4].Text, "alpha", "the message shows the flow as it now is")
			}
		}
	})
}
