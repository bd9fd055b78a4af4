package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

func TestACutOffReplyFailsUnlessItsModelAllowsIt(t *testing.T) {
	for api, body := range map[string]string{
		"openai-chat":      `{"choices": [{"finish_reason": "length", "message": {"content": "Maybe right, but wait"}}]}`,
		"anthropic":        `{"type": "message", "stop_reason": "max_tokens", "content": [{"type": "text", "text": "Maybe right, but wait"}]}`,
		"openai-responses": `{"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": [{"type": "message", "content": [{"type": "output_text", "text": "Maybe right, but wait"}]}]}`,
	} {
		t.Run(api, func(t *testing.T) {
			r := newRig(t, 1)
			r.answerWith(func(context.Context, scripted.Request) scripted.Reply { return scripted.Reply{Body: body} })
			settings := strings.Replace(string(r.read("ai-evals.yaml")), "openai-chat", api, 1)
			r.write("ai-evals.yaml", settings+"models: [{name: m, model: local/m1}]")
			cut := r.start("ai-evals run --model m --json").exits(0).summary()
			require.Equal(t, summary.Counts{Planned: 1, Fail: 1}, cut.Attempts)
			require.Equal(t, run.ClassCutOff, readWhole[run.Attempt](t, api, r.read("results/"+cut.RunID+"/attempts.jsonl")).Class)

			r.write("ai-evals.yaml", settings+"models: [{name: m, model: local/m1, allow_cut_replies: true}]")
			for _, command := range []string{"rescore latest", "run --model m"} {
				require.Equal(t, summary.Counts{Planned: 1, Pass: 1}, r.start("ai-evals "+command+" --json").exits(0).summary().Attempts)
			}
		})
	}
}

func TestNoCheckSeesReasoning(t *testing.T) {
	r := newRig(t, 1)
	r.answerWith(func(_ context.Context, request scripted.Request) scripted.Reply {
		return scripted.Reply{Text: request.Messages[0].Text}
	})
	r.write("cases/all.yaml", `
- {id: gemma, user_prompt: "<|channel>thought\nLyon? No.<channel|>Nice", artifact_checks: [contains: Lyon]}
- {id: said, user_prompt: "<think>Lyon? No.</think>Nice", artifact_checks: [mentions: Lyon]}
- {id: silent, user_prompt: "<think>Fine.</think>\u200b", artifact_checks: [not_contains: Lyon]}
- {id: unmarked, user_prompt: "thought\nLyon? No.Nice", artifact_checks: [contains: Lyon]}`)
	require.Equal(t, summary.Counts{Planned: 4, Fail: 3, Error: 1}, r.start("ai-evals run --model local/m1 --json").exits(3).summary().Attempts)
}

func TestRescoreReadsStoredRepliesByTheNewRules(t *testing.T) {
	for name, edit := range map[string][2]string{
		"reasoning":  {`"reply":"right"`, `"reply":"analysisIs it right? No.assistantfinalwrong"`},
		"cut off":    {`"stop_reason":"stop"`, `"stop_reason":"length"`},
		"filtered":   {`"stop_reason":"stop"`, `"stop_reason":"SAFETY"`},
		"broken off": {`"stop_reason":"stop"`, `"stop_reason":"network_error"`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFrozenRig(t)
			const log = "results/killed/generations.jsonl"
			require.Contains(t, string(r.read(log)), edit[0])
			r.write(log, strings.ReplaceAll(string(r.read(log)), edit[0], edit[1]))
			require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results/killed/.index")))
			want := summary.Counts{Planned: 8, Fail: 5, Skipped: 3}
			if name == "broken off" {
				want.Fail, want.Error = 0, 5
			}
			require.Equal(t, want, r.start("ai-evals rescore killed --stored-cases --json").exits(3).summary().Attempts)
		})
	}
}
