package provider

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sashabaranov/go-openai"
	"github.com/segmentio/encoding/json"

	"aievals/internal/run"
)

// MaxReplyBytes bounds a reply's body. The longest that a model can write today is a few megabytes.
const MaxReplyBytes = 32 << 20

var errReplyTooLarge = fmt.Errorf("the reply is larger than %d MiB", MaxReplyBytes>>20)

// ReadReply reads a reply's body, and fails if it is longer than MaxReplyBytes.
func ReadReply(body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, MaxReplyBytes+1))
	if len(data) > MaxReplyBytes {
		err = errReplyTooLarge
	}
	return data, err
}

// errKept stops a library from decoding a reply that the exchange has kept.
var errKept = errors.New("the reply was kept for reading")

// exchange is the HTTP client that the libraries are given for one call. It amends their request and keeps the reply.
type exchange struct {
	endpoint Endpoint
	// fields holds what the library cannot express, and extra what the user adds. They are laid over its body in turn.
	fields, extra map[string]any

	status int
	header http.Header
	body   []byte
	fault  *run.Fault
}

// openAI has no key and no address: Do supplies both.
func (x *exchange) openAI() *openai.Client {
	return openai.NewClientWithConfig(openai.ClientConfig{HTTPClient: x})
}

// Do implements the client interface of both libraries. It always returns an error; the outcome is in x.
func (x *exchange) Do(built *http.Request) (*http.Response, error) {
	body, err := x.amend(built)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(built.Context(), http.MethodPost, x.endpoint.URL(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = built.Header
	response, err := x.endpoint.Send(request)
	if err != nil {
		x.fault = run.FaultOf(err)
		return nil, errKept
	}
	defer response.Body.Close()
	x.status, x.header = response.StatusCode, response.Header
	x.body, err = ReadReply(response.Body)
	switch {
	case x.status >= http.StatusMultipleChoices:
		// The status says enough, even if the body was cut.
	case errors.Is(err, errReplyTooLarge):
		x.fault = run.Faultf(run.ClassLostCall, "%v", err)
	case err != nil:
		x.fault = transportFault(built.Context(), err, true)
	}
	return nil, errKept
}

func (x *exchange) amend(built *http.Request) ([]byte, error) {
	body, err := io.ReadAll(built.Body)
	if err != nil || len(x.fields)+len(x.extra) == 0 {
		return body, err
	}
	merged, err := overlay(body, x.fields, x.extra)
	if err != nil {
		return nil, err
	}
	return json.Marshal(merged)
}

// overlay applies each patch as RFC 7386 does: objects merge and null removes. A user's {reasoning: {summary: auto}}
// thus keeps the effort beside it. Values that no patch names are not decoded.
func overlay(object json.RawMessage, patches ...map[string]any) (map[string]any, error) {
	fields := map[string]json.RawMessage{} // Given none, the library would make a large one.
	if len(object) > 0 && object[0] == '{' {
		if err := json.Unmarshal(object, &fields); err != nil {
			return nil, err
		}
	}
	merged := make(map[string]any, len(fields))
	for name, value := range fields {
		merged[name] = value
	}
	for _, patch := range patches {
		for name, value := range patch {
			switch value := value.(type) {
			case nil:
				delete(merged, name)
			case map[string]any:
				old, err := json.Marshal(merged[name])
				if err != nil {
					return nil, err
				}
				if merged[name], err = overlay(old, value); err != nil {
					return nil, err
				}
			default:
				merged[name] = value
			}
		}
	}
	return merged, nil
}
