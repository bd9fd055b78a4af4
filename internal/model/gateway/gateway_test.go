package gateway_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/gateway"
	"aievals/internal/model/meter"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

const realKey = "sk-real-0123456789"

var (
	paths = map[run.API]string{run.APIOpenAIChat: "/v1/chat/completions", run.APIOpenAIResponses: "/v1/responses", run.APIAnthropic: "/v1/messages"}
	usage = run.Usage{Input: 100, CacheRead: 20, CacheWrite: 3, Output: 40}
)

// bench is a gateway with a cap of two turns and one retry, between a client and a provider.
type bench struct {
	t *testing.T
	*gateway.Gateway
	ctx       context.Context
	callMeter *meter.CallMeter
	url       string
	api       run.API
	sent      atomic.Int32
	mu        sync.Mutex
	heard     []provider.Reply
	calls     []run.Call
}

func newBench(t *testing.T, api run.API, model run.Model, upstream http.Handler) *bench {
	b := &bench{t: t, api: api}
	model.Provider, model.ID = "p", "m1"
	ctx, callMeter := meter.New([]config.Provider{{Name: "p"}}, config.Retries{Count: 1}).Open(t.Context(), meter.Account{
		Model: model, Limits: run.Limits{Turns: 2},
		Record: func(_ context.Context, call run.Call) error {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.calls = append(b.calls, call)
			return nil
		},
	})
	endpoint := provider.Endpoint{API: api, BaseURL: "http://provider.invalid/v1", Key: realKey, MaxTokensField: "max_completion_tokens"}
	endpoint.Transport = scripted.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.sent.Add(1)
		upstream.ServeHTTP(w, r)
	}))
	b.callMeter = callMeter
	b.ctx, b.Gateway = gateway.Open(ctx, gateway.Options{Endpoint: endpoint, Model: model, Meter: callMeter, OnCall: func([]byte) func(provider.Reply) {
		return func(reply provider.Reply) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.heard = append(b.heard, reply)
		}
	}})
	server := httptest.NewServer(b.Gateway)
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

func answering(reply scripted.Reply) http.Handler {
	return scripted.Handler(func(context.Context, scripted.Request) scripted.Reply { return reply })
}

func (b *bench) open(method, path, token, body string) *http.Response {
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.url+path, strings.NewReader(body))
	require.NoError(b.t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Anthropic-Beta": {"feature"}, "Openai-Project": {"other"}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(b.t, err)
	return response
}

