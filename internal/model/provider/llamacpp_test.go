package provider_test

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/provider"
	"aievals/internal/run"
	"aievals/internal/testenv"
)

// recorded returns a reply of llama.cpp b9222, serving SmolLM2-360M-Instruct.
func recorded(t testing.TB, name string) string {
	body, err := os.ReadFile(filepath.Join("testdata", "llama.cpp", name+".json"))
	require.NoError(t, err)
	return string(body)
}

func TestRecordedReplies(t *testing.T) {
	eachAPI(t, func(t *testing.T, api run.API) {
		complete := func(name string, maxTokens int) provider.Reply {
			endpoint := answering(t, api, 200, recorded(t, string(api)+"-"+name))
			reply, err := provider.Complete(t.Context(), endpoint, run.Model{ID: "m", MaxOutputTokens: maxTokens}, hello)
			require.NoError(t, err)
			return reply
		}
		text := complete("text", 30)
		require.Equal(t, []any{"The capital of France is Paris.", provider.StopEnd, int64(37)}, []any{text.Message.Text, text.StopReason, text.Usage.Prompt()})

		cut := complete("length", 4)
		require.Equal(t, []any{provider.StopLength, &run.Usage{Input: 11, CacheRead: 24, Output: 4}}, []any{cut.StopReason, cut.Usage})

		tool := complete("tool", 60)
		require.Equal(t, provider.StopToolCalls, tool.StopReason)
		require.Len(t, tool.Message.ToolCalls, 1)
		require.JSONEq(t, `{"city":"Oslo"}`, tool.Message.ToolCalls[0].Arguments)

		_, err := provider.Complete(t.Context(), answering(t, api, 400, recorded(t, "context")), plainModel, hello)
		requireFault(t, err, run.ClassContextLimit, "3031 tokens")
	})
}

func TestAReplyThatFillsARaisedCapIsCut(t *testing.T) {
	body := strings.Replace(recorded(t, "openai-responses-length"), `"output_tokens":4`, `"output_tokens":16`, 1)
	for limit, want := range map[int]string{8: provider.StopLength, 16: provider.StopLength, 17: provider.StopEnd} {
		reply, err := provider.Complete(t.Context(), answering(t, responses, 200, body), run.Model{ID: "m", MaxOutputTokens: limit}, hello)
		require.NoError(t, err)
		require.Equal(t, []any{int64(16), want}, []any{reply.Usage.Output, reply.StopReason}, "cap %d", limit)
	}
}

func TestBrokenArgumentsAreReportedAndNotReplayed(t *testing.T) {
	for _, api := range []run.API{chat, responses} {
		message, history := replayed(t, api, recorded(t, string(api)+"-toolcut"))
		require.Equal(t, `{"city`, message.ToolCalls[0].Arguments)
		require.Contains(t, history, `"arguments":"{}"`)
	}
}

func TestOnlyLlamaIsAskedAgainWhenItHangsUpOnAUsedConnection(t *testing.T) {
	for server, lost := range map[string]bool{"llama.cpp": false, "nginx": true} {
		var calls atomic.Int32
		endpoint := serve(t, chat, func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) == 2 {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Server", server)
			_, _ = io.WriteString(w, anyReply)
		})
		// The name keeps a later test that gets this port from being taken for llama.cpp.
		endpoint.BaseURL += "/" + server
		_, err := provider.Complete(t.Context(), endpoint, plainModel, hello)
		require.NoError(t, err)
		_, err = provider.Complete(t.Context(), endpoint, plainModel, hello)
		require.Equal(t, lost, err != nil, "%s: %v", server, err)
	}
}

// TestLiveModel needs a server for all three APIs whose chat template takes tools; docs/contributing.md has the command.
func TestLiveModel(t *testing.T) {
	url := os.Getenv("TEST_LIVE_MODEL_URL")
	if url == "" {
		testenv.Skip(t, "set TEST_LIVE_MODEL_URL to the /v1 address of a llama-server, or of a proxy in front of one")
	}
	for form, unstreamed := range map[string]bool{"streamed": false, "whole": true} {
		t.Run(form, func(t *testing.T) { liveModel(t, url, unstreamed) })
	}
}

