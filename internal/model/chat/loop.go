package chat

import (
	"context"
	"reflect"
	"strings"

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

// Conversation is a chat with a model. It keeps the replies as they came, to send them back in later turns.
type Conversation struct {
	System string
	// Toolbox is nil if there are no tools.
	Toolbox Toolbox
	// Ends, if set, picks the replies whose calls go unanswered.
	Ends func(provider.Reply) bool

	request provider.Request
	stuck   bool
}

// Turn adds messages, and calls the model until a reply calls no tool. It returns the turn's transcript, reply and trace
// so far, beside any error. Only the model's time is on the clock: how fast a stand-in for a tool is says nothing about
// the real one.
func (c *Conversation) Turn(ctx context.Context, m Model, messages ...run.Message) (run.Generation, error) {
	var g run.Generation
	request := &c.request
	add := func(message provider.Message) {
		g.Transcript = append(g.Transcript, message.Message)
		// Many chat templates take one system message, and only at the start.
		if message.Role == run.RoleSystem && len(request.Messages) == 0 {
			request.System = strings.TrimPrefix(request.System+"\n\n"+message.Text, "\n\n")
		} else {
			request.Messages = append(request.Messages, message)
		}
	}
	underWay := len(request.Messages) > 0
	if c.System != "" && !underWay {
		add(provider.Message{Message: run.Message{Role: run.RoleSystem, Text: c.System}})
	}
	for _, message := range messages {
		add(provider.Message{Message: message})
	}
	if c.stuck {
		return g, run.Faultf(run.ClassNoArtifact, "the chat cannot go on, since the provider refuses the tools as the model's edits left them")
	}

	// prepare answers the last reply's calls, and fetches the tools for the next request.
	prepare := func(calls []run.ToolCall) (tools []provider.Tool, err error) {
		if c.Toolbox == nil {
			return nil, nil
		}
		defer m.Meter.Pause()()
		for _, call := range calls {
			result, err := c.Toolbox.Call(ctx, call)
			if err != nil {
				return nil, err
			}
			add(provider.Message{Message: run.Message{Role: run.RoleTool, Text: result, ToolCallID: call.ID}})
		}
		return c.Toolbox.Tools(ctx)
	}
	for calls := []run.ToolCall(nil); ; underWay = true {
		tools, err := prepare(calls)
		if err != nil {
			return g, err
		}
		changed := underWay && !reflect.DeepEqual(tools, request.Tools)
		if request.Tools = tools; changed {
			request.ToolsSince = len(request.Messages)
		}
		reply, err := m.Complete(ctx, *request)
		if changed && provider.RefusedTools(err) {
			g.Transcript = append(g.Transcript, run.Message{Role: run.RoleSystem, Text: "the provider refused the changed tools: " + err.Error()})
			g.Trace.StopReason, c.stuck = run.StopToolsRefused, true
			return g, nil
		}
		if reply.Message.Role != "" {
			add(reply.Message)
			g.Reply, g.Trace.StopReason = reply.Message.Text, reply.StopReason
		}
		calls = reply.Message.ToolCalls
		for _, call := range calls {
			g.Trace.Tools = append(g.Trace.Tools, call.Name)
		}
		if err != nil || len(calls) == 0 || c.Toolbox == nil || c.Ends != nil && c.Ends(reply) {
			return g, err
		}
	}
}
