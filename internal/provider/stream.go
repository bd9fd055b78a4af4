package provider

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// Stream puts a streamed reply together again, so that it is read by the same rules as a whole one.
type Stream struct {
	endpoint Endpoint
	model    run.Model

	usage  [][]byte
	finish string
	// parts holds Anthropic's content blocks, or the tool calls of Chat Completions, by index.
	parts                    map[int64]*streamPart
	text, reasoning, refusal strings.Builder
	// items and response belong to the Responses API.
	items    []json.RawMessage
	response gjson.Result

	begun, ended bool
}

type streamPart struct {
	kind, id, name string
	text           strings.Builder
}

// NewStream starts on the events of one reply.
func (e Endpoint) NewStream(model run.Model) *Stream {
	return &Stream{endpoint: e, model: model, parts: map[int64]*streamPart{}}
}

// Begun reports whether any of the model's own output has come, as opposed to openings and pings.
func (s *Stream) Begun() bool { return s.begun }

// Finishing reports whether the model has stopped writing. A client may act on the events from here on.
func (s *Stream) Finishing() bool { return s.finish != "" || s.ended }

// Ended reports whether the protocol's last event has come.
func (s *Stream) Ended() bool { return s.ended }

// Add takes the data of the next event. An error is the fault that the event reports.
func (s *Stream) Add(data []byte) error {
	if strings.TrimSpace(string(data)) == "[DONE]" {
		s.ended = true
		return nil
	}
	event := parse(data)
	for _, path := range []string{"usage", "message.usage", "response.usage"} {
		if usage := event.Get(path); usage.IsObject() {
			s.usage = append(s.usage, []byte(usage.Raw))
		}
	}
	if fault := classify(http.StatusOK, nil, event, data); fault != nil {
		return s.endpoint.safe(fault)
	}
	switch s.endpoint.API {
	case run.APIAnthropic:
		s.addAnthropic(event)
	case run.APIOpenAIResponses:
		s.addResponses(event)
	default:
		s.addChat(event.Get("choices.0"))
	}
	return nil
}

func (s *Stream) part(index int64) *streamPart {
	if s.parts[index] == nil {
		s.parts[index] = &streamPart{}
	}
	return s.parts[index]
}

func (s *Stream) addAnthropic(event gjson.Result) {
	delta := event.Get("delta")
	switch event.Get("type").Str {
	case "content_block_start":
		block, part := event.Get("content_block"), s.part(event.Get("index").Int())
		part.kind, part.id, part.name = block.Get("type").Str, block.Get("id").Str, block.Get("name").Str
		part.text.WriteString(block.Get("text").Str)
		if input := block.Get("input"); len(input.Map()) > 0 {
			part.text.WriteString(input.Raw)
		}
	case "content_block_delta":
		s.part(event.Get("index").Int()).text.WriteString(delta.Get("text").Str + delta.Get("thinking").Str + delta.Get("partial_json").Str)
		s.begun = true
	case "message_delta":
		s.finish = cmp.Or(delta.Get("stop_reason").Str, s.finish)
	case "message_stop":
		s.ended = true
	}
}

func (s *Stream) addResponses(event gjson.Result) {
	switch kind := event.Get("type").Str; kind {
	case "response.output_item.done":
		if item := event.Get("item"); item.IsObject() {
			s.items, s.begun = append(s.items, json.RawMessage(item.Raw)), true
		}
	case "response.completed", "response.incomplete", "response.failed":
		s.response, s.finish, s.ended = event.Get("response"), strings.TrimPrefix(kind, "response."), true
	default:
		s.begun = s.begun || strings.HasSuffix(kind, ".delta")
	}
}

func (s *Stream) addChat(choice gjson.Result) {
	delta := choice.Get("delta")
	s.text.WriteString(cmp.Or(delta.Get("content").Str, readParts(delta.Get("content"), "text")))
	s.reasoning.WriteString(cmp.Or(delta.Get("reasoning_content").Str, delta.Get("reasoning").Str))
	s.refusal.WriteString(delta.Get("refusal").Str)
	for _, call := range delta.Get("tool_calls").Array() {
		index, name := call.Get("index").Int(), call.Get("function.name").Str
		// Gemini sends whole calls, and does not number them.
		if !call.Get("index").Exists() {
			if index = int64(len(s.parts)); name == "" {
				index--
			}
		}
		part := s.part(index)
		part.id, part.name = cmp.Or(part.id, call.Get("id").Str), cmp.Or(part.name, name)
		part.text.WriteString(call.Get("function.arguments").String())
	}
	s.finish = cmp.Or(choice.Get("finish_reason").Str, s.finish)
	s.begun = s.text.Len()+s.reasoning.Len()+s.refusal.Len()+len(s.parts) > 0
}

// Reply returns what Complete would, for a stream that has no more events. Its Raw is not fit to be sent back.
func (s *Stream) Reply() (Reply, error) {
	// Some servers of Chat Completions close the stream without [DONE].
	if !s.ended && (s.endpoint.API != run.APIOpenAIChat || s.finish == "") {
		return Reply{}, run.Faultf(run.ClassLostCall, "the stream ended before the reply was whole")
	}
	if !s.begun && s.finish == "" {
		return Reply{}, run.Faultf(run.ClassProvider, "the stream held no reply")
	}
	body, err := json.Marshal(s.whole())
	if err != nil {
		return Reply{}, err
	}
	reply, err := s.endpoint.ReadReply(s.model, http.StatusOK, nil, body)
	reply.Usage = s.Usage()
	return reply, err
}

// Usage is nil until the model has stopped writing: Anthropic's opening count of the output is not the bill.
func (s *Stream) Usage() *run.Usage {
	if !s.Finishing() {
		return nil
	}
	return ReadUsage(s.endpoint.API, s.usage...)
}

// whole is the body that the provider would have sent without a stream, as far as it is read.
func (s *Stream) whole() any {
	parts := []object{}
	for _, index := range slices.Sorted(maps.Keys(s.parts)) {
		part := s.parts[index]
		text := part.text.String()
		switch {
		case s.endpoint.API != run.APIAnthropic:
			parts = append(parts, object{"id": part.id, "function": object{"name": part.name, "arguments": text}})
		case part.kind == "tool_use":
			parts = append(parts, object{"type": part.kind, "id": part.id, "name": part.name, "input": text})
		default:
			parts = append(parts, object{"type": part.kind, part.kind: text})
		}
	}
	switch s.endpoint.API {
	case run.APIAnthropic:
		return object{"content": parts, "stop_reason": s.finish}
	case run.APIOpenAIResponses:
		// The last event need not repeat the items.
		items := append([]json.RawMessage{}, s.items...)
		if len(items) == 0 {
			for _, item := range s.response.Get("output").Array() {
				items = append(items, json.RawMessage(item.Raw))
			}
		}
		return object{"status": s.finish, "output": items, "incomplete_details": s.response.Get("incomplete_details").Value()}
	default:
		message := object{"content": s.text.String(), "reasoning": s.reasoning.String(), "refusal": s.refusal.String(), "tool_calls": parts}
		return object{"choices": []object{{"message": message, "finish_reason": s.finish}}}
	}
}
