package scripted

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

func readResponses(r *Request, body gjson.Result) {
	r.System = body.Get("instructions").Str
	r.addTools(body.Get("tools"))
	input := body.Get("input")
	if input.Type == gjson.String {
		r.add(run.Message{Role: run.RoleUser, Text: input.Str})
		return
	}
	for _, item := range input.Array() {
		switch item.Get("type").Str {
		case "", "message":
			r.add(run.Message{Role: run.Role(item.Get("role").Str), Text: textOf(item.Get("content"))})
		case "function_call", "custom_tool_call":
			// One turn's text and calls are separate items here, and one message on the other APIs.
			if len(r.Messages) == 0 || r.Messages[len(r.Messages)-1].Role != run.RoleAssistant {
				r.add(run.Message{Role: run.RoleAssistant})
			}
			turn := &r.Messages[len(r.Messages)-1]
			turn.ToolCalls = append(turn.ToolCalls, run.ToolCall{
				ID: item.Get("call_id").Str, Name: item.Get("name").Str, Arguments: cmp.Or(item.Get("arguments").Str, item.Get("input").Str),
			})
		case "function_call_output", "custom_tool_call_output":
			r.add(run.Message{Role: run.RoleTool, ToolCallID: item.Get("call_id").Str, Text: textOf(item.Get("output"))})
		case "additional_tools":
			r.addTools(item.Get("tools"))
		}
	}
}

func (r *Request) addTools(tools gjson.Result) {
	for _, tool := range tools.Array() {
		kind, name := tool.Get("type").Str, tool.Get("name").Str
		if kind == "namespace" {
			r.addTools(tool.Get("tools"))
			continue
		}
		r.Tools = append(r.Tools, cmp.Or(name, kind))
		if kind == "custom" {
			r.freeform = append(r.freeform, name)
		}
	}
}

// outputItem is an item of a response, with how its one text is streamed.
type outputItem struct {
	item object
	// field holds the text: content for a message, else arguments or input. event is the stem of its events' names.
	field, event, text string
}

func outputItems(request Request, reply Reply) (items []outputItem) {
	if reply.Text != "" || len(reply.ToolCalls) == 0 {
		item := object{"type": "message", "id": request.id("msg"), "role": "assistant", "status": "completed", "content": []object{outputText(reply.Text)}}
		items = append(items, outputItem{item, "content", "response.output_text", reply.Text})
	}
	for _, call := range reply.ToolCalls {
		kind, field := "function_call", "arguments"
		if slices.Contains(request.freeform, call.Name) {
			kind, field = "custom_tool_call", "input"
		}
		item := object{"type": kind, "id": "fc_" + call.ID, "call_id": call.ID, "name": call.Name, "status": "completed", field: call.Arguments}
		items = append(items, outputItem{item, field, "response." + kind + "_" + field, call.Arguments})
	}
	return items
}

func outputText(text string) object {
	return object{"type": "output_text", "text": text, "annotations": []object{}}
}

func wholeResponse(request Request, reply Reply) object {
	var output []object
	for _, out := range outputItems(request, reply) {
		output = append(output, out.item)
	}
	return object{
		"id": request.id("resp"), "object": "response", "created_at": created, "model": request.Model, "status": "completed",
		"error": nil, "incomplete_details": nil, "output": output, "usage": openAIUsage(reply.Usage, "input_tokens", "output_tokens"),
	}
}

func streamResponse(stream events, request Request, reply Reply) {
	sequence := 0
	send := func(name string, data object) {
		data["sequence_number"] = sequence
		sequence++
		stream.named(name, data)
	}
	whole := wholeResponse(request, reply)
	send("response.created", object{"response": with(whole, object{"status": "in_progress", "output": []object{}, "usage": nil})})
	for i, out := range outputItems(request, reply) {
		isMessage := out.field == "content"
		at := object{"output_index": i, "item_id": out.item["id"]}
		opening := with(out.item, object{"status": "in_progress", out.field: ""})
		if isMessage {
			at["content_index"], opening["content"] = 0, []object{}
		}
		send("response.output_item.added", object{"output_index": i, "item": opening})
		if isMessage {
			send("response.content_part.added", with(at, object{"part": outputText("")}))
		}
		for _, piece := range halves(out.text) {
			send(out.event+".delta", with(at, object{"delta": piece}))
		}
		if isMessage {
			send(out.event+".done", with(at, object{"text": out.text}))
			send("response.content_part.done", with(at, object{"part": outputText(out.text)}))
		} else {
			send(out.event+".done", with(at, object{out.field: out.text}))
		}
		send("response.output_item.done", object{"output_index": i, "item": out.item})
	}
	send("response.completed", object{"response": whole})
}

// with returns a copy of base with some fields changed.
func with(base, changes object) object {
	changed := maps.Clone(base)
	maps.Copy(changed, changes)
	return changed
}
