package cli_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv"
	"aievals/internal/testenv/ready"
)

const receiptPNG = "\x89PNG\r\n\x1a\n a receipt"

const refundCase = `
id: refund
messages:
  - {role: system, content: You work for a shop.}
  - {role: user, content: I want a refund}
  - {role: assistant, tool_calls: [{name: plans, arguments: {active: true}}]}
  - {role: tool, content: [monthly, annual]}
  - {role: assistant, content: "Which plan?"}
  - {role: user, content: [<b>Annual</b>, {image: receipt.png}, Thanks]}
tools:
  - {name: plans, result: none}
  - {name: refund, parameters: {type: object, properties: {why: {type: string}, amount: {type: number}}}, result: {ok: true}}
  - {name: close}
artifact_checks:
  - tool_args: {tool: refund, args: {amount: 12}}
  - tool_not_used: [plans, close]
  - contains: $12
reference: {reply: You get $12., tool_calls: [{name: refund, arguments: {amount: 12}}]}
follow_ups:
  - {user_prompt: Now in euros., artifact_checks: [{icontains: EUR}, {tool_not_used: refund}], reference: 11 EUR}
  - {user_prompt: Bye., artifact_checks: [{tool_used: close}], judge_rubric: It is brief., reference: {tool_calls: [{name: close}]}}
`

func newRefundRig(t *testing.T) *rig {
	r := newRig(t, 1)
	r.write("cases/all.yaml", refundCase)
	r.write("cases/receipt.png", receiptPNG)
	return r
}

// refunds answers refundCase rightly, and passes it as the judge.
func refunds(_ context.Context, request scripted.Request) scripted.Reply {
	reply := scripted.Reply{Usage: rigUsage}
	switch last := request.Messages[len(request.Messages)-1]; {
	case request.Model == "judge":
		reply.Text = `{"items": {"1": {"reason": "So it is.", "met": true}}, "summary": "Good.", "score": 95}`
	case last.Text == `{"ok":true}`:
		reply.Text = "You get $12."
	case last.Text == "Now in euros.":
		reply.Text = "11 EUR"
	case last.Text == "Bye.":
		reply.ToolCalls = []run.ToolCall{{Name: "close", Arguments: "{}"}}
	default:
		reply.ToolCalls = []run.ToolCall{{Name: "refund", Arguments: `{"amount":12}`}}
	}
	return reply
}

func (r *rig) onlyAttempt(line string) run.Attempt {
	r.t.Helper()
	p := r.start(line + " --json")
	_ = p.cmd.Wait()
	require.NotEmpty(r.t, p.stdout.String(), p.stderr.String())
	attempts := r.recount("results", p.summary())
	require.Len(r.t, attempts, 1)
	return attempts[0]
}

func TestAConversationOnEachAPI(t *testing.T) {
	data := base64.StdEncoding.EncodeToString([]byte(receiptPNG))
	for api, want := range map[run.API]struct{ path, content, schema string }{
		run.APIOpenAIChat: {"messages.5.content", `[{"type": "text", "text": "<b>Annual</b>"},
			{"type": "image_url", "image_url": {"url": "data:image/png;base64,%s"}}, {"type": "text", "text": "Thanks"}]`, "tools.1.function.parameters"},
		run.APIOpenAIResponses: {"input.4.content", `[{"type": "input_text", "text": "<b>Annual</b>"},
			{"type": "input_image", "detail": "auto", "image_url": "data:image/png;base64,%s"}, {"type": "input_text", "text": "Thanks"}]`, "tools.1.parameters"},
		run.APIAnthropic: {"messages.4.content", `[{"type": "text", "text": "<b>Annual</b>"},
			{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "%s"}}, {"type": "text", "text": "Thanks"}]`, "tools.1.input_schema"},
	} {
		t.Run(string(api), func(t *testing.T) {
			r := newRefundRig(t)
			r.write("ai-evals.yaml", strings.Replace(readPage(t, filepath.Join(r.dir, "ai-evals.yaml")), "openai-chat", string(api), 1))
			r.answerWith(refunds)
			attempt := r.onlyAttempt("ai-evals run --model local/m1 --variant baseline --judge local/judge")
			require.Equal(t, run.OutcomePass, attempt.Outcome, attempt.Score)
			require.Equal(t, []string{"refund", "close"}, attempt.Tools)
			require.Equal(t, 4*rigUsage.Output, attempt.Usage.Output)
			for _, check := range attempt.Checks {
				require.False(t, check.NotChecked, check.Name)
			}

			requests := r.takeRequests()
			require.Len(t, requests, 5)
			last, judge := requests[3], requests[4]
			require.Equal(t, "Be good.\n\nYou work for a shop.", last.System)
			require.JSONEq(t, fmt.Sprintf(want.content, data), gjson.GetBytes(last.Body, want.path).Raw)
			require.Equal(t, `["why","amount"]`, gjson.GetBytes(last.Body, want.schema+".properties.@keys").Raw)
			require.Len(t, last.Messages, 11)
			require.Equal(t, []run.Message{
				{Role: run.RoleAssistant, ToolCalls: []run.ToolCall{{ID: "call00001", Name: "plans", Arguments: `{"active":true}`}}},
				{Role: run.RoleTool, ToolCallID: "call00001", Text: `["monthly","annual"]`},
			}, last.Messages[1:3])

			require.Contains(t, string(judge.Body), data)
			require.NotContains(t, string(judge.Body), "Be good.")
			require.Regexp(t, `(?s)earlier, the assistant\nWhich plan.*\[image: receipt.png].*refund {"amount":12}.*{"ok":true}.*`+
				`turn 2, the assistant\n11 EUR.*turn 3, the assistant calls a tool\nclose.*1\. turn 3: It is brief`, judge.Messages[0].Text)
		})
	}
}

