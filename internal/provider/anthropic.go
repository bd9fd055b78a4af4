package provider

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

const (
	// anthropicMaxTokens is the cap for a model that sets none, since this API demands one.
	anthropicMaxTokens = 16384
	// samplingVersion is the last version of the API to take temperature, top_p and top_k. Models that refuse them
	// even there answer 400, which is reported: dropping the parameter would mislabel the run.
	samplingVersion = "2023-06-01"
)

func encodeAnthropic(_ Endpoint, model run.Model, request Request, header http.Header) any {
	header.Set("Anthropic-Version", "2026-10-21")
	if samples(model) {
		header.Set("Anthropic-Version", samplingVersion)
	}
	type turn struct {
		Role    run.Role `json:"role"`
		Content []any    `json:"content"`
	}
	var system, tools []any
	var turns []turn
	if request.System != "" {
		system = append(system, textBlock(request.System))
	}
	for _, message := range request.Messages {
		blocks, last := anthropicBlocks(message), len(turns)-1
		switch {
		case message.Role == run.RoleSystem:
			system = append(system, blocks...)
		case message.Role == run.RoleAssistant:
			turns = append(turns, turn{run.RoleAssistant, blocks})
		case last >= 0 && turns[last].Role == run.RoleUser:
			// The results of one turn's tool calls must share a message.
			turns[last].Content = append(turns[last].Content, blocks...)
		default:
			turns = append(turns, turn{run.RoleUser, blocks})
		}
	}
	for _, tool := range request.Tools {
		tools = append(tools, struct {
			Name        string          `json:"name"`
			Description string          `json:"description,omitempty"`
			Schema      json.RawMessage `json:"input_schema"`
			Strict      bool            `json:"strict,omitempty"`
		}{tool.Name, tool.Description, tool.schema(), tool.Strict != nil && *tool.Strict})
	}
	body := object{"model": model.ID, "messages": turns, "max_tokens": cmp.Or(model.MaxOutputTokens, anthropicMaxTokens)}
	if system != nil {
		body["system"] = system
	}
	// Other providers cache unasked. A write costs extra here, so it pays only in a loop, which resends its history.
	if tools != nil {
		body["tools"], body["cache_control"] = tools, object{"type": "ephemeral"}
	}
	if model.Temperature != nil {
		body["temperature"] = *model.Temperature
	}
	if model.ReasoningEffort != "" {
		body["output_config"] = object{"effort": model.ReasoningEffort}
	}
	return body
}

// samples reports whether a model sets any parameter that needs samplingVersion.
func samples(model run.Model) bool {
	extra := model.ExtraBody
	return model.Temperature != nil || extra["temperature"] != nil || extra["top_p"] != nil || extra["top_k"] != nil
}

func textBlock(text string) object {
	return object{"type": "text", "text": orPlaceholder(text)}
}

// anthropicBlocks returns a message's content. Raw is a list of content blocks.
func anthropicBlocks(message Message) (blocks []any) {
	for _, block := range gjson.ParseBytes(message.Raw).Array() {
		// The API sends empty text blocks, and refuses them.
		if block.Get("type").Str != "text" || block.Get("text").Str != "" {
			blocks = append(blocks, json.RawMessage(block.Raw))
		}
	}
	if len(blocks) > 0 {
		return blocks
	}
	if message.Role == run.RoleTool {
		return []any{object{"type": "tool_result", "tool_use_id": message.ToolCallID, "is_error": false, "content": []any{textBlock(message.Text)}}}
	}
	if message.Text != "" || len(message.ToolCalls) == 0 {
		blocks = append(blocks, textBlock(message.Text))
	}
	for _, call := range message.ToolCalls {
		blocks = append(blocks, object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(replayable(call.Arguments))})
	}
	return blocks
}

func readAnthropic(body gjson.Result) (Reply, *run.Fault) {
	content := body.Get("content")
	if !content.IsArray() {
		return Reply{}, lacks("content", body)
	}
	reply := Reply{StopReason: body.Get("stop_reason").Str}
	reply.Message.Raw = json.RawMessage(content.Raw)
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "text":
			reply.Message.Text += block.Get("text").Str
		case "thinking":
			reply.Message.Reasoning += block.Get("thinking").Str
		case "tool_use":
			reply.Message.ToolCalls = append(reply.Message.ToolCalls, run.ToolCall{
				ID: block.Get("id").Str, Name: block.Get("name").Str, Arguments: readArguments(block.Get("input")),
			})
		}
	}
	switch reply.StopReason {
	case "end_turn", "stop_sequence", "tool_use":
		reply.StopReason = StopEnd
	case "max_tokens":
		reply.StopReason = StopLength
	case "model_context_window_exceeded":
		reply.StopReason = StopLength
		return reply, run.Faultf(run.ClassContextLimit, "the reply filled the model's context window")
	}
	return reply, nil
}
