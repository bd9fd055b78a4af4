package provider

import (
	"encoding/json"
	"errors"
	"maps"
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
