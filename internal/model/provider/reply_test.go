package provider_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

func replyTo(t *testing.T, api run.API, body string) (provider.Reply, error) {
	return provider.Complete(t.Context(), answering(t, api, 200, body), plainModel, hello)
}

func TestReplies(t *testing.T) {
	call := []run.ToolCall{{ID: "a", Name: "f", Arguments: `{"x":1}`}}
	for name, c := range map[string]struct {
		api                   run.API
		body                  string
		text, reasoning, stop string
		calls                 []run.ToolCall
		class                 run.Class
	}{
		"content in parts, after keep-alive lines": {api: chat, text: "ab", stop: "stop", reasoning: "hm",
			body: "\n\n" + `{"created":1.5,"error":null,"choices":[{"finish_reason":"stop","message":{"reasoning":"hm","content":[{"type":"text","text":"a"},{"type":"thinking"},{"type":"text","text":"b"}]}}]}`},
		"object arguments beside stop": {api: chat, calls: call, stop: "tool_calls",
			body: `{"choices":[{"finish_reason":"stop","message":{"content":null,"tool_calls":[{"id":"a","function":{"name":"f","arguments":{"x":1}}}]}}]}`},
		"reasoning used the cap": {api: chat, reasoning: "hm", stop: "length",
			body: `{"choices":[{"finish_reason":"length","message":{"content":"","reasoning_content":"hm"}}]}`},
		"no message at the cap": {api: chat, stop: "length", body: `{"choices":[{"finish_reason":"length"}]}`},
		"broken encoding":       {api: chat, text: "a\uFFFD", stop: "stop", body: `{"choices":[{"message":{"content":"a` + "\xff" + `"}}]}`},
		"chat refusal": {api: chat, text: "No.", stop: "refusal", class: run.ClassRefusal,
			body: `{"choices":[{"finish_reason":"stop","message":{"content":null,"refusal":"No."}}]}`},
		"chat filter":              {api: chat, stop: "refusal", class: run.ClassRefusal, body: `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`},
		"another word for the end": {api: chat, text: "a", stop: "stop", body: `{"choices":[{"finish_reason":"eos_token","message":{"content":"a"}}]}`},
		"another word for the cap": {api: chat, text: "a", stop: "length", body: `{"choices":[{"finish_reason":"MAX_TOKENS","message":{"content":"a"}}]}`},
		"an unreadable call": {api: chat, stop: "tool_calls", class: run.ClassNoArtifact,
			body: `{"choices":[{"finish_reason":"function_call_filter: MALFORMED_FUNCTION_CALL"}]}`},
		"broken off":     {api: chat, class: run.ClassLostCall, body: `{"choices":[{"finish_reason":"error","message":{"content":"half"}}]}`},
		"no choices":     {api: chat, class: run.ClassLostCall, body: `{"choices":[]}`},
		"a web page":     {api: chat, class: run.ClassLostCall, body: `<html>Sign in</html>`},
		"half an answer": {api: chat, class: run.ClassLostCall, body: `{"choices":[{"message":{"content":"half"}}`},
		"blank lines":    {api: chat, class: run.ClassLostCall, body: "\n\n"},

		"items": {api: responses, text: "Looking.", reasoning: "hm", calls: call, stop: "tool_calls",
			body: `{"status":"completed","error":null,"output":[{"type":"reasoning","summary":[{"type":"summary_text","text":"hm"}]},
				{"type":"message","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]},
				{"type":"function_call","id":"fc_1","call_id":"a","name":"f","arguments":"{\"x\":1}"}]}`},
		"commentary before the answer": {api: responses, text: "4", reasoning: "Adding.", stop: "stop",
			body: `{"output":[{"type":"message","phase":"commentary","content":[{"type":"output_text","text":"Adding."}]},
				{"type":"message","phase":"final_answer","content":[{"type":"output_text","text":"4"}]}]}`},
		"incomplete": {api: responses, stop: "length", body: `{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[]}`},
		"responses filter": {api: responses, stop: "refusal", class: run.ClassRefusal,
			body: `{"status":"incomplete","incomplete_details":{"reason":"content_filter"},"output":[]}`},
		"responses refusal": {api: responses, text: "No.", stop: "refusal", class: run.ClassRefusal,
			body: `{"output":[{"type":"message","content":[{"type":"refusal","refusal":"No."}]}]}`},
		"unfinished": {api: responses, class: run.ClassLostCall, body: `{"status":"in_progress","output":[]}`},
		"no output":  {api: responses, class: run.ClassLostCall, body: `{}`},

		"blocks": {api: anthropic, text: "Looking.", reasoning: "hm", calls: call, stop: "tool_calls",
			body: `{"stop_reason":"tool_use","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Looking."},{"type":"tool_use","id":"a","name":"f","input":{"x":1}}]}`},
		"max tokens":        {api: anthropic, text: "a", stop: "length", body: `{"stop_reason":"max_tokens","content":[{"type":"text","text":"a"}]}`},
		"anthropic refusal": {api: anthropic, stop: "refusal", class: run.ClassRefusal, body: `{"stop_reason":"refusal","content":[]}`},
		"window filled":     {api: anthropic, stop: "length", class: run.ClassContextLimit, body: `{"stop_reason":"model_context_window_exceeded","content":[]}`},
		"no content":        {api: anthropic, class: run.ClassLostCall, body: `{}`},
	} {
		t.Run(name, func(t *testing.T) {
			reply, err := replyTo(t, c.api, c.body)
			if c.class == "" {
				require.NoError(t, err)
				require.Equal(t, run.RoleAssistant, reply.Message.Role)
			} else {
				requireFault(t, err, c.class, "")
			}
			got := reply.Message
			require.Equal(t, []any{c.text, c.reasoning, c.calls, c.stop}, []any{got.Text, got.Reasoning, got.ToolCalls, reply.StopReason})
			require.Nil(t, reply.Usage)
		})
	}
}