func liveModel(t *testing.T, url string, unstreamed bool) {
	eachAPI(t, func(t *testing.T, api run.API) {
		endpoint := provider.Endpoint{API: api, BaseURL: url, Key: os.Getenv("TEST_LIVE_MODEL_KEY"), Unstreamed: unstreamed}
		model := run.Model{ID: cmp.Or(os.Getenv("TEST_LIVE_MODEL_NAME"), "live"), Temperature: new(0.0), MaxOutputTokens: 64}
		complete := func(model run.Model, request provider.Request) provider.Reply {
			t.Helper()
			ctx, pulse := provider.WithPulse(t.Context())
			reply, err := provider.Complete(ctx, endpoint, model, request)
			require.NoError(t, err)
			require.NotNil(t, reply.Usage)
			firstToken, _ := pulse.Output()
			require.Equal(t, unstreamed, firstToken == 0, "the reply comes in the form asked for")
			t.Logf("%s %+v %+v", reply.StopReason, *reply.Usage, reply.Message.Message)
			return reply
		}
		question := provider.Request{System: "Be brief.", Messages: []provider.Message{user("What is the capital of France?")}}
		answer := complete(model, question)
		require.Contains(t, answer.Message.Text, "Paris")
		question.Messages = append(question.Messages, answer.Message, user("And of Italy?"))
		require.Contains(t, complete(model, question).Message.Text, "Rome")

		short := model
		short.MaxOutputTokens = 8
		require.Equal(t, provider.StopLength, complete(short, provider.Request{Messages: []provider.Message{user("Tell a long story.")}}).StopReason)

		_, err := provider.Complete(t.Context(), endpoint, model, provider.Request{Messages: []provider.Message{user(strings.Repeat("word ", 40_000))}})
		requireFault(t, err, run.ClassContextLimit, "context size")

		forced := model
		forced.ExtraBody = map[string]any{"tool_choice": "required"}
		if api == anthropic {
			forced.ExtraBody["tool_choice"] = map[string]any{"type": "any"}
		}
		loop := provider.Request{Messages: []provider.Message{user("Call get_weather for Oslo.")}, Tools: []provider.Tool{weather}}
		whole := complete(forced, loop)
		require.Contains(t, whole.Message.ToolCalls[0].Arguments, "Oslo")
		// A cap just short of the closing tag cuts into the arguments.
		forced.MaxOutputTokens = int(whole.Usage.Output) - 11
		calls := []provider.Reply{whole}
		if cut, err := provider.Complete(t.Context(), endpoint, forced, loop); err == nil {
			calls = append(calls, cut)
		} else {
			requireFault(t, err, run.ClassBadRequest, "Anthropic pass-through adapter")
		}
		for _, call := range calls {
			require.Len(t, call.Message.ToolCalls, 1)
			next := loop
			next.Messages = []provider.Message{loop.Messages[0], call.Message, toolResult(call.Message.ToolCalls[0].ID, "")}
			require.Greater(t, complete(short, next).Usage.Prompt(), call.Usage.Prompt())
		}
	})
}

func TestLlamasTimingsShowItsQueue(t *testing.T) {
	const timings = `"timings":{"prompt_ms":0.0001,"predicted_ms":0.0001}`
	const choice = `{"choices":[{"finish_reason":"stop","message":{"content":"a"},"delta":{"content":"a"}}]`
	for body, queued := range map[string]bool{
		choice + "}": false, choice + "," + timings + "}": true, "data: " + choice + "," + timings + "}\n\ndata: [DONE]\n\n": true,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if strings.HasPrefix(body, "data:") {
				w.Header().Set("Content-Type", "text/event-stream")
			}
			_, _ = io.WriteString(w, body)
		}))
		ctx, pulse := provider.WithPulse(t.Context())
		_, err := provider.Complete(ctx, provider.Endpoint{API: run.APIOpenAIChat, BaseURL: server.URL}, plainModel, hello)
		server.Close()
		require.NoError(t, err)
		require.Equal(t, queued, pulse.Queued() > 0, body)
	}
}