func (b *bench) do(method, path, token, body string) (status int, text string, err error) {
	response := b.open(method, path, token, body)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

func (b *bench) call(body string) (status int, text string, err error) {
	return b.do(http.MethodPost, paths[b.api], b.Token(), body)
}

func TestMetersEveryAPIUpToTheTurnCap(t *testing.T) {
	for api := range paths {
		t.Run(string(api), func(t *testing.T) {
			calls := []run.ToolCall{{ID: "a", Name: "one", Arguments: `{"x":1}`}, {ID: "b", Name: "two", Arguments: `{"y":"é"}`}}
			b := newBench(t, api, run.Model{}, answering(scripted.Reply{Text: "Hello there", ToolCalls: calls, Usage: &usage}))
			for _, stream := range []bool{false, true} {
				status, text, err := b.call(fmt.Sprintf(`{"stream": %t}`, stream))
				require.NoError(t, err)
				require.Equal(t, http.StatusOK, status)
				require.Equal(t, stream, strings.HasSuffix(text, "\n\n"))
			}
			require.NoError(t, b.ctx.Err(), "an agent may finish on its last turn")
			status, _, _ := b.call(`{}`)
			require.Equal(t, http.StatusBadRequest, status)
			require.Equal(t, run.ClassTurnLimit, run.FaultOf(context.Cause(b.ctx)).Class)
			require.Equal(t, run.ClassTurnLimit, run.FaultOf(b.Close().Fault).Class)

			require.EqualValues(t, 2, b.sent.Load())
			require.Equal(t, usage.Plus(usage), *b.callMeter.Close().Usage)
			require.Len(t, b.heard, 2)
			for _, reply := range b.heard {
				require.Equal(t, run.Message{Role: run.RoleAssistant, Text: "Hello there", ToolCalls: calls}, reply.Message.Message)
				require.Equal(t, provider.StopToolCalls, reply.StopReason)
			}
		})
	}
}

func TestImposesTheArmsModel(t *testing.T) {
	model := run.Model{Temperature: new(0.0), MaxOutputTokens: 50, ReasoningEffort: "low", ExtraBody: map[string]any{"seed": 7}}
	const common = `"model": "m1", "temperature": 0, "seed": 7, "tools": [{"name": "own"}], "top_p": 0.5`
	for api, test := range map[run.API]struct{ own, want string }{
		run.APIOpenAIChat:      {`"max_tokens": 9`, `"max_completion_tokens": 50, "reasoning_effort": "low"`},
		run.APIOpenAIResponses: {`"reasoning": {"summary": "auto"}`, `"max_output_tokens": 50, "reasoning": {"effort": "low", "summary": "auto"}`},
		run.APIAnthropic:       {`"max_tokens": 9`, `"max_tokens": 50, "output_config": {"effort": "low"}`},
	} {
		var seen scripted.Request
		b := newBench(t, api, model, scripted.Handler(func(_ context.Context, request scripted.Request) scripted.Reply {
			seen = request
			return scripted.Reply{Text: "the key is " + realKey}
		}))
		_, text, _ := b.call(`{"model": "dear", "Model": "dear", "models": ["dear"], "temperature": 1, "top_p": 0.5,
			"tools": [{"type": "web_search_20250305"}, {"name": "own"}], ` + test.own + `}`)
		require.JSONEq(t, "{"+common+", "+test.want+"}", string(seen.Body))
		require.Contains(t, text, "the key is [redacted]")
		require.Contains(t, fmt.Sprint(seen.Header), realKey)
		require.NotContains(t, fmt.Sprint(seen.Header), b.Token())
		require.Equal(t, []string{"feature", ""}, []string{seen.Header.Get("Anthropic-Beta"), seen.Header.Get("Openai-Project")})
	}
}

func TestAdmitsOnlyItsTokenOnItsRoute(t *testing.T) {
	b := newBench(t, run.APIAnthropic, run.Model{}, answering(scripted.Reply{Text: "hi"}))
	other := newBench(t, run.APIAnthropic, run.Model{}, nil)
	for _, test := range []struct {
		method, path, token, body string
		status                    int
	}{
		{"POST", "/v1/messages", "", "{}", 401},
		{"POST", "/v1/messages", other.Token(), "{}", 401},
		{"GET", "/v1/messages", b.Token(), "{}", 404},
		{"POST", "/v1/messages/batches", b.Token(), "{}", 404},
		{"POST", "/v1/chat/completions", b.Token(), "{}", 404},
		{"POST", "/v1/messages", b.Token(), "null", 400},
	} {
		status, _, _ := b.do(test.method, test.path, test.token, test.body)
		require.Equal(t, test.status, status, test)
	}
	require.Zero(t, b.sent.Load())

	for range 3 {
		_, text, _ := b.do("POST", "/v1/messages/count_tokens?beta=true", b.Token(), `{"system": "12345678"}`)
		require.EqualValues(t, 2, gjson.Get(text, "input_tokens").Int())
	}
	record := b.Close()
	require.Equal(t, gateway.Record{Refused: "POST /v1/messages: the request's body is not a JSON object"}, record)
	require.Zero(t, b.callMeter.Close().Iterations)
	status, _, _ := b.call("{}")
	require.Equal(t, http.StatusUnauthorized, status)
}

const (
	opening    = "data: {\"type\":\"message_start\",\"message\":{\"usage\":{\"input_tokens\":5,\"output_tokens\":1}}}\n\n"
	firstWords = "data: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"text\":\"Hi\"}}\n\n"
	overloaded = "data: {\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\",\"message\":\"Overloaded\"}}\n\n"
	closing    = "data: {\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"end_turn\"},\"usage\":{\"output_tokens\":9}}\n\ndata: {\"type\":\"message_stop\"}\n\n"
)

func TestRetriesWhatTheAgentHasNotSeen(t *testing.T) {
	for name, first := range map[string]scripted.Reply{"503": {Status: 503}, "error event": {Body: opening + overloaded}, "cut": {Body: opening}} {
		var tries atomic.Int32
		b := newBench(t, run.APIAnthropic, run.Model{}, scripted.Handler(func(context.Context, scripted.Request) scripted.Reply {
			if tries.Add(1) == 1 {
				return first
			}
			return scripted.Reply{Body: opening + firstWords + closing}
		}))
		_, text, err := b.call(`{"stream": true}`)
		require.NoError(t, err, name)
		require.Equal(t, opening+firstWords+closing, text, name)
		require.Equal(t, gateway.Record{Calls: 1}, b.Close(), name)
		require.Equal(t, &run.Usage{Input: 5, Output: 9}, b.callMeter.Close().Usage, name)
	}
}

func TestFinalFaultEndsTheAttempt(t *testing.T) {
	for name, test := range map[string]struct {
		reply  scripted.Reply
		class  run.Class
		tries  int32
		midway bool
	}{
		"bad key":        {scripted.Reply{Status: 401, Text: realKey}, run.ClassAuth, 1, false},
		"outage":         {scripted.Reply{Status: 500}, run.ClassProvider, 2, false},
		"too long":       {scripted.Reply{Status: 400, Text: "prompt is too long"}, run.ClassContextLimit, 1, false},
		"refusal":        {scripted.Reply{Body: opening + strings.Replace(closing, "end_turn", "refusal", 1)}, run.ClassRefusal, 1, false},
		"cut midway":     {scripted.Reply{Body: opening + firstWords}, run.ClassLostCall, 1, true},
		"cut and closed": {scripted.Reply{Body: opening + firstWords + "data: [DONE]\n\n"}, run.ClassLostCall, 1, true},
		"proxy gave up":  {scripted.Reply{Status: 504}, run.ClassLostCall, 2, false},
		"error midway":   {scripted.Reply{Body: opening + firstWords + overloaded}, run.ClassLostCall, 1, true},
	} {
		b := newBench(t, run.APIAnthropic, run.Model{}, answering(test.reply))
		_, text, err := b.call(`{"stream": true}`)
		require.Equal(t, test.midway, err != nil, name)
		require.NotContains(t, text, realKey, name)
		require.Error(t, b.ctx.Err(), name)
		fault := run.FaultOf(b.Close().Fault)
		require.Equal(t, []any{test.class, test.midway, test.tries}, []any{fault.Class, fault.Midway, b.sent.Load()}, name)
		require.Equal(t, test.class == run.ClassLostCall, b.calls[len(b.calls)-1].Status == run.CallLost, name)
	}
}

func TestStreamsAndBillsWhatTheAgentLeftUnread(t *testing.T) {
	left := make(chan struct{})
	b := newBench(t, run.APIAnthropic, run.Model{}, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, opening+firstWords)
		<-left
		_, _ = io.WriteString(w, closing)
	}))
	response := b.open(http.MethodPost, "/v1/messages", b.Token(), `{"stream": true}`)
	_, err := bufio.NewReader(response.Body).ReadString('H')
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	close(left)
	require.NoError(t, b.Close().Fault)
	require.Equal(t, &run.Usage{Input: 5, Output: 9}, b.callMeter.Close().Usage)
}

