// Package scripted is a model server whose replies come from a function. It speaks all three APIs, streamed or not, so
// that the built-in models and the tests take the same path as a real model.
package scripted

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// Request is a model call, in one shape for all APIs.
type Request struct {
	API   run.API
	Model string
	// System joins the instructions and every system or developer message. Messages holds the rest.
	System   string
	Messages []run.Message
	// Tools names the tools on offer.
	Tools  []string
	Stream bool
	Header http.Header
	Body   []byte

	// freeform names the tools of the Responses API that take plain text and not JSON.
	freeform []string
}

// Reply is a model's turn or, when Status is not 2xx or Body is set, a reply to send as it is.
type Reply struct {
	Text string
	// ToolCalls that have no ID are given one.
	ToolCalls []run.ToolCall
	// Usage is counted from the text, at four bytes a token, when it is nil.
	Usage *run.Usage
	// Status is 200 when zero. A failure without a Body gets one in the API's shape, with Text as its message.
	Status int
	Header http.Header
	Body   string
}

// Script decides the reply to a call. Calls may run at the same time. To stall, wait on ctx; to drop the connection,
// panic with http.ErrAbortHandler.
type Script func(ctx context.Context, r Request) Reply

type object = map[string]any

// dialect is one API's wire format.
type dialect struct {
	api    run.API
	suffix string
	read   func(r *Request, body gjson.Result)
	whole  func(Request, Reply) object
	stream func(events, Request, Reply)
}

var dialects = []dialect{
	{run.APIOpenAIChat, "/chat/completions", readChat, wholeChat, streamChat},
	{run.APIOpenAIResponses, "/responses", readResponses, wholeResponse, streamResponse},
	{run.APIAnthropic, "/messages", readAnthropic, wholeAnthropic, streamAnthropic},
}

// Handler serves a script on any path that ends in /chat/completions, /responses or /messages. It answers Anthropic's
// /messages/count_tokens itself.
func Handler(script Script) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path, counting := strings.CutSuffix(r.URL.Path, "/count_tokens")
		found := slices.IndexFunc(dialects, func(d dialect) bool { return strings.HasSuffix(path, d.suffix) })
		if found < 0 || r.Method != http.MethodPost {
			writeError(w, http.StatusNotFound, r.Method+" "+r.URL.Path+" is no model call")
			return
		}
		d := dialects[found]
		data, err := io.ReadAll(r.Body)
		if err != nil || !json.Valid(data) {
			writeError(w, http.StatusBadRequest, "the request's body is not JSON")
			return
		}
		request := ReadRequest(d.api, data)
		request.Header = r.Header
		if counting {
			writeJSON(w, http.StatusOK, object{"input_tokens": tokens(request.System, request.Messages...)})
			return
		}
		reply := script(r.Context(), request)
		if r.Context().Err() == nil {
			d.write(w, request, reply)
		}
	})
}

// ReadRequest reads the JSON body of a model call.
func ReadRequest(api run.API, data []byte) Request {
	body := gjson.ParseBytes(data)
	request := Request{API: api, Model: body.Get("model").Str, Stream: body.Get("stream").Bool(), Body: data}
	for _, d := range dialects {
		if d.api == api {
			d.read(&request, body)
		}
	}
	return request
}

func (d dialect) write(w http.ResponseWriter, request Request, reply Reply) {
	maps.Copy(w.Header(), reply.Header)
	status := cmp.Or(reply.Status, http.StatusOK)
	switch {
	case reply.Body != "":
		contentType := "application/json"
		if strings.HasPrefix(reply.Body, "event:") || strings.HasPrefix(reply.Body, "data:") {
			contentType = "text/event-stream"
		}
		w.Header().Set("Content-Type", cmp.Or(reply.Header.Get("Content-Type"), contentType))
		w.WriteHeader(status)
		_, _ = io.WriteString(w, reply.Body)
	case status >= http.StatusMultipleChoices:
		writeError(w, status, cmp.Or(reply.Text, http.StatusText(status)))
	case request.Stream:
		w.Header().Set("Content-Type", "text/event-stream")
		d.stream(events{w}, request, reply.filled(request))
	default:
		writeJSON(w, status, d.whole(request, reply.filled(request)))
	}
}

// filled supplies the ids and the usage that a script left out.
func (r Reply) filled(request Request) Reply {
	r.ToolCalls = slices.Clone(r.ToolCalls)
	for i := range r.ToolCalls {
		r.ToolCalls[i].ID = cmp.Or(r.ToolCalls[i].ID, fmt.Sprintf("%s_%d", request.id("call"), i))
	}
	if r.Usage == nil {
		r.Usage = &run.Usage{Input: tokens(request.System, request.Messages...), Output: tokens(r.Text, run.Message{ToolCalls: r.ToolCalls})}
	}
	return r
}

// Steps counts the model's replies in the turn under way: those since the last one that called no tool.
func (r Request) Steps() (steps int) {
	for _, message := range r.Messages {
		if message.Role == run.RoleAssistant {
			if steps++; len(message.ToolCalls) == 0 {
				steps = 0
			}
		}
	}
	return steps
}

// id is the same on every run, and differs from turn to turn, since agents merge messages that share one.
func (r Request) id(prefix string) string {
	return fmt.Sprintf("%s_%d", prefix, len(r.Messages))
}

func (r *Request) add(message run.Message) {
	if message.Role != run.RoleSystem && message.Role != "developer" {
		r.Messages = append(r.Messages, message)
	} else if r.System == "" {
		r.System = message.Text
	} else {
		r.System += "\n" + message.Text
	}
}

// tokens is never zero, which clients read as a server that does not count.
func tokens(text string, messages ...run.Message) int64 {
	size := len(text)
	for _, message := range messages {
		size += len(message.Text)
		for _, call := range message.ToolCalls {
			size += len(call.Name) + len(call.Arguments)
		}
	}
	return max(int64(size+3)/4, 1)
}

// textOf reads content that is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Array() {
		if text := part.Get("text"); text.Exists() {
			texts = append(texts, text.Str)
		}
	}
	return strings.Join(texts, "\n")
}