// replayed returns the conversation that a reply becomes when it is sent back.
func replayed(t *testing.T, api run.API, body string) (provider.Message, string) {
	reply, err := replyTo(t, api, body)
	require.NoError(t, err)
	got := sent(t, api, plainModel, provider.Request{Messages: []provider.Message{reply.Message}}).body
	return reply.Message, got.Get("messages").Raw + got.Get("input").Raw
}

func TestHiddenStateIsReplayed(t *testing.T) {
	const (
		message = `{"role":"assistant","content":null,"reasoning_content":"","reasoning_details":[{"data":"x"}],
			"tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{}"},"extra_content":{"google":{"thought_signature":"sig"}}}]}`
		items = `[{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"sig"},
			{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"a"}]}]`
		blocks = `[{"type":"thinking","thinking":"hm","signature":"sig"},{"type":"new_kind","x":1},{"type":"tool_use","id":"a","name":"f","input":{}}]`
	)
	cases := map[run.API][2]string{
		chat:      {`{"choices":[{"message":` + message + `}]}`, `[` + message + `]`},
		responses: {`{"output":` + items + `}`, items},
		anthropic: {`{"content":` + blocks + `}`, `[{"role":"assistant","content":` + blocks + `}]`},
	}
	eachAPI(t, func(t *testing.T, api run.API) {
		_, got := replayed(t, api, cases[api][0])
		require.JSONEq(t, cases[api][1], got)
	})
}

func TestAnEmptyReplyCanBeReplayed(t *testing.T) {
	const usage = `"usage":{"prompt_tokens":5,"completion_tokens":1,"input_tokens":5,"output_tokens":1}}`
	cases := map[run.API][2]string{
		chat:      {`{"choices":[{"finish_reason":"stop","message":{"content":null}}],` + usage, `[{"role":"assistant","content":"(empty)"}]`},
		responses: {`{"status":"completed","output":[{"type":"reasoning"}],` + usage, `[{"type":"message","role":"assistant","content":"(empty)"}]`},
		anthropic: {`{"stop_reason":"end_turn","content":[{"type":"text","text":""}],` + usage, `[{"role":"assistant","content":[{"type":"text","text":"(empty)"}]}]`},
	}
	eachAPI(t, func(t *testing.T, api run.API) {
		message, got := replayed(t, api, cases[api][0])
		require.Empty(t, message.Text)
		require.JSONEq(t, cases[api][1], got)
	})
}

func TestAToolCallWithoutIDOrArgumentsGetsBoth(t *testing.T) {
	message, got := replayed(t, chat, `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"","function":{"name":"f","arguments":""}}]}}]}`)
	call := message.ToolCalls[0]
	require.NotEmpty(t, call.ID)
	require.Equal(t, "{}", call.Arguments)
	require.JSONEq(t, `[{"role":"assistant","tool_calls":[{"id":"`+call.ID+`","function":{"name":"f","arguments":"{}"}}]}]`, got)
}

func TestUsageIsKeptBesideAFault(t *testing.T) {
	const usage = `"usage":{"prompt_tokens":5,"completion_tokens":2}`
	for _, body := range []string{`{"choices":[{"message":{"refusal":"No."}}],` + usage + `}`, `{"error":{"code":502,"message":"gone"},` + usage + `}`} {
		reply, err := replyTo(t, chat, body)
		require.Error(t, err)
		require.Equal(t, &run.Usage{Input: 5, Output: 2}, reply.Usage)
	}
}

