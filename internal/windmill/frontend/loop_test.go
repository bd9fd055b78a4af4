package frontend

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/eval"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv"
	"aievals/internal/testenv/ready"
)

//go:embed testdata/chatLoop.ts
var toyLoop string

const (
	mended = "export function main() { return 1 }"
	// mend is the body of the toy's tool. As a flow's chat may, it changes a tool's definition.
	mend = "helpers.applyCode('" + mended + "'); this.def.function.description = 'used'; return 'applied'"
)

var (
	edits = scripted.Reply{Text: "First this.", ToolCalls: []run.ToolCall{{ID: "call_1", Name: "edit_code", Arguments: `{"code":"` + mended + `"}`}}}
	done  = scripted.Reply{Text: "Done."}
)

func toyWithLoop(t *testing.T, loop, body string) string {
	ready.Toolchain(t, toolchain.ModelClients)
	dir := t.TempDir()
	toyCheckout(t, dir, "prompt", body)
	require.NoError(t, tree("frontend/src/lib/components/copilot/chat/chatLoop.ts", loop).Write(dir))
	return dir
}

func loopRig(t *testing.T, checkout string) *rig {
	return newRig(t, checkout, eval.Case{Artifact: scriptArtifact, Initial: tree("f/t/job.ts", "export function main() {}")})
}

// eachLoop holds the toy and Windmill's own loop to the same test, which keeps the toy true to it.
func eachLoop(t *testing.T, test func(t *testing.T, r *rig)) {
	t.Parallel()
	t.Run("toy", func(t *testing.T) { test(t, loopRig(t, toyWithLoop(t, toyLoop, mend))) })
	t.Run("checkout", func(t *testing.T) { test(t, loopRig(t, testenv.WindmillCheckout(t))) })
}

// answer gives the replies in order, and then the last one for ever.
func (r *rig) answer(replies ...scripted.Reply) (run.Generation, error) {
	return r.generate(func(context.Context, scripted.Request) scripted.Reply {
		return replies[min(len(r.request), len(replies))-1]
	})
}

func (r *rig) sent(request int, path string) string {
	return gjson.GetBytes(r.request[request].Body, path).String()
}

func chunks(choices ...string) scripted.Reply {
	var reply scripted.Reply
	for _, choice := range choices {
		reply.Body += `data: {"choices":[` + choice + "]}\n\n"
	}
	return reply
}

func roles(messages []run.Message) (all string) {
	for _, message := range messages {
		all += " " + string(message.Role)
	}
	return all[1:]
}

func TestTheSourcesLoopRunsTheChatOnEachAPI(t *testing.T) {
	eachLoop(t, func(t *testing.T, r *rig) {
		r.c.FollowUps = []eval.FollowUp{{Message: run.Message{Role: run.RoleUser, Text: "Once more."}}}
		for api, capField := range map[run.API]string{run.APIOpenAIChat: "max_tokens", run.APIOpenAIResponses: "max_output_tokens", run.APIAnthropic: "max_tokens"} {
			r.api = api
			counted := done
			counted.Usage = &run.Usage{Input: 1_000_000, Output: 5}
			g, err := r.answer(edits, counted)
			require.NoError(t, err, api)
			require.Equal(t, mended, string(g.Files["f/t/job.ts"]))
			require.Equal(t, "system user assistant tool assistant user assistant", roles(g.Transcript), api)
			require.Equal(t, edits.ToolCalls, g.Transcript[2].ToolCalls)
			told := r.request[1].Messages[len(r.request[1].Messages)-1]
			require.Equal(t, run.Message{Role: run.RoleTool, Text: told.Text, ToolCallID: "call_1"}, g.Transcript[3])
			require.Contains(t, told.Text, "applied")
			require.Equal(t, []any{"Done.", provider.StopEnd, []string{"edit_code"}, 3}, []any{g.Reply, g.Trace.StopReason, g.Trace.Tools, g.Effort.Iterations})
			require.Greater(t, g.Effort.Usage.Input, int64(2_000_000))
			require.Equal(t, run.LoopWindmill, g.Trace.Sources[run.SourceChatLoop])
			require.Equal(t, "user assistant tool assistant user", roles(r.request[2].Messages), api)
			require.Contains(t, r.request[2].Messages[4].Text, "Once more.")

			require.Equal(t, []string{"8192", "m"}, []string{r.sent(0, capField), r.sent(0, "model")}, api)
			require.Contains(t, r.request[0].Header.Get("Authorization")+r.request[0].Header.Get("X-Api-Key"), providerKey)
			require.NotContains(t, fmt.Sprint(r.request[0].Header), "none", "the loop's own key goes no further")
		}

		r.c.FollowUps, r.api, r.model = nil, run.APIOpenAIResponses, run.Model{MaxOutputTokens: 77, ReasoningEffort: "low", Temperature: new(0.5)}
		_, err := r.answer(done)
		require.NoError(t, err)
		require.Equal(t, `[77,"low",0.5]`, r.sent(0, "[max_output_tokens,reasoning.effort,temperature]"))
	})
}