func TestACallThatItsAgentGivesUpAfterA429IsNotSentAgain(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	b := newBench(t, run.APIOpenAIChat, run.Model{}, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		giveUp()
		w.Header().Set("Retry-After", "50")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.url+paths[b.api], strings.NewReader("{}"))
	require.NoError(t, err)
	request.Header.Set("X-Api-Key", b.Token())
	_, err = http.DefaultClient.Do(request) //nolint:bodyclose // There is no response.
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, gateway.Record{Calls: 1, Unsent: true}, b.Close())
	require.EqualValues(t, 1, b.sent.Load())
}

func TestAWholeReplyToARequestForAStreamIsNoScore(t *testing.T) {
	whole := `{"content": [{"type": "text", "text": "Hi"}], "stop_reason": "end_turn", "usage": {"input_tokens": 5, "output_tokens": 9}}`
	b := newBench(t, run.APIAnthropic, run.Model{}, answering(scripted.Reply{Body: whole}))
	status, _, _ := b.call(`{"stream": true}`)
	require.Equal(t, http.StatusBadRequest, status)
	fault := run.FaultOf(b.Close().Fault)
	require.ErrorContains(t, fault, "use a server that streams")
	require.Equal(t, run.OutcomeError, fault.Class.Outcome())
	require.Equal(t, &run.Usage{Input: 5, Output: 9}, b.calls[len(b.calls)-1].Usage, "it was billed")
}

func TestAnAgentsCapIsLoweredToFit(t *testing.T) {
	b := newBench(t, run.APIOpenAIChat, run.Model{}, scripted.Handler(func(_ context.Context, request scripted.Request) scripted.Reply {
		if gjson.GetBytes(request.Body, "max_completion_tokens").Int() != 22768 {
			return scripted.Reply{Status: 400, Text: "maximum context length is 32768 tokens. However, you requested about 42000 tokens (10000 of text input, 32000 in the output)"}
		}
		return scripted.Reply{Text: "hi"}
	}))
	status, text, _ := b.call(`{"stream": true, "max_tokens": 32000}`)
	require.Equal(t, http.StatusOK, status, text)
	require.NotContains(t, text, "maximum")
}