func TestAConversationIsShownVerifiedAndRescored(t *testing.T) {
	r := newRefundRig(t)
	require.Contains(t, r.start("ai-evals cases").exits(0).stdout.String(), "text, 6 messages, 1 image, 3 tools, 2 follow-ups")
	r.start("ai-evals verify").exits(0)
	attempt := r.onlyAttempt("ai-evals run --model builtin/reference --variant baseline")
	require.Equal(t, run.OutcomePass, attempt.Outcome, attempt.Score)
	require.Regexp(t, `(?s)\[assistant, given by the case]\s+Which plan.*<b>Annual</b>\s+\[image: receipt.png]\s+Thanks.*11 EUR`,
		r.start("ai-evals show latest "+attempt.ID).exits(0).stdout.String())
	shown := r.start("ai-evals show latest --json " + attempt.ID).exits(0).stdout.String()
	require.JSONEq(t, `["You get $12.\n", "11 EUR\n", ""]`, gjson.Get(shown, "turns.#.reply").Raw)
	require.NotContains(t, shown, `"data"`)

	require.Equal(t, run.OutcomePass, r.onlyAttempt("ai-evals rescore latest").Outcome)
	// The first turn says $12, which must not count for the second.
	r.write("cases/all.yaml", strings.Replace(refundCase, "icontains: EUR", "mentions: $12", 1))
	failed, _ := r.onlyAttempt("ai-evals rescore latest").FirstFailure()
	require.Regexp(t, `^turn 2: mentions`, failed.Name)
}

func TestABrokenTurnIsNeverAPass(t *testing.T) {
	ended := func(reason string) scripted.Reply {
		return scripted.Reply{Body: `{"choices": [{"finish_reason": "` + reason + `", "message": {"content": "11 EUR"}}], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}`}
	}
	for name, test := range map[string]struct {
		second   scripted.Reply
		settings string
		class    run.Class
	}{
		"cut off":         {ended("length"), "", run.ClassCutOff},
		"refused":         {ended("content_filter"), "", run.ClassRefusal},
		"ended by a call": {scripted.Reply{Text: "11 EUR", ToolCalls: []run.ToolCall{{Name: "close"}}}, "", run.ClassNoArtifact},
		"out of replies":  {ended("stop"), "limits: {turns: 3}", run.ClassTurnLimit},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRefundRig(t)
			r.addSettings(test.settings)
			r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
				if request.Messages[len(request.Messages)-1].Text == "Now in euros." {
					return test.second
				}
				return refunds(ctx, request)
			})
			for _, line := range []string{"ai-evals run --model local/m1 --variant baseline --no-judge", "ai-evals rescore latest"} {
				attempt := r.onlyAttempt(line)
				require.Equal(t, []any{run.OutcomeFail, test.class}, []any{attempt.Outcome, attempt.Class}, attempt.Error)
				require.True(t, attempt.Checks[len(attempt.Checks)-1].NotReached)
			}
			require.Len(t, r.takeRequests(), 3)
		})
	}
}

