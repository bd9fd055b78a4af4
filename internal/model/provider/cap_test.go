package provider_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// capped refuses a cap over most, in the given words, and lists the caps that it was asked for.
func capped(t *testing.T, most int64, words string) (provider.Endpoint, *[]int64) {
	var asked []int64
	endpoint := serve(t, anthropic, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if asked = append(asked, gjson.GetBytes(body, "max_tokens").Int()); asked[len(asked)-1] > most {
			provider.WriteError(w, http.StatusBadRequest, "invalid_request_error", words)
			return
		}
		_, _ = io.WriteString(w, anyReply)
	})
	return endpoint, &asked
}

func TestACapThatDoesNotFitIsNoScore(t *testing.T) {
	const window = "This model's maximum context length is 32768 tokens. However, you requested "
	for words, fits := range map[string]int64{
		window + "about 130768 tokens (2000 of text input, 768 of tool input, 128000 in the output).":                                          30000,
		window + "130768 tokens (2768 in the messages, 128000 in the completion). Please reduce the length of the messages or completion.":     30000,
		window + "130,768 tokens (2,768 in your prompt; 128,000 for the completion).":                                                          30000,
		window + "128000 output tokens and your prompt contains at least 1 input tokens, for a total of at least 128001 tokens.":               32000,
		"'max_tokens' is too large: 128000. This model's maximum context length is 32768 tokens and your request has 2768 input tokens":        30000,
		"You passed 2768 input tokens and requested 128000 output tokens. However, the model's context length is only 32768 tokens":            30000,
		"input length and `max_tokens` exceed context limit: 170000 + 128000 > 200000, decrease input length or `max_tokens` and try again":    30000,
		"Input validation error: `inputs` tokens + `max_new_tokens` must be <= 32768. Given: 2768 `inputs` tokens and 128000 `max_new_tokens`": 30000,
		"Requested token count exceeds the model's maximum context length of 32768 tokens. You requested a total of 130768 tokens: " +
			"2768 tokens from the input messages and 128000 tokens for the completion.": 30000,
		"max_tokens: 128000 > 8192, which is the maximum allowed number of output tokens for claude-3-5-haiku": 8192,
		"max_tokens is too large: 128000. This model supports at most 16384 completion tokens":                 16384,
		"Invalid max_tokens value, the valid range of max_tokens is [1, 8192]":                                 8192,
		"`max_tokens` must be less than or equal to `8192`":                                                    8192,
		"max_tokens is too high": 16000,
	} {
		endpoint, asked := capped(t, fits, words)
		_, err := provider.Complete(t.Context(), endpoint, run.Model{ID: words, MaxOutputTokens: 128000}, hello)
		requireFault(t, err, run.ClassBadRequest, "lower max_output_tokens")
		require.Len(t, *asked, 1, "the user's cap is never changed")

		_, err = provider.Complete(t.Context(), endpoint, run.Model{ID: words}, hello)
		require.NoError(t, err, words)
		require.Equal(t, fits, (*asked)[len(*asked)-1], words)
	}
}

func TestAPromptThatDoesNotFitIsAFailure(t *testing.T) {
	const window = "This model's maximum context length is 32768 tokens. However, "
	for _, words := range []string{
		window + "you requested about 41000 tokens (40000 of text input, 1000 in the output).",
		window + "you requested 33000 tokens (32000 in the messages, 900 in the functions, 100 in the completion).",
		window + "your messages resulted in 40000 tokens. Please reduce the length of the messages.",
		window + "your request has 40000 input tokens.",
		"input length and `max_tokens` exceed context limit: 200001 + 1000 > 200000",
		"prompt is too long: 210000 tokens > 200000 maximum",
	} {
		endpoint, asked := capped(t, 0, words)
		_, err := provider.Complete(t.Context(), endpoint, plainModel, hello)
		requireFault(t, err, run.ClassContextLimit, words)
		require.Len(t, *asked, 1)
	}
}

func TestAPromptThatFitsBesideNoCapIsAFailure(t *testing.T) {
	endpoint, _ := capped(t, 0, "context_length_exceeded: Please reduce the length of the messages or completion.")
	_, err := provider.Complete(t.Context(), endpoint, plainModel, hello)
	requireFault(t, err, run.ClassContextLimit, "reduce the length")
}

func TestTheDefaultCapIsTheModelsMaximum(t *testing.T) {
	require.EqualValues(t, 64000, sent(t, anthropic, run.Model{ID: "claude-haiku-4-5"}, hello).body.Get("max_tokens").Int())

	endpoint, asked := capped(t, 8192, "max_tokens: 128000 > 8192, which is the maximum allowed")
	for range 2 {
		_, err := provider.Complete(t.Context(), endpoint, run.Model{ID: t.Name()}, hello)
		require.NoError(t, err)
	}
	require.Equal(t, []int64{128000, 8192, 8192}, *asked)
}

func TestAPromptThatOllamaShortenedIsNoScore(t *testing.T) {
	request := provider.Request{Messages: []provider.Message{user(strings.Repeat("word ", 5000))}}
	for read, shortened := range map[int]bool{1500: true, 4098: true, 4095: true, 4096: true, 5012: false} {
		endpoint := answering(t, chat, 200, fmt.Sprintf(`{"choices":[{"message":{"content":"a"}}],"usage":{"prompt_tokens":%d,"completion_tokens":1}}`, read))
		reply, err := provider.Complete(t.Context(), endpoint, run.Model{Provider: "ollama"}, request)
		require.NotNil(t, reply.Usage)
		if shortened {
			requireFault(t, err, run.ClassBadRequest, "OLLAMA_CONTEXT_LENGTH")
		} else {
			require.NoError(t, err)
		}
	}
}
