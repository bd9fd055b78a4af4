package scripted_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

func turnClient() *http.Client {
	return &http.Client{Transport: scripted.Transport(scripted.Handler(always(turn)))}
}

func TestGoOpenAIReadsTheChatStream(t *testing.T) {
	config := openai.DefaultConfig("")
	config.BaseURL, config.HTTPClient = "http://scripted.invalid/v1", turnClient()
	for _, withUsage := range []bool{true, false} {
		stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(t.Context(), openai.ChatCompletionRequest{
			Model: "m", StreamOptions: &openai.StreamOptions{IncludeUsage: withUsage},
		})
		require.NoError(t, err)
		var got scripted.Reply
		total := 0
		for chunk, err := stream.Recv(); !errors.Is(err, io.EOF); chunk, err = stream.Recv() {
			require.NoError(t, err)
			if chunk.Usage != nil {
				total += chunk.Usage.TotalTokens
				continue
			}
			delta := chunk.Choices[0].Delta
			got.Text += delta.Content
			for _, call := range delta.ToolCalls {
				if call.ID != "" {
					got.ToolCalls = append(got.ToolCalls, run.ToolCall{ID: call.ID, Name: call.Function.Name})
				}
				got.ToolCalls[*call.Index].Arguments += call.Function.Arguments
			}
		}
		require.NoError(t, stream.Close())
		require.Equal(t, scripted.Reply{Text: turn.Text, ToolCalls: turn.ToolCalls}, got)
		require.Equal(t, map[bool]int{true: 110}[withUsage], total)
	}
}

func TestTheResponsesStreamAddsUpToTheWholeResponse(t *testing.T) {
	_, whole := post(t, always(turn), "/v1/responses", `{"input":"hello"}`)
	_, stream := post(t, always(turn), "/v1/responses", `{"input":"hello","stream":true}`)
	var names, items []string
	var last gjson.Result
	deltas := map[int64]string{}
	for i, event := range strings.Split(strings.TrimSpace(stream), "\n\n") {
		name, data, _ := strings.Cut(strings.TrimPrefix(event, "event: "), "\ndata: ")
		last = gjson.Parse(data)
		require.Equal(t, name, last.Get("type").Str)
		require.EqualValues(t, i, last.Get("sequence_number").Int())
		if strings.HasSuffix(name, ".delta") {
			deltas[last.Get("output_index").Int()] += last.Get("delta").Str
			continue
		}
		names = append(names, strings.TrimPrefix(name, "response."))
		if name == "response.output_item.done" {
			items = append(items, last.Get("item").Raw)
		}
	}
	const call = "output_item.added function_call_arguments.done output_item.done "
	require.Equal(t, "created output_item.added content_part.added output_text.done content_part.done output_item.done "+call+call+"completed", strings.Join(names, " "))
	require.Equal(t, map[int64]string{0: turn.Text, 1: turn.ToolCalls[0].Arguments, 2: turn.ToolCalls[1].Arguments}, deltas)
	require.JSONEq(t, gjson.Get(whole, "output").Raw, "["+strings.Join(items, ",")+"]")
	require.JSONEq(t, whole, last.Get("response").Raw)
}