func TestAgentsResumeTheirSessions(t *testing.T) {
	t.Parallel()
	for _, agent := range realAgents {
		t.Run(agent.tool.Name, func(t *testing.T) {
			r, flags := newAgentRig(t, agent, sandbox.ModeBubblewrap)
			r.write("cases/all.yaml", `
id: notes
surface: cli
user_prompt: Write the first note.
artifact: {kind: files, path: notes.txt}
artifact_checks: [equals: one, command_run: echo one]
follow_ups:
  - {user_prompt: Add the second., artifact_checks: [regex: one\ntwo, command_not_run: echo one, changed: notes.txt]}
`)
			r.answerWith(func(_ context.Context, request scripted.Request) scripted.Reply {
				// It counts replies, so without the first turn in its request it would write "one" again.
				if turn := turnOf(request); turn%2 == 0 {
					return scripted.Reply{ToolCalls: []run.ToolCall{agent.shell("echo " + []string{"one", "two"}[turn/2] + " >> notes.txt")}}
				}
				return scripted.Reply{Text: "Noted."}
			})
			attempt := r.onlyAttempt("ai-evals run" + flags)
			require.Equal(t, run.OutcomePass, attempt.Outcome, attempt.Score)
			require.Equal(t, 4, attempt.Iterations)
			require.Regexp(t, `(?s)Write the first note.*Noted.*Add the second`, string(r.takeRequests()[3].Body))
		})
	}
}

func TestAnAgentOfTheSettingsIsToldWhatWasSaid(t *testing.T) {
	r := newRig(t, 1)
	needCLISurface(t)
	r.addSettings(`agents: {mine: {command: [/bin/sh, -c, "cat > heard.txt; echo Noted."]}}`)
	r.write("cases/all.yaml", `
id: notes
surface: cli
user_prompt: First.
artifact: {kind: files, path: heard.txt}
follow_ups: [{user_prompt: Second., artifact_checks: [regex: '(?s)First.*Noted.*Second']}]
`)
	require.Equal(t, 1, r.start("ai-evals run --json --surface cli --agent mine --model local/m1").exits(0).summary().Attempts.Pass)
}

func TestFollowUpsOnAScriptInEverySurface(t *testing.T) {
	testenv.EachWindmillSource(t, func(t *testing.T, checkout string) {
		r := newRig(t, 1)
		needCLISurface(t, toolchain.ClaudeCode, toolchain.WindmillChat)
		ready.Languages(t, "bun")
		if checkout != "" {
			r.addSettings("windmill_source: " + checkout)
		}
		r.write("cases/scale/case.yaml", `
id: scale
surface: [oneshot, cli, frontend-script]
user_prompt: Write f/evals/scale, which doubles n.
artifact: {kind: script, path: f/evals/scale, language: bun}
artifact_checks: [execute: {args: {n: 2}, expect: 4}]
follow_ups: [{user_prompt: Triple it instead., artifact_checks: [execute: {args: {n: 2}, expect: 6}, changed: f/evals/scale.ts]}]
`)
		for dir, factor := range map[string]int{"reference": 2, "reference/turn-2": 3, "wrong/stays/turn-2": 2} {
			r.write("cases/scale/"+dir+"/f/evals/scale.ts", fmt.Sprintf("export function main(n: number) { return n * %d }\n", factor))
		}
		require.Contains(t, r.start("ai-evals verify --case scale").exits(0).stdout.String(), "turn 2: ")
		final := r.start("ai-evals run --json --case scale --model builtin/reference --variant baseline --agent claude-code --surface oneshot,cli,frontend-script").exits(0).summary()
		attempts := r.recount("results", final)
		require.Len(t, attempts, 3)
		for _, attempt := range attempts {
			require.Equal(t, run.OutcomePass, attempt.Outcome, "%s %v", attempt.Name, attempt.Score)
			if g := r.generationOf(final.RunID, attempt); attempt.Surface == run.SurfaceFrontendScript {
				require.Regexp(t, `(?s)Triple it instead.*n \* 2|n \* 2.*Triple it instead`, g.Transcript[g.Turns[0].Messages].Text)
			}
		}
	})
}

// Were it counted by its size, this image would be over a million tokens.
func TestALargeImageFitsOrdinaryLimits(t *testing.T) {
	r := newRefundRig(t)
	r.write("cases/receipt.png", receiptPNG+strings.Repeat("x", 4<<20))
	r.write("ai-evals.yaml", strings.Replace(readPage(t, filepath.Join(r.dir, "ai-evals.yaml")), "RIG_KEY", "RIG_KEY, tokens_per_minute: 500000", 1))
	r.answerWith(refunds)
	attempt := r.onlyAttempt("ai-evals run --model local/m1 --variant baseline --no-judge --budget 3")
	require.Equal(t, run.OutcomePass, attempt.Outcome, attempt.Score)
}
