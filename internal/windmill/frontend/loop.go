package frontend

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"aievals/internal/model/chat"
	"aievals/internal/model/gateway"
	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// maxRefusedRequests ends a loop that would ask for ever, since a request that the provider refuses uses up no turn.
const maxRefusedRequests = 5

// windmillLoop has Windmill's runChatLoop run a chat in the bridge, and carries its requests through the gateway.
type windmillLoop struct {
	bridge           *bridge
	provider, system string

	// tools holds the definitions in the last request that was answered.
	tools                      string
	underWay, afterTool, stuck bool
}

// loopTurn is what the host knows of one turn of a windmillLoop.
type loopTurn struct {
	*windmillLoop
	model chat.Model
	g     run.Generation
	// resume starts the meter's clock, which runs only during a call.
	resume func()
	// unanswered holds the last reply's calls, until the loop gives results.
	unanswered []run.ToolCall
	// fault is how the last call ended. If it is mendable, the loop may still overcome it by asking in another way.
	fault        error
	mendable     bool
	refused      int
	toolsChanged bool
}

// told, loopRequest and loopAnswer are shared with bridge/loop.ts.
type told struct {
	Role     run.Role
	ID, Text string
}

type loopRequest struct {
	Path, Body string
	Headers    map[string]string
	Told       []told
}

