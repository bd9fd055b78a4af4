package provider

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"regexp"
	"sync"

	"github.com/segmentio/encoding/json"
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
	// wrote: the latest event held output of the model's own, as opposed to openings and pings. begun: some event has.
	wrote, begun bool
	// ended: the last event has come.
	ended bool
	// finish is why the model stopped writing, once it has.
	finish string
}

// lasting chooses between two reasons for a reply's end. Proxies close a stream with a "stop" of their own, which must
// not hide that the reply was cut off, filtered or broken.
func lasting(earlier, later string) string {
	if later == "" {
		return earlier
	}
	if stop, fault := Ending(earlier, ""); fault != nil || stop == StopLength {
		return earlier
	}
	return later
}

var (
	// keepAlive matches the only data that may be other than JSON. Anything else is an error's text, or part of a lost event.
	keepAlive = regexp.MustCompile(`(?i)^\W*(ping|keep.?alive|heartbeat)?\W*$`)
	// outputCount matches the fields from which a usage object gives the output.
	outputCount = regexp.MustCompile(`"(output|completion|total)_tokens"`)
)

// stream is a reply that is being read.
type stream struct {
	progress
	api    *API
	parts  assembler
	usages []gjson.Result
	// counted: there has been a count of output since the model stopped writing. An earlier one is not the bill.
	counted bool
}

func (s *stream) bill() Reply {
	if !s.counted {
		return Reply{}
	}
	return s.api.readBill(s.usages...)
}

// take reads an event. It runs for every token, so it looks for errors and usage only where their words occur.
func (s *stream) take(data []byte) *run.Fault {
	event := parse(data)
	switch s.wrote = false; {
	case string(data) == "[DONE]":
		s.ended = true
	case !event.Exists() && len(data) > 0 && !keepAlive.Match(data):
		return run.Faultf(run.ClassLostCall, "an event of the stream is not whole: %s", data)
	default:
		s.parts.add(event, &s.progress)
	}
	if bytes.Contains(data, []byte(`_tokens"`)) {
		for _, path := range []string{"usage", "message.usage", "response.usage", "x_groq.usage"} {
			if found := event.Get(path); found.IsObject() {
				// Some servers count in every event. The first count may hold the prompt's alone.
				s.usages = append(s.usages[:min(len(s.usages), 8)], found)
				s.counted = s.counted || s.finish != "" && outputCount.MatchString(found.Raw)
				break
			}
		}
	}
	if bytes.Contains(data, []byte(`"error"`)) {
		// What a row of the tables calls a bad request must not be drawn again, whenever it comes.
		row, fault := classifyByRow(http.StatusOK, nil, event, data)
		if fault != nil && s.begun && fault.Class.Outcome() != run.OutcomeFail && (fault.Class != run.ClassBadRequest || row.words == nil) {
			return run.Faultf(run.ClassLostCall, "the stream broke off with %v", fault)
		} else if fault != nil {
			return fault
		}
	}
	s.begun = s.begun || s.wrote
	return nil
}

func (e Endpoint) readStream(ctx context.Context, model run.Model, body *heardBody, listener Listener) (Reply, *run.Fault) {
	s := stream{api: e.api(), parts: e.api().stream()}
	lines := bufio.NewScanner(io.LimitReader(body, maxStreamBytes))
	buffer := lineBuffers.Get().(*[4096]byte)
	defer lineBuffers.Put(buffer)
	lines.Buffer(buffer[:], maxReplyBytes)
	var data []byte
	failed, ping := false, false
	for more := true; more && !s.ended; {
		more = lines.Scan()
		line := bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))
		if listener != nil {
			listener.Hold(e.scrubBytes(line))
			listener.Hold([]byte("\n"))
		}
		if field, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			data = append(append(data, field...), '\n')
		} else if name, ok := bytes.CutPrefix(line, []byte("event:")); ok {
			name = bytes.TrimSpace(name)
			failed, ping = string(name) == "error", string(name) == "ping"
		} else if bytes.HasPrefix(line, []byte("error:")) || bytes.HasPrefix(line, []byte("{")) {
			// Servers that fail in mid-stream do not all keep to the format.
			data, failed = append(data, bytes.TrimPrefix(line, []byte("error:"))...), true
		}
		if len(line) > 0 {
			continue
		}
		if ping {
			data, ping = data[:0], false
		}
		body.pulse.noteTimings(data)
		fault := s.take(bytes.TrimSpace(data))
		if fault == nil && failed {
			fault = run.Faultf(run.ClassLostCall, "the stream broke off with %s", data)
		}
		if fault != nil {
			reply := s.bill()
			if s.begun && fault.Class != run.ClassLostCall {
				reply.Message.Role = run.RoleAssistant
			}
			return reply, fault
		}
		if data = data[:0]; s.wrote {
			body.pulse.Write()
		}
		if listener != nil && more && s.begun && s.finish == "" && !s.ended {
			listener.Flush()
		}
	}
	if err := lines.Err(); err != nil && !s.ended {
		return s.bill(), transportFault(ctx, err, true)
	}
	body.drain()
	// The last event proves nothing: proxies close a stream that was cut with [DONE], and some servers never send it.
	whole, err := json.Marshal(s.parts.whole(s.finish))
	if s.finish == "" || err != nil {
		return Reply{}, run.Faultf(run.ClassLostCall, "the stream ended before the reply was whole")
	}
	if len(whole) > maxReplyBytes {
		return s.bill(), transportFault(ctx, errTooLarge, true)
	}
	return s.api.readReply(model, gjson.ParseBytes(whole), s.bill())
}

var lineBuffers = sync.Pool{New: func() any { return new([4096]byte) }}
