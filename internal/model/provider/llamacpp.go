package provider

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// dropsTools catches llama.cpp, which leaves tools out of the prompt if its chat template has none, and says so only
// among its properties. They are asked for each time, since the server may have been started again with another template.
func (e Endpoint) dropsTools(ctx context.Context, model run.Model, answer http.Header, body []byte) bool {
	if answer.Get("Server") != "llama.cpp" || !gjson.GetBytes(body, "tools.0").Exists() {
		return false
	}
	root := strings.TrimSuffix(strings.TrimRight(e.BaseURL, "/"), "/v1")
	response, fault := e.send(ctx, http.MethodGet, root+"/props?model="+url.QueryEscape(model.ID), http.Header{}, nil)
	if fault != nil {
		return false
	}
	defer response.Body.Close()
	properties, _ := readAll(response.Body)
	return gjson.GetBytes(properties, "chat_template_caps.supports_tools").Type == gjson.False
}
