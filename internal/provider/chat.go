package provider

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"aievals/internal/run"
)

// encodeChat does without the library's request, which would drop a temperature of 0 and cannot carry a raw message.
func encodeChat(e Endpoint, model run.Model, request Request, _ http.Header) any {
	messages := make([]any, 0, len(request.Messages)+1)
	if request.System != "" {
		messages = append(messages, builtMessage{Role: openai.ChatMessageRoleSystem, Content: request.System})
	}
	for _, message := range request.Messages {
		messages = append(messages, chatMessage(message))
	}
	body := object{"model": model.ID, "stream": false, "messages": messages}
	if model.ReasoningEffort != "" {
		body["reasoning_effort"] = model.ReasoningEffort
	}
	if model.Temperature != nil {
		body["temperature"] = *model.Temperature
	}
	if model.MaxOutputTokens > 0 {
		body[cmp.Or(e.MaxTokensField, "max_tokens")] = model.MaxOutputTokens
	}
	if len(request.Tools) > 0 {
		tools := make([]openai.Tool, len(request.Tools))
		for i, tool := range request.Tools {
			tools[i] = openai.Tool{Type: openai.ToolTypeFunction, Function: new(tool.function())}
		}
		body["tools"] = tools
	}
	return body
}

func (t Tool) function() openai.FunctionDefinition {
	return openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.schema(), Strict: t.Strict != nil && *t.Strict}
}

// builtMessage stands in for the library's, whose own encoder is a thirtieth of a quick attempt's CPU.
type builtMessage struct {
	Role       string            `json:"role"`
	Content    string            `json:"content,omitempty"`
	ToolCalls  []openai.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string            `json:"tool_call_id,omitempty"`
}

func chatMessage(message Message) any {
	if len(message.Raw) > 0 {
		return message.Raw
	}
	built := builtMessage{Role: string(message.Role), Content: message.Text, ToolCallID: message.ToolCallID}
	for _, call := range message.ToolCalls {
		built.ToolCalls = append(built.ToolCalls, openai.ToolCall{
			ID: call.ID, Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: call.Name, Arguments: replayable(call.Arguments)},
		})
	}
	if len(built.ToolCalls) == 0 {
		built.Content = orPlaceholder(built.Content)
	}
	return built
}

func readChat(body gjson.Result) (Reply, *run.Fault) {
	choice := body.Get("choices.0")
	message, finish := choice.Get("message"), choice.Get("finish_reason").Str
	filtered := strings.HasPrefix(finish, "content_filter")
	if finish == "error" || finish == "insufficient_system_resource" || finish == "abort" {
		return Reply{}, run.Faultf(run.ClassProvider, "the provider broke off the reply: %s", finish)
	}
	// Gemini leaves the message out when a filter or the token cap left nothing to say.
	if !message.IsObject() && !filtered && finish != StopLength {
		return Reply{}, lacks("message", body)
	}

	reply := Reply{StopReason: finish}
	content := message.Get("content")
	reply.Message.Text = cmp.Or(content.Str, readParts(content, "text"))
	reply.Message.Reasoning = cmp.Or(message.Get("reasoning_content").Str, message.Get("reasoning").Str)
	if refusal := cmp.Or(message.Get("refusal").Str, readParts(content, "refusal")); refusal != "" || filtered {
		reply.Message.Text, reply.StopReason = cmp.Or(refusal, reply.Message.Text), StopRefusal
	}

	// The copy for replay is repaired only where servers refuse what they themselves sent.
	raw := message.Raw
	repair := func(path, value string) {
		if repaired, err := sjson.Set(raw, path, value); err == nil {
			raw = repaired
		}
	}
	for i, item := range message.Get("tool_calls").Array() {
		arguments := item.Get("function.arguments")
		call := run.ToolCall{ID: item.Get("id").String(), Name: item.Get("function.name").Str, Arguments: readArguments(arguments)}
		if call.ID == "" {
			call.ID = "call_" + rand.Text()
			repair(fmt.Sprintf("tool_calls.%d.id", i), call.ID)
		}
		if sound := replayable(call.Arguments); sound != arguments.String() {
			repair(fmt.Sprintf("tool_calls.%d.function.arguments", i), sound)
		}
		reply.Message.ToolCalls = append(reply.Message.ToolCalls, call)
	}
	if reply.Message.Text == "" && len(reply.Message.ToolCalls) == 0 {
		repair("content", placeholder)
	}
	if !message.Get("role").Exists() {
		repair("role", openai.ChatMessageRoleAssistant)
	}
	reply.Message.Raw = json.RawMessage(raw)
	return reply, nil
}
