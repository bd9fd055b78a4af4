package cli_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/sandbox"
)

func TestAgentsAreMeasuredAsLabelled(t *testing.T) {
	t.Parallel()
	for _, agent := range realAgents {
		t.Run(agent.tool.Name, func(t *testing.T) {
			r, _ := newAgentRig(t, agent, sandbox.ModeLandlock)
			r.addSettings(fmt.Sprintf("models: [{name: keen, model: local/%s, reasoning_effort: max}]", agent.model))
			r.write("cases/all.yaml", `
- {id: offered, surface: cli, user_prompt: Work., artifact_checks: [contains: Done, tool_used: bash|exec_command]}
- {id: lacking, surface: cli, user_prompt: Work., artifact_checks: [contains: Done, tool_used: telepathy]}
`)
			r.answerWith(func(_ context.Context, request scripted.Request) scripted.Reply {
				switch {
				case gjson.GetBytes(request.Body, "max_tokens").Int() > 22768:
					return scripted.Reply{Status: 400, Text: "maximum context length is 32768 tokens. However, you requested about 42000 tokens (10000 of text input, 32000 in the output)"}
				case turnOf(request) == 0:
					return scripted.Reply{ToolCalls: []run.ToolCall{agent.shell("true")}}
				}
				return scripted.Reply{Text: "Done."}
			})
			r.start("ai-evals run --surface cli --model keen --agent " + agent.tool.Name).exits(3)
			attempts := r.storedAttempts()
			require.Equal(t, run.OutcomePass, attempts["offered baseline"].Outcome, "%+v", attempts["offered baseline"])
			require.Equal(t, run.ClassUnsupported, attempts["lacking baseline"].Class)

			for _, request := range r.takeRequests() {
				efforts := regexp.MustCompile(`effort":"\w+`).FindAllString(string(request.Body), -1)
				require.NotEmpty(t, efforts)
				require.Equal(t, strings.Repeat(`effort":"max`, len(efforts)), strings.Join(efforts, ""))
			}
		})
	}
}

func TestAnAgentsOwnTroubleIsNoScore(t *testing.T) {
	r := newRig(t, 1)
	needCLISurface(t)
	r.write("cases/all.yaml", `
- {id: crashes, surface: cli, user_prompt: kill -SEGV $$, artifact_checks: [equals: right]}
- {id: refused, surface: cli, user_prompt: post /embeddings; exit 1, artifact_checks: [equals: right]}
- {id: goes-on, surface: cli, user_prompt: post /embeddings; post /chat/completions; exit 1, artifact_checks: [contains: right]}
`)
	r.addSettings(`agents:
  tiny:
    command:
      - sh
      - -c
      - post() { ROUTE=$1 bun -e 'await (await fetch(process.env.OPENAI_BASE_URL + process.env.ROUTE, JSON.parse(process.env.CALL))).text()'; }; post /chat/completions; eval "$(cat)"
    env:
      CALL: '{"method": "POST", "headers": {"authorization": "Bearer {api_key}"}, "body": "{}"}'`)
	r.answerWith(func(context.Context, scripted.Request) scripted.Reply { return scripted.Reply{Text: "right"} })
	r.start("ai-evals run --agent tiny --model local/m1").exits(3)
	attempts := r.storedAttempts()
	require.Equal(t, run.ClassSandbox, attempts["crashes baseline"].Class)
	require.Equal(t, run.ClassAgent, attempts["refused baseline"].Class)
	require.Equal(t, run.OutcomePass, attempts["goes-on baseline"].Outcome)
}
