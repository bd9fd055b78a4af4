package scripted

import (
	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

func readChat(r *Request, body gjson.Result) {
	for _, item := range body.Get("messages").Array() {
		message := run.Message{Role: run.Role(item.Get("role").Str), Text: textOf(item.Get("content")), ToolCallID: item.Get("tool_call_id").Str}
		for _, call := range item.Get("tool_calls").Array() {
			message.ToolCalls = append(message.ToolCalls, run.ToolCall{
				ID: call.Get("id").Str, Name: call.Get("function.name").Str, Arguments: call.Get("function.arguments").String(),
			})
		}
		r.add(message)
	}
	for _, tool := range body.Get("tools").Array() {
		r.Tools = append(r.Tools, tool.Get("function.name").Str)
	}
}

func wholeChat(request Request, reply Reply) object {
	message := object{"role": "assistant", "content": reply.Text}
	if len(reply.ToolCalls) > 0 {
		var calls []object
		for _, call := range reply.ToolCalls {
			calls = append(calls, chatCall(call))
		}
		message["tool_calls"], message["content"] = calls, run.Nullable(reply.Text)
	}
	body := chatEnvelope(request, "chat.completion", object{"index": 0, "message": message, "finish_reason": chatFinish(reply)})
	body["usage"] = chatUsage(reply.Usage)
	return body
}

func streamChat(out events, request Request, reply Reply) {
	const kind = "chat.completion.chunk"
	send := func(delta object, finish run.Nullable) {
		out.data(chatEnvelope(request, kind, object{"index": 0, "delta": delta, "finish_reason": finish}))
	}
	send(object{"role": "assistant", "content": ""}, "")
	for _, piece := range halves(reply.Text) {
		send(object{"content": piece}, "")
	}
	for i, call := range reply.ToolCalls {
		opening := chatCall(run.ToolCall{ID: call.ID, Name: call.Name})
		opening["index"] = i
		send(object{"tool_calls": []object{opening}}, "")
		for _, piece := range halves(call.Arguments) {
			send(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}}, "")
		}
	}
	send(object{}, chatFinish(reply))
	// As at OpenAI, a stream has usage only on request. A client that forgets to ask should fail its tests.
	if gjson.GetBytes(request.Body, "stream_options.include_usage").Bool() {
		last := chatEnvelope(request, kind)
		last["usage"] = chatUsage(reply.Usage)
		out.data(last)
	}
	out.line("[DONE]")
}

func chatEnvelope(request Request, kind string, choices ...object) object {
	return object{"id": request.id("chatcmpl"), "object": kind, "created": created, "model": request.Model, "choices": append([]object{}, choices...)}
}

func chatCall(call run.ToolCall) object {
	return object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}}
}

func chatFinish(reply Reply) run.Nullable {
	if len(reply.ToolCalls) > 0 {
		return "tool_calls"
	}
	return "stop"
}

func chatUsage(usage *run.Usage) object {
	return openAIUsage(usage, "prompt_tokens", "completion_tokens")
}

// openAIUsage serves both of OpenAI's APIs, which differ only in what they call the two sides.
func openAIUsage(usage *run.Usage, in, out string) object {
	return object{
		in: usage.Prompt(), in + "_details": object{"cached_tokens": usage.CacheRead, "cache_write_tokens": usage.CacheWrite},
		out: usage.Output, out + "_details": object{"reasoning_tokens": 0},
		"total_tokens": usage.Prompt() + usage.Output,
	}
}