func TestReadUsage(t *testing.T) {
	for name, c := range map[string]struct {
		api  run.API
		raw  string
		want *run.Usage
	}{
		"OpenAI chat": {chat, `{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120,"prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30},
			"completion_tokens_details":{"reasoning_tokens":15}}`, &run.Usage{Input: 10, CacheRead: 60, CacheWrite: 30, Output: 20}},
		"DeepSeek repeats its hits": {chat, `{"prompt_tokens":100,"completion_tokens":2,"prompt_cache_hit_tokens":64,"prompt_cache_miss_tokens":36,
			"prompt_tokens_details":{"cached_tokens":64}}`, &run.Usage{Input: 36, CacheRead: 64, Output: 2}},
		"hits alone":                 {chat, `{"prompt_tokens":100,"completion_tokens":2,"prompt_cache_hit_tokens":64}`, &run.Usage{Input: 36, CacheRead: 64, Output: 2}},
		"Gemini hides reasoning":     {chat, `{"prompt_tokens":10,"completion_tokens":5,"total_tokens":115}`, &run.Usage{Input: 10, Output: 105}},
		"Gemini with only reasoning": {chat, `{"prompt_tokens":10,"total_tokens":115}`, &run.Usage{Input: 10, Output: 105}},
		"null details":               {chat, `{"prompt_tokens":10,"completion_tokens":0,"prompt_tokens_details":null}`, &run.Usage{Input: 10}},
		"responses": {responses, `{"input_tokens":100,"output_tokens":20,"input_tokens_details":{"cached_tokens":60,"cache_write_tokens":30}}`,
			&run.Usage{Input: 10, CacheRead: 60, CacheWrite: 30, Output: 20}},
		"Anthropic adds its cache": {anthropic, `{"input_tokens":100,"output_tokens":20,"cache_read_input_tokens":60,"cache_creation_input_tokens":30}`,
			&run.Usage{Input: 100, CacheRead: 60, CacheWrite: 30, Output: 20}},
		"absent":               {chat, ``, nil},
		"null":                 {anthropic, `null`, nil},
		"zeros":                {chat, `{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0}`, nil},
		"no output count":      {chat, `{"prompt_tokens":10}`, nil},
		"no input count":       {responses, `{"output_tokens":10}`, nil},
		"negative":             {anthropic, `{"input_tokens":10,"output_tokens":-1}`, nil},
		"absurd":               {anthropic, `{"input_tokens":1e30,"output_tokens":1}`, nil},
		"not a number":         {chat, `{"prompt_tokens":"many","completion_tokens":1}`, nil},
		"more cache than sent": {chat, `{"prompt_tokens":10,"completion_tokens":1,"prompt_tokens_details":{"cached_tokens":11}}`, nil},
	} {
		require.Equal(t, c.want, provider.ReadUsage(c.api, json.RawMessage(c.raw)), name)
	}
}

func TestLaterUsageInAStreamReplacesEarlier(t *testing.T) {
	require.Equal(t, &run.Usage{Input: 10, CacheRead: 5, Output: 20}, provider.ReadUsage(anthropic,
		[]byte(`{"input_tokens":10,"cache_read_input_tokens":5,"output_tokens":1}`), []byte(`{"input_tokens":null,"output_tokens":20}`)))
}

func TestAnEmptyReplyOfNoTokensIsLost(t *testing.T) {
	ask := func(tokens string, messages ...provider.Message) error {
		body := `{"choices": [{"message": {"content": ""}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 9, "completion_tokens": ` + tokens + `}}`
		_, err := provider.Complete(t.Context(), answering(t, run.APIOpenAIChat, http.StatusOK, body), run.Model{}, provider.Request{Messages: messages})
		return err
	}
	requireFault(t, ask("0", user("Hi")), run.ClassLostCall, "wrote no token")
	require.NoError(t, ask("1", user("Hi")))
	require.NoError(t, ask("0", user("Hi"), toolResult("a", "saved")))
}

func TestToolsThatLlamaCppDropsAreNoScore(t *testing.T) {
	ask := func(supported string, tools ...provider.Tool) error {
		endpoint := serve(t, run.APIOpenAIChat, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Server", "llama.cpp")
			body := anyReply
			if r.URL.Path == "/props" {
				body = `{"chat_template_caps": {"supports_tools": ` + supported + `}}`
			}
			_, _ = w.Write([]byte(body))
		})
		_, err := provider.Complete(t.Context(), endpoint, run.Model{}, provider.Request{Messages: []provider.Message{user("Hi")}, Tools: tools})
		return err
	}
	requireFault(t, ask("false", provider.Tool{Name: "save"}), run.ClassUnsupported, "--chat-template-file")
	require.NoError(t, ask("true", provider.Tool{Name: "save"}))
	require.NoError(t, ask("false"))
}
