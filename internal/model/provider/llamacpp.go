package provider

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// llamaServers is the set of base URLs at which llama.cpp has answered.
var llamaServers sync.Map

func fromLlama(answer http.Header) bool {
	return answer.Get("Server") == "llama.cpp"
}

// roundTrip lets the transport send a request again if llama.cpp hangs up on a connection that was used before. It does
// so after each stream, unannounced, and the next call may have set out by then. Any other server may have billed it.
func (e Endpoint) roundTrip(transport http.RoundTripper, request *http.Request) (*http.Response, error) {
	_, known := llamaServers.Load(e.BaseURL)
	if known {
		// A header without a value marks the request as safe to repeat, and is not sent.
		request.Header["X-Idempotency-Key"] = request.Header.Values("X-Idempotency-Key")
	}
	response, err := transport.RoundTrip(request)
	if err == nil && !known && fromLlama(response.Header) {
		llamaServers.Store(e.BaseURL, true)
	}
	return response, err
}

// noteTimings reads how long llama.cpp worked, from a reply or from an event of one. The rest of the call was spent in its queue.
func (p *Pulse) noteTimings(data []byte) {
	if !bytes.Contains(data, []byte(`"predicted_ms"`)) {
		return
	}
	timings := gjson.GetBytes(data, "timings")
	if reading, writing := timings.Get("prompt_ms"), timings.Get("predicted_ms"); reading.Type == gjson.Number && writing.Type == gjson.Number {
		p.Worked(time.Duration((reading.Num + writing.Num) * float64(time.Millisecond)))
	}
}

// dropsTools catches llama.cpp, which leaves tools out of the prompt if its chat template has none, and says so only
// among its properties. They are asked for each time, since the server may have been started again with another template.
func (e Endpoint) dropsTools(ctx context.Context, model run.Model, answer http.Header, body []byte) bool {
	if !fromLlama(answer) || !gjson.GetBytes(body, "tools.0").Exists() {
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
