package provider

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/aws/smithy-go/eventstream"

	"aievals/internal/run"
)

// maxReplyBytes bounds a reply's body. The longest that a model can write today is a few megabytes.
const maxReplyBytes = 32 << 20

var errTooLarge = fmt.Errorf("the reply is larger than %d MiB", maxReplyBytes>>20)

// Listener hears a successful reply as it arrives, with the key taken out.
type Listener interface {
	// Start begins a reply, and voids what is held of an earlier one.
	Start(contentType string)
	Hold(data []byte)
	// Flush says that what is held may be passed on. It is not called before the model's first output, so that a stream
	// which opens and then fails can be asked for again, nor after its last, on which a client would act.
	Flush()
}

// Complete makes one model call, without retry and with no deadline but that of ctx. Every error is a *run.Fault.
// Beside one, the Reply still holds the usage, if the provider reported it, and the text of a refusal.
func Complete(ctx context.Context, endpoint Endpoint, model run.Model, request Request) (Reply, error) {
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}}
	body, err := endpoint.encode(model, header, request)
	if err != nil {
		return Reply{}, run.Faultf(run.ClassBadRequest, "cannot build the request: %v", err)
	}
	reply, err := endpoint.Call(ctx, model, header, body, nil)
	if err != nil || slices.ContainsFunc(request.Messages, func(m Message) bool { return m.Role == run.RoleTool }) {
		return reply, err
	}
	return reply.UnlessUnwritten()
}

// UnlessUnwritten turns a reply without a token into a lost call, since a model that chooses silence spends one on it.
// It does not apply after a tool's result, where some servers end a chat so.
func (r Reply) UnlessUnwritten() (Reply, error) {
	if r.StopReason == StopEnd && r.Message.Text+r.Message.Reasoning == "" && r.Usage != nil && r.Usage.Output == 0 {
		return Reply{Usage: r.Usage, CostUSD: r.CostUSD}, run.Faultf(run.ClassLostCall, "the reply is empty, and the model wrote no token")
	}
	return r, nil
}

// Call is Complete for a request that is already built. listener may be nil.
func (e Endpoint) Call(ctx context.Context, model run.Model, header http.Header, body []byte, listener Listener) (Reply, error) {
	if err := e.open(ctx); err != nil {
		return Reply{}, err
	}
	reply, fault := e.withFittingCap(model, body, func(body []byte) (Reply, *run.Fault) {
		return e.withoutRefused(model, body, listener != nil, func(body []byte) (Reply, *run.Fault) {
			return e.exchange(ctx, model, header, body, listener)
		})
	})
	if fault == nil {
		fault = e.checkPromptWasRead(model, body, reply.Usage)
	}
	e.scrubMessage(&reply.Message)
	if fault == nil {
		return reply, nil
	}
	if fault.Stale = fault.Class == run.ClassAuth && e.Credentials != nil; fault.Stale {
		e.Credentials.Refused(e.credential)
	}
	return reply, e.safe(fault)
}

func (e Endpoint) exchange(ctx context.Context, model run.Model, header http.Header, body []byte, listener Listener) (Reply, *run.Fault) {
	address, header, sent := e.route(model, header, body)
	response, fault := e.send(ctx, http.MethodPost, address, header, sent)
	if fault != nil {
		return Reply{}, fault
	}
	defer response.Body.Close()
	contentType, answered := response.Header.Get("Content-Type"), response.StatusCode < http.StatusMultipleChoices
	if answered && e.dropsTools(ctx, model, response.Header, body) {
		return Reply{}, run.Faultf(run.ClassUnsupported, "llama.cpp left the tools out, since its chat template has none: give it one with --chat-template-file")
	}
	heard := &heardBody{ReadCloser: response.Body, pulse: PulseOf(ctx)}
	if strings.HasPrefix(contentType, awsEvents) {
		contentType, heard.ReadCloser = "text/event-stream", &unframed{ReadCloser: response.Body, decoder: eventstream.NewDecoder()}
	}
	if listener != nil {
		listener.Start(contentType)
	}
	if answered && IsStream(contentType) {
		return e.readStream(ctx, model, heard, listener)
	}
	// A failure's status says enough, even if its body was cut.
	data, err := readAll(heard)
	if answered && err != nil {
		return Reply{}, transportFault(ctx, err, true)
	}
	if listener != nil {
		listener.Hold(e.scrubBytes(data))
	}
	heard.pulse.noteTimings(data)
	whole := parse(data)
	billed := e.api().readBill(whole.Get("usage"))
	if fault := classify(response.StatusCode, response.Header, whole, data); fault != nil {
		return billed, fault
	}
	if !whole.IsObject() {
		return Reply{}, run.Faultf(run.ClassLostCall, "the reply is not a whole JSON object: %s", bytes.TrimSpace(data))
	}
	return e.api().readReply(model, whole, billed)
}

// IsStream reports whether a reply of this type comes as events.
func IsStream(contentType string) bool {
	return strings.HasPrefix(strings.ToLower(contentType), "text/event-stream")
}

// Count asks the provider to count the tokens of a request. It returns the answer's body, or nil if there is none.
func (e Endpoint) Count(ctx context.Context, header http.Header, body []byte) []byte {
	// These two count at addresses, and in forms, of their own.
	if e.Cloud == Vertex || e.invokes() || e.open(ctx) != nil {
		return nil
	}
	response, fault := e.send(ctx, http.MethodPost, e.URL()+e.api().CountPath, header, body)
	if fault != nil {
		return nil
	}
	defer response.Body.Close()
	if body, err := readAll(response.Body); err == nil && response.StatusCode == http.StatusOK {
		return e.scrubBytes(body)
	}
	return nil
}

func readAll(body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, maxReplyBytes+1))
	if len(data) > maxReplyBytes {
		err = errTooLarge
	}
	return data, err
}
