package provider

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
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

var anthropicClient = anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithMaxRetries(0))

func sendAnthropic(ctx context.Context, x *exchange, model run.Model, request Request) error {
	params := anthropic.MessageNewParams{Model: model.ID, MaxTokens: int64(cmp.Or(model.MaxOutputTokens, anthropicMaxTokens))}
	params.OutputConfig.Effort = anthropic.OutputConfigEffort(model.ReasoningEffort)
	if request.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: request.System}}
	}
	for _, message := range request.Messages {
		blocks, last := anthropicBlocks(message), len(params.Messages)-1
		switch {
		case message.Role == run.RoleSystem:
			params.System = append(params.System, anthropic.TextBlockParam{Text: orPlaceholder(message.Text)})
		case message.Role == run.RoleAssistant:
			params.Messages = append(params.Messages, anthropic.NewAssistantMessage(blocks...))
		case last >= 0 && params.Messages[last].OfUser != nil:
			// The results of one turn's tool calls must share a message.
			user := params.Messages[last].OfUser
			user.Content = append(user.Content, blocks...)
		default:
			params.Messages = append(params.Messages, anthropic.NewUserMessage(blocks...))
		}
	}
	for _, tool := range request.Tools {
		spec := anthropic.ToolParam{Name: tool.Name, InputSchema: param.Override[anthropic.ToolInputSchemaParam](tool.schema())}
		if tool.Description != "" {
			spec.Description = anthropic.String(tool.Description)
		}
		if tool.Strict != nil && *tool.Strict {
			spec.Strict = anthropic.Bool(true)
		}
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: &spec})
	}
	// Other providers cache unasked. A write costs extra here, so it pays only in a loop, which resends its history.
	if len(request.Tools) > 0 {
		params.CacheControl = anthropic.NewCacheControlEphemeralParam()
	}

	options := []option.RequestOption{option.WithHTTPClient(x)}
	if model.Temperature != nil {
		params.SetExtraFields(map[string]any{"temperature": *model.Temperature})
	}
	if samples(model) {
		options = append(options, option.WithHeader("anthropic-version", samplingVersion))
	}
	// Messages.New would refuse a large cap, set a deadline of its own and print warnings.
	return anthropicClient.Post(ctx, "v1/messages", params, nil, options...)
}

// samples reports whether a model sets any parameter that needs samplingVersion.
func samples(model run.Model) bool {
	extra := model.ExtraBody
	return model.Temperature != nil || extra["temperature"] != nil || extra["top_p"] != nil || extra["top_k"] != nil
}

// anthropicBlocks returns a message's content. Raw is a list of content blocks.
func anthropicBlocks(message Message) (blocks []anthropic.ContentBlockParamUnion) {
	if len(message.Raw) > 0 {
		for _, block := range gjson.ParseBytes(message.Raw).Array() {
			// The API sends empty text blocks, and refuses them.
			if block.Get("type").Str != "text" || block.Get("text").Str != "" {
				blocks = append(blocks, param.Override[anthropic.ContentBlockParamUnion](json.RawMessage(block.Raw)))
			}
		}
		if len(blocks) > 0 {
			return blocks
		}
	}
	if message.Role == run.RoleTool {
		return append(blocks, anthropic.NewToolResultBlock(message.ToolCallID, orPlaceholder(message.Text), false))
	}
	if message.Text != "" || len(message.ToolCalls) == 0 {
		blocks = append(blocks, anthropic.NewTextBlock(orPlaceholder(message.Text)))
	}
	for _, call := range message.ToolCalls {
		blocks = append(blocks, anthropic.NewToolUseBlock(call.ID, json.RawMessage(replayable(call.Arguments)), call.Name))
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
	switch anthropic.StopReason(reply.StopReason) {
	case anthropic.StopReasonEndTurn, anthropic.StopReasonStopSequence, anthropic.StopReasonToolUse:
		reply.StopReason = StopEnd
	case anthropic.StopReasonMaxTokens:
		reply.StopReason = StopLength
	case anthropic.StopReasonRefusal:
		reply.StopReason = StopRefusal
	case anthropic.StopReasonModelContextWindowExceeded:
		reply.StopReason = StopLength
		return reply, run.Faultf(run.ClassContextLimit, "the reply filled the model's context window")
	}
	return reply, nil
}