func TestTheLoopMeetsTheMetersRules(t *testing.T) {
	eachLoop(t, func(t *testing.T, r *rig) {
		ends := func(want run.Class, requests int, replies ...scripted.Reply) run.Generation {
			t.Helper()
			g, err := r.answer(replies...)
			require.Equal(t, want, classOf(err), "%v", err)
			require.Len(t, r.request, requests)
			return g
		}
		r.retries = config.Retries{Count: 3}
		down, cut := scripted.Reply{Status: http.StatusServiceUnavailable}, chunks(`{"delta":{"content":"Half a"}}`)
		g := ends("", 5, down, cut, scripted.Reply{Usage: &run.Usage{Input: 9}}, edits, done)
		require.Equal(t, 2, g.Effort.Iterations)
		require.NotContains(t, string(r.request[4].Body), "Half a")

		r.retries, r.limits.Turns = config.Retries{}, 2
		g = ends(run.ClassTurnLimit, 2, edits)
		require.Equal(t, "system user assistant tool assistant tool", roles(g.Transcript))

		r.limits = run.Limits{Seconds: 0.02}
		_, err := r.generate(func(context.Context, scripted.Request) scripted.Reply {
			time.Sleep(30 * time.Millisecond) // The model is slow.
			return edits
		})
		require.Equal(t, run.ClassTimeLimit, classOf(err), "%v", err)

		garbled := chunks(`{"delta":{},"finish_reason":"MALFORMED_FUNCTION_CALL"}`)
		r.limits = run.Limits{}
		ends("", 3, garbled, edits, done)
		ends(run.ClassRefusal, 1, chunks(`{"delta":{"content":"No."},"finish_reason":"content_filter"}`))
		ends(run.ClassBadRequest, 1, scripted.Reply{Body: `{"choices":[{"message":{"content":"Not streamed."},"finish_reason":"stop"}]}`})

		const unnumbered = `{"delta":{"tool_calls":[{"index":0,"id":%q,"extra_content":"signed","function":{"name":"get_lint_errors","arguments":"{}"}}]}}`
		r.model.Provider = "gemini"
		g = ends("", 2, chunks(fmt.Sprintf(unnumbered, "a"), fmt.Sprintf(unnumbered, "b"), `{"delta":{},"finish_reason":"stop"}`), done)
		require.Equal(t, "system user assistant tool tool assistant", roles(g.Transcript))

		// An outage after an edit is no score, and sends nothing to another API.
		r.api, r.model = run.APIOpenAIResponses, run.Model{ID: "gpt-5"}
		_, err = r.answer(edits, down)
		require.True(t, classOf(err).Transient(), "%v", err)
		require.Len(t, r.request, 2)
		ends(run.ClassBadRequest, 1, scripted.Reply{Status: http.StatusBadRequest, Text: "Invalid schema for function"})

		ends("", 2, scripted.Reply{Status: http.StatusBadRequest, Text: "Your organization must be verified to generate reasoning summaries."}, done)
		require.Equal(t, []string{"auto", ""}, []string{r.sent(0, "reasoning.summary"), r.sent(1, "reasoning.summary")})
	})
}

func TestTheLoopEndsAtToolsThatTheModelSpoiled(t *testing.T) {
	eachLoop(t, func(t *testing.T, r *rig) {
		spoils := edits
		if !strings.HasSuffix(t.Name(), "toy") {
			r.c.Artifact, r.c.Initial = flowArtifact, startingFlow
			spoils.ToolCalls = []run.ToolCall{{Name: "set_flow_json", Arguments: `{"schema": "{\"type\": \"object\", \"properties\": {\"n\": {\"type\": \"list\"}}}"}`}}
		}
		r.api = run.APIOpenAIResponses
		g, err := r.answer(spoils, scripted.Reply{Status: http.StatusBadRequest, Text: "Invalid schema for function"})
		require.NoError(t, err)
		require.Equal(t, run.StopToolsRefused, g.Trace.StopReason)
		require.NotEmpty(t, g.Trace.FilesChanged)
	})
}

