// Package provider makes single model calls on OpenAI's Chat Completions and Responses APIs and Anthropic's Messages
// API. Replies are read from the raw body, because the vendors' libraries drop what a tool loop must send back, read
// absent usage as zero, and miss errors that arrive inside a 200.
package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// Message is one entry of a conversation.
type Message struct {
	run.Message
	// Raw is an assistant message as received, and is sent back in place of the fields above: providers hide
	// signatures and reasoning in it, and refuse a conversation that lacks them. Its shape is the API's own.
	Raw json.RawMessage
}

// Tool is a function that the model may call.
type Tool struct {
	Name, Description string
	// Parameters is a JSON Schema; nil means none.
	Parameters json.RawMessage
	// Strict asks the provider to hold arguments to the schema. Nil means no, on every API.
	Strict *bool
}

// Request is a conversation to continue.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
}

// Reply is a model's turn.
type Reply struct {
	Message Message
	// Usage is nil when the provider reported none.
	Usage *run.Usage
	// StopReason is one of the Stop constants, or else the provider's own word.
	StopReason string
}

// The reasons for a reply's end, in one spelling for all APIs.
const (
	StopEnd       = "stop"
	StopLength    = "length"
	StopToolCalls = "tool_calls"
	StopRefusal   = "refusal"
)

// protocol is one API's half of a call.
type protocol struct {
	encode func(Endpoint, run.Model, Request, http.Header) any
	read   func(body gjson.Result) (Reply, *run.Fault)
}

var protocols = map[run.API]protocol{
	run.APIOpenAIChat:      {encodeChat, readChat},
	run.APIOpenAIResponses: {encodeResponses, readResponses},
	run.APIAnthropic:       {encodeAnthropic, readAnthropic},
}

// Complete makes one HTTP call, without retry and with no deadline but that of ctx. Every error is a *run.Fault.
// Beside one, the Reply still holds the usage, if the provider reported it, and the text of a refusal.
func Complete(ctx context.Context, endpoint Endpoint, model run.Model, request Request) (Reply, error) {
	return endpoint.cleaned(complete(ctx, endpoint, model, request))
}

func (e Endpoint) cleaned(reply Reply, fault *run.Fault) (Reply, error) {
	e.scrubMessage(&reply.Message)
	reply.StopReason = e.Scrub(reply.StopReason)
	if fault != nil {
		return reply, e.safe(fault)
	}
	return reply, nil
}

func complete(ctx context.Context, endpoint Endpoint, model run.Model, request Request) (Reply, *run.Fault) {
	api, ok := protocols[endpoint.API]
	if !ok {
		return Reply{}, run.Faultf(run.ClassBadRequest, "unknown API %q", endpoint.API)
	}
	if fault := checkExtraBody(model); fault != nil {
		return Reply{}, fault
	}
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}}
	body, err := encodeBody(api.encode(endpoint, model, request, header), model.ExtraBody)
	var post *http.Request
	if err == nil {
		post, err = http.NewRequestWithContext(ctx, http.MethodPost, endpoint.URL(), bytes.NewReader(body))
	}
	if err != nil {
		return Reply{}, run.Faultf(run.ClassBadRequest, "cannot build the request: %v", err)
	}
	post.Header = header
	response, err := endpoint.Send(post)
	if err != nil {
		return Reply{}, run.FaultOf(err)
	}
	defer response.Body.Close()
	// A failure's status says enough, even if its body was cut.
	if body, err = ReadReply(response.Body); err != nil && response.StatusCode < http.StatusMultipleChoices {
		return Reply{}, transportFault(ctx, err, true)
	}
	return readReply(endpoint.API, model, response.StatusCode, response.Header, body)
}

// checkExtraBody guards a manifest that did not come from checked settings.
func checkExtraBody(model run.Model) *run.Fault {
	for _, field := range run.FixedBodyFields() {
		if _, ok := model.ExtraBody[field]; ok {
			return run.Faultf(run.ClassBadRequest, "the extra_body of %s may not set %q", model.Name, field)
		}
	}
	return nil
}

func readReply(api run.API, model run.Model, status int, header http.Header, data []byte) (Reply, *run.Fault) {
	body := parse(data)
	usage := readUsage(api, body.Get("usage"))
	if fault := classify(status, header, body, data); fault != nil {
		return Reply{Usage: usage}, fault
	}
	if !body.IsObject() {
		return Reply{}, unreadable(data)
	}
	reply, fault := protocols[api].read(body)
	reply.Usage = usage
	reply.Message.Role = run.RoleAssistant
	if reply.StopReason == StopRefusal {
		fault = run.Faultf(run.ClassRefusal, "refused: %s", cmp.Or(reply.Message.Text, "the provider gave no text"))
	}
	// llama.cpp's Responses API calls a reply complete when the cap cut it off.
	if api == run.APIOpenAIResponses && reply.StopReason == StopEnd && model.MaxOutputTokens > 0 &&
		usage != nil && usage.Output == int64(model.MaxOutputTokens) {
		reply.StopReason = StopLength
	}
	// Gemini, among others, says "stop" beside tool calls.
	if reply.StopReason == StopEnd && len(reply.Message.ToolCalls) > 0 {
		reply.StopReason = StopToolCalls
	}
	return reply, fault
}

// parse returns nothing for invalid JSON. gjson alone never complains, and would read half a reply as a whole one.
func parse(data []byte) gjson.Result {
	if !json.Valid(data) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(data)
}

// unreadable explains a 2xx whose body is no JSON object.
func unreadable(body []byte) *run.Fault {
	text := strings.TrimSpace(string(body))
	if text == "" || text[0] == '{' {
		return run.Faultf(run.ClassLostCall, "the reply ended before it was whole, after %d bytes", len(body))
	}
	return run.Faultf(run.ClassProvider, "the reply is not a JSON object: %s", text)
}

func lacks(what string, body gjson.Result) *run.Fault {
	return run.Faultf(run.ClassProvider, "the reply has no %s: %s", what, body.Raw)
}

// placeholder stands for an empty message or tool result, which several providers refuse.
const placeholder = "(empty)"

func orPlaceholder(text string) string {
	if strings.TrimSpace(text) == "" {
		return placeholder
	}
	return text
}

func (t Tool) schema() json.RawMessage {
	if len(t.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return t.Parameters
}

// readArguments takes a tool call's arguments, which some servers send as an object and not as JSON in a string.
func readArguments(value gjson.Result) string {
	return cmp.Or(value.String(), "{}")
}

// replayable returns arguments that can go back in a conversation. llama.cpp answers 500 to a history that holds
// broken ones, which would turn a model's mistake into an outage and leave it out of the pass rate.
func replayable(arguments string) string {
	if !parse([]byte(arguments)).IsObject() {
		return "{}"
	}
	return arguments
}

// readParts joins the parts of one kind in a list of content parts.
func readParts(content gjson.Result, kind string) string {
	var text strings.Builder
	for _, part := range content.Array() {
		if part.Get("type").Str == kind {
			text.WriteString(cmp.Or(part.Get("text").Str, part.Get(kind).Str))
		}
	}
	return text.String()
}
