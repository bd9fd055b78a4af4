package provider

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// maxStreamBytes is far above maxReplyBytes, because each token comes in an envelope of its own.
const maxStreamBytes = 8 * maxReplyBytes

// assembler puts a streamed reply together again, so that it is read by the same rules as a whole one.
type assembler interface {
	add(event gjson.Result, p *progress)
	// whole is the body that the provider would have sent without a stream.
	whole(finish string) object
}

// progress is how far a stream has come.
type progress struct {
	// begun: some of the model's own output has come, as opposed to openings and pings. ended: so has the last event.
	begun, ended bool
	// finish is why the model stopped writing, once it has.
	finish string
}

func (e Endpoint) readStream(ctx context.Context, model run.Model, body io.Reader, listener Listener) (Reply, *run.Fault) {
	api := e.api()
	parts := api.stream()
	var p progress
	var usages []gjson.Result
	// Until the model has stopped writing, a count of its output is not the bill.
	usage := func() *run.Usage {
		if p.finish == "" {
			return nil
		}
		return api.readUsage(usages...)
	}
	take := func(data []byte) *run.Fault {
		event := parse(data)
		for _, found := range []gjson.Result{event.Get("usage"), event.Get("message.usage"), event.Get("response.usage")} {
			if found.IsObject() {
				usages = append(usages, found)
			}
		}
		switch fault := classify(http.StatusOK, nil, event, data); {
		case fault != nil && p.begun && fault.Class.Outcome() != run.OutcomeFail:
			return run.Faultf(run.ClassLostCall, "the stream broke off with %v", fault)
		case fault != nil:
			return fault
		case string(data) == "[DONE]":
			p.ended = true
		case !event.Exists() && bytes.HasPrefix(data, []byte("{")):
			return run.Faultf(run.ClassLostCall, "an event of the stream is not whole: %s", data)
		default:
			parts.add(event, &p)
		}
		return nil
	}

	lines := bufio.NewScanner(io.LimitReader(body, maxStreamBytes))
	lines.Buffer(nil, maxReplyBytes)
	var data []byte
	for more := true; more && !p.ended; {
		more = lines.Scan()
		listener.Hold(e.scrubBytes(lines.Bytes()))
		listener.Hold([]byte("\n"))
		if field, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(append(data, field...), '\n')
		}
		if len(lines.Bytes()) > 0 {
			continue
		}
		if fault := take(bytes.TrimSpace(data)); fault != nil {
			reply := Reply{Usage: usage()}
			if p.begun && fault.Class.Outcome() == run.OutcomeFail {
				reply.Message.Role = run.RoleAssistant
			}
			return reply, fault
		}
		data = data[:0]
		if more && p.begun && p.finish == "" && !p.ended {
			listener.Flush()
		}
	}
	if err := lines.Err(); err != nil && !p.ended {
		return Reply{Usage: usage()}, transportFault(ctx, err, true)
	}
	// The last event proves nothing: proxies close a stream that was cut with [DONE], and some servers never send it.
	whole, err := json.Marshal(parts.whole(p.finish))
	if p.finish == "" || err != nil {
		return Reply{}, run.Faultf(run.ClassLostCall, "the stream ended before the reply was whole")
	}
	return api.readReply(model, gjson.ParseBytes(whole), usage())
}