func TestALoopThatGoesWrongFailsOnlyByItsOwnCrash(t *testing.T) {
	t.Parallel()
	const loop = `export async function runChatLoop({clients, messages}) {
		const ask = async () => { for await (const _ of await clients.openai.chat.completions.create({messages, stream: true})); }
		switch (messages[0].content) {
			case 'throws': throw new Error('a slip')
			case 'parses': JSON.parse('{'); return
			case 'forgets': (async () => { throw new Error('nobody waits') })(); return new Promise(() => {})
			case 'client': await ask(); await clients.openai.chat.completions.create(); return
			case 'deaf': return ask()
			case 'nudges': await ask(); messages.push({role: 'user', content: 'Are you sure?'}); return ask()
			case 'stubborn': for (;;) try { await ask() } catch (error) { if (String(error).includes('is over')) throw error }
		}
	}`
	r := loopRig(t, toyWithLoop(t, loop, mend))
	ends := func(behaviour string, reply scripted.Reply, want run.Outcome, words string) {
		r.c.UserPrompt = behaviour
		_, err := r.answer(reply)
		require.ErrorContains(t, err, words)
		require.Equal(t, want, classOf(err).Outcome(), words)
	}
	ends("throws", done, run.OutcomeFail, "a slip")
	ends("parses", done, run.OutcomeFail, "SyntaxError")
	ends("forgets", done, run.OutcomeFail, "nobody waits")
	ends("client", done, run.OutcomeError, "chat failed")
	ends("idle", done, run.OutcomeError, "without calling the model")
	ends("deaf", edits, run.OutcomeError, "without running the reply's tool calls")
	ends("deaf", scripted.Reply{ToolCalls: []run.ToolCall{{Name: "edit_code", Arguments: `{"code`}}}, run.OutcomeFail, "cannot read")
	ends("stubborn", scripted.Reply{Status: http.StatusBadRequest, Text: "no such field"}, run.OutcomeError, "no such field")
	require.Len(t, r.request, maxRefusedRequests)

	r.c.UserPrompt = "nudges"
	g, err := r.answer(done)
	require.NoError(t, err)
	require.Equal(t, "system user assistant user assistant", roles(g.Transcript), "a loop may speak for the user")
}

func TestTheLoopHasNoKeyAndIsOffTheClock(t *testing.T) {
	t.Parallel()
	const pause = 300 * time.Millisecond
	checkout := toyWithLoop(t, toyLoop, fmt.Sprintf("Bun.sleepSync(%d); return JSON.stringify(process.env)", pause.Milliseconds()))
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		r := loopRig(t, checkout)
		r.box = box
		var asked []time.Time
		g, err := r.generate(func(context.Context, scripted.Request) scripted.Reply {
			if asked = append(asked, time.Now()); len(asked) == 1 {
				return edits
			}
			return done
		})
		require.NoError(t, err)
		require.Contains(t, g.Transcript[3].Text, "HOME")
		require.NotContains(t, g.Transcript[3].Text, providerKey)
		require.Positive(t, *g.Effort.LatencyMS)
		require.Less(t, *g.Effort.LatencyMS, float64(asked[1].Sub(asked[0]).Milliseconds()))
	})
}

func TestWindmillsDefaultsApply(t *testing.T) {
	t.Parallel()
	r := loopRig(t, testenv.WindmillCheckout(t))
	for _, c := range []struct {
		api         run.API
		model       run.Model
		paths, want string
	}{
		{run.APIAnthropic, run.Model{ID: "claude-sonnet-4-6"}, "[max_tokens,output_config.effort,thinking.type]", `[64000,"high","adaptive"]`},
		{run.APIAnthropic, run.Model{ID: "claude-sonnet-4-6", ReasoningEffort: "low"}, "[output_config.effort,thinking.type]", `["low","adaptive"]`},
		{run.APIAnthropic, run.Model{ID: "claude-sonnet-4-6", ExtraBody: map[string]any{"thinking": nil}}, "[max_tokens,thinking]", `[64000]`},
		{run.APIOpenAIResponses, run.Model{ID: "gpt-5.5"}, "[max_output_tokens,reasoning.effort,include]", `[128000,"high"]`},
		{run.APIOpenAIChat, run.Model{Provider: "openai", ID: "gpt-5.5"}, "[max_tokens,reasoning_effort]", `[128000,"high"]`},
	} {
		r.api, r.model = c.api, c.model
		_, err := r.answer(done)
		require.NoError(t, err)
		require.Equal(t, c.want, r.sent(0, c.paths))
		require.NotContains(t, r.sent(0, "tools"), "web_search")
	}
}
