package scripted

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

func readAnthropic(r *Request, body gjson.Result) {
	r.System = textOf(body.Get("system"))
	for _, item := range body.Get("messages").Array() {
		content := item.Get("content")
		message := run.Message{Role: run.Role(item.Get("role").Str), Text: textOf(content)}
		hasResults := false
		for _, block := range content.Array() {
			switch block.Get("type").Str {
			case "tool_use":
				message.ToolCalls = append(message.ToolCalls, run.ToolCall{
					ID: block.Get("id").Str, Name: block.Get("name").Str, Arguments: block.Get("input").String(),
				})
			case "tool_result":
				hasResults = true
				r.add(run.Message{Role: run.RoleTool, ToolCallID: block.Get("tool_use_id").Str, Text: textOf(block.Get("content"))})
			}
		}
		if message.Text != "" || !hasResults {
			r.add(message)
		}
	}
	for _, tool := range body.Get("tools").Array() {
		r.Tools = append(r.Tools, tool.Get("name").Str)
	}
}

func wholeAnthropic(request Request, reply Reply) object {
	content, stop := []object{}, "end_turn"
	if reply.Text != "" {
		content = append(content, object{"type": "text", "text": reply.Text})
	}
	for _, call := range reply.ToolCalls {
		// Broken arguments cannot be an object, so they travel as a string.
		var input any = call.Arguments
		if arguments := json.RawMessage(cmp.Or(call.Arguments, "{}")); json.Valid(arguments) {
			input = arguments
		}
		content, stop = append(content, toolUse(call, input)), "tool_use"
	}
	return object{
		"id": request.id("msg"), "type": "message", "role": "assistant", "model": request.Model, "content": content,
		"stop_reason": stop, "stop_sequence": nil,
		"usage": object{
			"input_tokens": reply.Usage.Input, "output_tokens": reply.Usage.Output,
			"cache_read_input_tokens": reply.Usage.CacheRead, "cache_creation_input_tokens": reply.Usage.CacheWrite,
		},
	}
}

func toolUse(call run.ToolCall, input any) object {
	return object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": input}
}

// streamAnthropic splits the usage as the real API does: the input comes first, beside an output count that is not final.
func streamAnthropic(out events, request Request, reply Reply) {
	whole := wholeAnthropic(request, reply)
	opening := with(whole["usage"].(object), object{"output_tokens": 1})
	out.named("message_start", object{"message": with(whole, object{"content": []object{}, "stop_reason": nil, "usage": opening})})
	index := 0
	block := func(start object, deltaType, field, text string) {
		out.named("content_block_start", object{"index": index, "content_block": start})
		for _, piece := range halves(text) {
			out.named("content_block_delta", object{"index": index, "delta": object{"type": deltaType, field: piece}})
		}
		out.named("content_block_stop", object{"index": index})
		index++
	}
	if reply.Text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", reply.Text)
	}
	for _, call := range reply.ToolCalls {
		block(toolUse(call, object{}), "input_json_delta", "partial_json", call.Arguments)
	}
	out.named("message_delta", object{
		"delta": object{"stop_reason": whole["stop_reason"], "stop_sequence": nil}, "usage": object{"output_tokens": reply.Usage.Output},
	})
	out.named("message_stop", object{})
}
