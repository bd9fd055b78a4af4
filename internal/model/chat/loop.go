package chat

import (
	"context"
	"reflect"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// Toolbox is what a model may call.
type Toolbox interface {
	// Tools is asked before every turn, because a call may change a definition.
	Tools(ctx context.Context) ([]provider.Tool, error)
	// Call returns what the model is told, its own mistakes included. An error ends the chat.
	Call(ctx context.Context, call run.ToolCall) (string, error)
}

// Loop takes turns until a reply calls no tool. It returns the transcript, reply and trace so far, beside any error.
// Only the model's time is on the clock: how fast a stand-in for a tool is says nothing about the real one.
func (m Model) Loop(ctx context.Context, system, user string, toolbox Toolbox) (run.Generation, error) {
	var g run.Generation
	request := provider.Request{System: system}
	add := func(message provider.Message) {
		request.Messages, g.Transcript = append(request.Messages, message), append(g.Transcript, message.Message)
	}
	if system != "" {
		g.Transcript = []run.Message{{Role: run.RoleSystem, Text: system}}
	}
	add(provider.Message{Message: run.Message{Role: run.RoleUser, Text: user}})

	// prepare answers the last reply's calls, and fetches the tools for the next turn.
	prepare := func(calls []run.ToolCall) (tools []provider.Tool, err error) {
		defer m.Meter.Pause()()
		for _, call := range calls {
			g.Trace.Tools = append(g.Trace.Tools, call.Name)
			result, err := toolbox.Call(ctx, call)
			if err != nil {
				return nil, err
			}
			add(provider.Message{Message: run.Message{Role: run.RoleTool, Text: result, ToolCallID: call.ID}})
		}
		return toolbox.Tools(ctx)
	}
	var calls []run.ToolCall
	for {
		tools, err := prepare(calls)
		if err != nil {
			return g, err
		}
		changed := len(calls) > 0 && !reflect.DeepEqual(tools, request.Tools)
		if request.Tools = tools; changed {
			request.ToolsSince = len(request.Messages)
		}
		reply, err := m.Complete(ctx, request)
		if changed && provider.RefusedTools(err) {
			g.Transcript = append(g.Transcript, run.Message{Role: run.RoleSystem, Text: "the provider refused the changed tools: " + err.Error()})
			g.Trace.StopReason = run.StopToolsRefused
			return g, nil
		}
		if reply.Message.Role != "" {
			add(reply.Message)
			g.Reply, g.Trace.StopReason = reply.Message.Text, reply.StopReason
		}
		if calls = reply.Message.ToolCalls; err != nil || len(calls) == 0 {
			return g, err
		}
	}
}
