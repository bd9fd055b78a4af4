package provider_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// FuzzStream takes one event a line. Whatever a server sends, an error has a class and no count of tokens is negative.
func FuzzStream(f *testing.F) {
	for _, seed := range []string{
		`{"choices":[{"delta":{"content":"a","tool_calls":[{"index":0,"id":"c","function":{"name":"f","arguments":"{"}}]},"finish_reason":"stop"}]}
{"usage":{"prompt_tokens":5,"completion_tokens":2,"total_tokens":9,"prompt_tokens_details":{"cached_tokens":7}}}
[DONE]`,
		`{"type":"message_start","message":{"usage":{"input_tokens":3,"cache_read_input_tokens":1,"output_tokens":1}}}
{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"c","name":"f"}}
{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{}"}}
{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":-4}}
{"type":"message_stop"}`,
		`{"type":"response.output_item.done","item":{"type":"message","content":[{"type":"output_text","text":"a"}]}}
{"type":"response.completed","response":{"status":"completed","usage":{"input_tokens":3,"output_tokens":1}}}`,
		`{"type":"error","error":{"type":"overloaded_error","message":"busy"}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, lines []byte) {
		for _, api := range provider.Names() {
			endpoint := provider.Endpoint{API: api, BaseURL: "http://canned.invalid", Transport: canned(events(string(lines)))}
			reply, err := provider.Complete(t.Context(), endpoint, plainModel, hello)
			if err != nil {
				require.ErrorAs(t, err, new(*run.Fault))
			}
			if usage := reply.Usage; usage != nil {
				require.GreaterOrEqual(t, min(usage.Input, usage.CacheRead, usage.CacheWrite, usage.Output), int64(0), api)
			}
		}
	})
}
