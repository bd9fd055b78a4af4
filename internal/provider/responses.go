package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"aievals/internal/run"
)

func encodeResponses(_ Endpoint, model run.Model, request Request, _ http.Header) any {
	var input []any
	for _, message := range request.Messages {
		input = appendItems(input, message)
	}
	built := openai.CreateResponseRequest{
		Model: model.ID, Instructions: request.System, Input: input, MaxOutputTokens: model.MaxOutputTokens, Store: new(false),
	}
	// With nothing stored, reasoning can go back only in this form. Models from before reasoning refuse the request for it.
	if !strings.HasPrefix(strings.TrimPrefix(model.ID, "ft:"), "gpt-4") {
		built.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	if model.Temperature != nil {
		built.Temperature = new(float32(*model.Temperature))
	}
	if model.ReasoningEffort != "" {
		built.Reasoning = &openai.ResponseReasoning{Effort: model.ReasoningEffort}
	}
	for _, tool := range request.Tools {
		function := tool.function()
		spec := openai.NewResponseFunctionTool(function)
		// On this API alone a tool is strict unless it says otherwise.
		spec.Parameters["strict"] = function.Strict
		built.Tools = append(built.Tools, spec)
	}
	return built
}

// appendItems adds a message to the input. Raw is a list of output items.
func appendItems(input []any, message Message) []any {
	if len(message.Raw) > 0 {
		for _, item := range gjson.ParseBytes(message.Raw).Array() {
			input = append(input, replayItem(item))
		}
		return input
	}
	if message.Role == run.RoleTool {
		return append(input, openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: message.ToolCallID, Output: orPlaceholder(message.Text)})
	}
	if message.Text != "" || len(message.ToolCalls) == 0 {
		input = append(input, openai.ResponseInputMessage{Type: "message", Role: string(message.Role), Content: orPlaceholder(message.Text)})
	}
	for _, call := range message.ToolCalls {
		input = append(input, map[string]string{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": replayable(call.Arguments)})
	}
	return input
}

func replayItem(item gjson.Result) json.RawMessage {
	if arguments := item.Get("arguments").String(); item.Get("type").Str == "function_call" && replayable(arguments) != arguments {
		if repaired, err := sjson.Set(item.Raw, "arguments", replayable(arguments)); err == nil {
			return json.RawMessage(repaired)
		}
	}
	return json.RawMessage(item.Raw)
}

func readResponses(body gjson.Result) (Reply, *run.Fault) {
	reply := Reply{StopReason: StopEnd}
	switch status := body.Get("status").Str; status {
	case "", "completed":
	case "incomplete":
		switch reply.StopReason = cmp.Or(body.Get("incomplete_details.reason").Str, status); reply.StopReason {
		case "max_output_tokens":
			reply.StopReason = StopLength
		case "content_filter":
			reply.StopReason = StopRefusal
		}
	default:
		return Reply{}, run.Faultf(run.ClassProvider, "the response's status is %q", status)
	}
	output := body.Get("output")
	if !output.IsArray() {
		return Reply{}, lacks("output", body)
	}

	message := &reply.Message
	var commentary string
	for _, item := range output.Array() {
		content := item.Get("content")
		switch item.Get("type").Str {
		case "message":
			refusal := readParts(content, "refusal")
			if refusal != "" {
				reply.StopReason = StopRefusal
			}
			text := content.Str + readParts(content, "output_text") + refusal
			if item.Get("phase").Str == "commentary" {
				commentary += text
			} else {
				message.Text += text
			}
		case "reasoning":
			message.Reasoning += cmp.Or(readParts(content, "reasoning_text"), readParts(item.Get("summary"), "summary_text"))
		case "function_call":
			message.ToolCalls = append(message.ToolCalls, run.ToolCall{
				ID: item.Get("call_id").Str, Name: item.Get("name").Str, Arguments: readArguments(item.Get("arguments")),
			})
		case "custom_tool_call":
			message.ToolCalls = append(message.ToolCalls, run.ToolCall{
				ID: item.Get("call_id").Str, Name: item.Get("name").Str, Arguments: item.Get("input").Str,
			})
		}
	}
	// Remarks on the way to an answer are no part of it: an exact match would fail on them.
	if message.Text == "" {
		message.Text = commentary
	} else {
		message.Reasoning += commentary
	}
	// Reasoning that leads to nothing is refused when it comes back.
	if message.Text != "" || len(message.ToolCalls) > 0 {
		message.Raw = json.RawMessage(output.Raw)
	}
	return reply, nil
}