type loopAnswer struct {
	Stream string `json:"stream,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Turn is as that of chat.Conversation, for one message of the user's.
func (l *windmillLoop) Turn(ctx context.Context, m chat.Model, user ...run.Message) (run.Generation, error) {
	t := &loopTurn{windmillLoop: l, model: m, resume: m.Meter.Pause()}
	defer func() { t.resume() }()
	if !l.underWay && l.system != "" {
		t.g.Transcript = []run.Message{{Role: run.RoleSystem, Text: l.system}}
	}
	l.underWay, t.g.Transcript = true, append(t.g.Transcript, user...)
	if l.stuck {
		return t.g, run.Faultf(run.ClassNoArtifact, "the chat cannot go on, since the provider refuses the tools as the model's edits left them")
	}
	l.bridge.answerers["model"] = answering(t.call)
	defer delete(l.bridge.answerers, "model")
	var end struct {
		Told    []told
		Thrown  string
		Crashed bool
	}
	turn := map[string]any{"user": user[0].Text, "skipResponsesApi": m.Endpoint.API != run.APIOpenAIResponses}
	err := l.bridge.exchange(ctx, map[string]any{"turn": turn}, &end)
	if err == nil {
		t.record(end.Told)
		err = t.ending(end.Thrown, end.Crashed)
	} else if t.fault != nil && !t.mendable {
		// A fault such as the time limit also ends the bridge.
		err = t.fault
	}
	return t.g, err
}

// call answers a request of the loop's. A fault goes to the loop too, so that it unwinds and can take a follow-up.
func (t *loopTurn) call(ctx context.Context, request loopRequest) (loopAnswer, error) {
	t.record(request.Told)
	// After any trouble with Responses the loop turns to Chat Completions. An arm is measured on one API.
	otherAPI := request.Path != "/v1"+provider.Lookup(t.model.Endpoint.API).Path
	switch {
	case t.fault != nil && (!t.mendable || otherAPI || t.refused >= maxRefusedRequests):
		t.mendable = false
		return loopAnswer{Error: "the attempt is over"}, nil
	case otherAPI:
		return loopAnswer{Error: fmt.Sprintf("the loop turned to %s, but the provider's API is %s", request.Path, t.model.Endpoint.API)}, nil
	}
	header := http.Header{}
	for name, value := range request.Headers {
		header.Set(name, value)
	}
	t.resume()
	stream, reply, err := gateway.Carry(ctx, gateway.Options{Endpoint: t.model.Endpoint, Model: t.model.Settings, Meter: t.model.Meter},
		gateway.Request{Header: header, Body: []byte(request.Body), AfterTool: t.afterTool})
	t.resume = t.model.Meter.Pause()

	tools := gjson.Get(request.Body, "tools").Raw
	t.fault, t.toolsChanged, t.unanswered = err, t.tools != "" && tools != t.tools, reply.Message.ToolCalls
	if reply.Message.Role != "" {
		t.tools, t.refused = tools, 0
		t.g.Transcript = append(t.g.Transcript, reply.Message.Message)
		t.g.Reply, t.g.Trace.StopReason = reply.Message.Text, reply.StopReason
		for _, call := range reply.Message.ToolCalls {
			t.g.Trace.Tools = append(t.g.Trace.Tools, call.Name)
		}
	}
	switch class := classOf(err); {
	case err == nil, class == run.ClassRefusal && reply.StopReason == provider.StopRefusal && len(t.unanswered) == 0:
		t.mendable = false
	case class == run.ClassNoArtifact && reply.StopReason == provider.StopToolCalls:
		// The provider could not read the model's call. The loop may tell the model to try again.
		t.mendable = true
	default:
		// The loop does without some features, such as summaries of reasoning, when a provider refuses them.
		t.mendable, t.refused = class == run.ClassBadRequest && reply.Message.Role == "" && reply.Usage == nil, t.refused+1
		return loopAnswer{Error: err.Error()}, nil
	}
	if t.provider == googleProvider && len(t.unanswered) > 0 {
		stream = numbered(reply.Message)
	}
	return loopAnswer{Stream: string(stream)}, nil
}

func classOf(err error) run.Class {
	if err == nil {
		return ""
	}
	return run.FaultOf(err).Class
}

// numbered streams a message of Chat Completions as one event, in which each call has an index of its own. Gemini gives
// all the same, and the loop would keep only the first. In production, Windmill's server numbers them.
func numbered(message provider.Message) []byte {
	delta := message.Raw
	for i, call := range message.ToolCalls {
		// These fail only on a bad path. Raw has had broken arguments repaired, and the loop must see them as written.
		delta, _ = sjson.SetBytes(delta, fmt.Sprintf("tool_calls.%d.index", i), i)
		delta, _ = sjson.SetBytes(delta, fmt.Sprintf("tool_calls.%d.function.arguments", i), call.Arguments)
	}
	choice := map[string]any{"index": 0, "delta": delta, "finish_reason": provider.StopToolCalls}
	return fmt.Appendf(nil, "data: %s\n\ndata: [DONE]\n\n", marshal(map[string]any{"choices": []any{choice}}))
}

// record adds what the loop has told the model since the last reply.
func (t *loopTurn) record(messages []told) {
	var results []*told
	for i := range messages {
		if messages[i].Role == run.RoleTool {
			results = append(results, &messages[i])
		}
	}
	// On Responses the loop knows a call by its item's id, and it makes up ids that are missing.
	if len(results) == len(t.unanswered) {
		for i, result := range results {
			result.ID = t.unanswered[i].ID
		}
	}
	for _, message := range messages {
		t.g.Transcript = append(t.g.Transcript, run.Message{Role: message.Role, Text: message.Text, ToolCallID: message.ID})
	}
	if len(results) > 0 {
		t.unanswered, t.afterTool = nil, true
	}
}

// ending says whose doing it is if the turn did not end well. thrown is the error with which the loop ended, if any, and
// crashed says that production's own code threw it.
func (t *loopTurn) ending(thrown string, crashed bool) error {
	broken := func(call run.ToolCall) bool { return !json.Valid([]byte(call.Arguments)) }
	switch {
	case t.toolsChanged && provider.RefusedTools(t.fault):
		t.g.Transcript = append(t.g.Transcript, run.Message{Role: run.RoleSystem, Text: "the provider refused the changed tools: " + t.fault.Error()})
		t.g.Trace.StopReason, t.stuck = run.StopToolsRefused, true
		return nil
	case t.fault != nil:
		return t.fault
	case slices.ContainsFunc(t.unanswered, broken), len(t.unanswered) > 0 && t.g.Trace.StopReason == provider.StopLength:
		return run.Faultf(run.ClassNoArtifact, "the chat ended at a tool call that Windmill's loop cannot read")
	case crashed:
		return crash{fmt.Errorf("the loop of Windmill's chat crashed: %s", thrown)}
	case thrown != "":
		return fmt.Errorf("the loop of Windmill's chat failed: %s", thrown)
	case t.g.Trace.StopReason == "":
		return errors.New("the loop of Windmill's chat ended without calling the model")
	case len(t.unanswered) > 0:
		// Scoring the editor now would blame the model for the form of its server's stream.
		return errors.New("the loop of Windmill's chat ended without running the reply's tool calls: it may not understand this server's stream")
	}
	return nil
}
