package provider

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// withheld names the fields by which a request picks a model or a price, or has the provider work outside the call.
var withheld = []string{"model", "models", "fallbacks", "route", "service_tier", "speed", "background", "mcp_servers", "plugins", "web_search_options"}

// hostedTool matches the types of tool that run at the provider: a way to the network, or to another model, and at a
// price that usage does not show.
var hostedTool = regexp.MustCompile(`^(web_|mcp|code_interpreter|code_execution|file_search|image_generation|advisor|openrouter:)`)

// Restrict holds a request that another program built to one model, and to the tools that the program runs itself.
func Restrict(model run.Model, body []byte) ([]byte, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || fields == nil {
		return nil, errors.New("the request's body is not a JSON object")
	}
	// Some servers read names in any letter case.
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool {
		return slices.ContainsFunc(withheld, func(other string) bool { return strings.EqualFold(name, other) })
	})
	var err error
	var tools []json.RawMessage
	if json.Unmarshal(fields["tools"], &tools) == nil {
		tools = slices.DeleteFunc(tools, func(tool json.RawMessage) bool { return hostedTool.MatchString(gjson.GetBytes(tool, "type").Str) })
		if fields["tools"], err = json.Marshal(tools); err != nil {
			return nil, err
		}
	}
	if fields["model"], err = json.Marshal(model.ID); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// Impose lays a model's parameters over a request that another program built, and over its header. What the model
// leaves unset stays as that program chose.
func (e Endpoint) Impose(model run.Model, header http.Header, body []byte) ([]byte, error) {
	if fault := checkExtraBody(model); fault != nil {
		return nil, fault
	}
	fields := map[string]any{}
	if model.Temperature != nil {
		fields["temperature"] = *model.Temperature
	}
	var capField string
	var effort map[string]any
	switch e.API {
	case run.APIAnthropic:
		capField, effort = "max_tokens", map[string]any{"output_config": map[string]any{"effort": model.ReasoningEffort}}
		if samples(model) {
			header.Set("Anthropic-Version", samplingVersion)
		}
	case run.APIOpenAIResponses:
		capField, effort = "max_output_tokens", map[string]any{"reasoning": map[string]any{"effort": model.ReasoningEffort}}
	default:
		capField, effort = cmp.Or(e.MaxTokensField, "max_tokens"), map[string]any{"reasoning_effort": model.ReasoningEffort}
		// The program does not know which of the two names this provider takes.
		fields["max_tokens"], fields["max_completion_tokens"] = nil, nil
		if own := cmp.Or(gjson.GetBytes(body, "max_tokens").Int(), gjson.GetBytes(body, "max_completion_tokens").Int()); own > 0 {
			fields[capField] = own
		}
		if gjson.GetBytes(body, "stream").Bool() {
			fields["stream_options"] = map[string]any{"include_usage": true}
		}
	}
	if model.MaxOutputTokens > 0 {
		fields[capField] = model.MaxOutputTokens
	}
	if model.ReasoningEffort != "" {
		maps.Copy(fields, effort)
	}
	merged, err := overlay(body, fields, model.ExtraBody)
	if err != nil {
		return nil, err
	}
	return json.Marshal(merged)
}

// ReadReply reads the whole body of an answer that is not a stream. It returns what Complete would.
func (e Endpoint) ReadReply(model run.Model, status int, header http.Header, body []byte) (Reply, error) {
	return e.cleaned(readReply(e.API, model, status, header, body))
}

// Lost is the fault of a reply whose body could not be read to its end.
func (e Endpoint) Lost(err error) error {
	return e.safe(run.Faultf(run.ClassLostCall, "no whole answer came: %v", err))
}
