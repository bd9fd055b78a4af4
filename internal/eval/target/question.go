package target

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/run"
)

// question is what a target is told. It is a command's line, a service's default body, and the variables of a template.
type question map[string]any

// questionID begins a question's id, so that an answer which repeats it can be told from one that has an id of its own.
const questionID = "question-"

type object = map[string]any

// questionOf writes messages and tools as OpenAI's Chat Completions does, so that an application can pass them on.
func questionOf(task eval.Task, session string) question {
	c, messages, tools, vars := task.Case, []any{}, []any{}, task.Case.Vars
	for _, m := range c.Conversation() {
		// What the target did on its way to an earlier reply is its own business.
		isOwn := func(id string) bool { return strings.HasPrefix(id, reportedID) }
		if !isOwn(m.ToolCallID) && !slices.ContainsFunc(m.ToolCalls, func(call run.ToolCall) bool { return isOwn(call.ID) }) {
			messages = append(messages, messageOf(m))
		}
	}
	for _, tool := range c.Tools {
		parameters := eval.Vars{"type": "object"}
		_ = json.Unmarshal(tool.Parameters, &parameters) // It is an object, or absent.
		tools = append(tools, object{"type": "function", "function": object{"name": tool.Name, "description": tool.Description, "parameters": object(parameters)}})
	}
	if vars == nil {
		vars = object{}
	}
	return question{"id": questionID + rand.Text(), "session": session, "prompt": c.UserPrompt, "messages": messages, "vars": vars, "system": task.Variant.Text, "tools": tools}
}

func messageOf(m run.Message) object {
	message := object{"role": string(m.Role), "content": m.Text}
	if len(m.Images) > 0 {
		var parts []any
		for _, part := range m.Parts() {
			if part.Image == nil {
				parts = append(parts, object{"type": "text", "text": part.Text})
			} else {
				parts = append(parts, object{"type": "image_url", "image_url": object{"url": part.Image.DataURL()}})
			}
		}
		message["content"] = parts
	}
	var calls []any
	for _, call := range m.ToolCalls {
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
		message["tool_calls"] = calls
	}
	if m.ToolCallID != "" {
		message["tool_call_id"] = m.ToolCallID
	}
	return message
}

func (q question) encode() []byte {
	data, _ := json.Marshal(q) // It holds only JSON's values.
	return data
}
