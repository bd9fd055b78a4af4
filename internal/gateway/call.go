package gateway

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"aievals/internal/meter"
	"aievals/internal/provider"
	"aievals/internal/run"
)

const (
	// maxStreamBytes is far above MaxReplyBytes, because each token comes in an envelope of its own.
	maxStreamBytes = 8 * provider.MaxReplyBytes
	countTimeout   = time.Minute
	// writeTimeout keeps an agent that stops reading from holding a call open, during which no time limit applies.
	writeTimeout = time.Minute
)

// passedHeader matches the headers by which agents switch on features of an API. Others could pick an account or a route.
var passedHeader = regexp.MustCompile(`(?i)^(accept|user-agent|originator|session.id|anthropic-(version|beta)|openai-beta|x-(app|codex-.*|openai-.*))$`)

// errLeft ends a call whose agent has given up while it waited for a limit.
var errLeft = run.Faultf(run.ClassCancelled, "the agent left before its call was sent")

// call takes one turn for the agent.
func (g *Gateway) call(w http.ResponseWriter, r *http.Request, body []byte) {
	var number int
	g.note(func(record *Record) {
		record.Calls++
		number, record.Unsent = record.Calls, false
	})
	onReply := func(provider.Reply) {}
	if g.options.OnCall != nil {
		onReply = g.options.OnCall(body)
	}
	header, out := headerFor(r), &relay{w: w}
	var reply provider.Reply
	body, err := g.options.Endpoint.Impose(g.options.Model, header, body)
	// An agent with a timeout of its own may give up while its call waits for a limit, and ask again. Were the first call
	// still made, that wait would cost the attempt money and a turn.
	wanted, withdraw := context.WithCancelCause(g.ctx)
	defer withdraw(nil)
	watchAgent := func() (commit func() bool) {
		return sync.OnceValue(context.AfterFunc(r.Context(), func() { withdraw(errLeft) }))
	}
	commit := watchAgent()
	if err == nil {
		size := meter.Request{Bytes: len(body), MaxOutput: maxOutput(body), ReplyBytes: func() int { return reply.Message.Size() }}
		err = g.options.Tab.Call(wanted, size, func(ctx context.Context) (usage *run.Usage, err error) {
			if !commit() {
				return nil, errLeft
			}
			out.held.Reset()
			reply, err = g.send(ctx, header, body, out)
			if fault, ok := errors.AsType[*run.Fault](err); ok && out.begun {
				fault.Midway = fault.Class.Transient()
			} else if ok && fault.Class == run.ClassRateLimit {
				commit = watchAgent()
			}
			return reply.Usage, err
		})
	}
	if reply.Message.Role != "" {
		onReply(reply)
	}
	if err == nil {
		g.note(func(record *Record) { record.Abandoned = r.Context().Err() != nil })
		out.flush()
		return
	}
	if errors.Is(err, errLeft) {
		g.note(func(record *Record) { record.Unsent = record.Unsent || record.Calls == number })
		return
	}
	g.fail(err)
	if out.begun {
		// Ending the body properly would pass half a reply for a whole one.
		panic(http.ErrAbortHandler)
	}
	// No agent retries a 400.
	writeError(w, http.StatusBadRequest, "the attempt is over: "+err.Error())
}

// maxOutput is the cap on output that a request sets, for all of its n replies, or 0.
func maxOutput(body []byte) int64 {
	field := gjson.GetManyBytes(body, "max_tokens", "max_completion_tokens", "max_output_tokens", "n")
	return max(field[0].Int(), field[1].Int(), field[2].Int(), 0) * max(field[3].Int(), 1)
}

func headerFor(r *http.Request) http.Header {
	header := http.Header{"Content-Type": {"application/json"}}
	for name, values := range r.Header {
		if passedHeader.MatchString(name) {
			header[name] = values
		}
	}
	return header
}

func (g *Gateway) post(ctx context.Context, url string, header http.Header, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header.Clone()
	return g.options.Endpoint.Send(request)
}

// send makes one request. The end of a good reply is left in out, for the meter to settle first.
func (g *Gateway) send(ctx context.Context, header http.Header, body []byte, out *relay) (provider.Reply, error) {
	endpoint := g.options.Endpoint
	response, err := g.post(ctx, endpoint.URL(), header, body)
	if err != nil {
		return provider.Reply{}, err
	}
	defer response.Body.Close()
	out.contentType = response.Header.Get("Content-Type")
	answered := response.StatusCode < http.StatusMultipleChoices
	if answered && strings.HasPrefix(out.contentType, "text/event-stream") {
		return g.stream(response.Body, out)
	}
	data, err := provider.ReadReply(response.Body)
	if answered && err != nil {
		return provider.Reply{}, endpoint.Lost(err)
	}
	out.held.Write(endpoint.ScrubBytes(data))
	reply, err := endpoint.ReadReply(g.options.Model, response.StatusCode, response.Header, data)
	if err == nil && gjson.GetBytes(body, "stream").Bool() {
		// An agent cannot read this. It would stop, which scores as the model's failure, or pay for every turn twice.
		return provider.Reply{Usage: reply.Usage}, run.Faultf(run.ClassBadRequest,
			"the agent asked for a stream and the provider sent a whole reply (%s): use a server that streams", out.contentType)
	}
	return reply, err
}

// stream passes events on as they come. It holds back those before the model's first output, so that a stream which
// opens and then fails, as an overloaded provider's does, can still be retried.
func (g *Gateway) stream(body io.Reader, out *relay) (provider.Reply, error) {
	endpoint := g.options.Endpoint
	stream := endpoint.NewStream(g.options.Model)
	lines := bufio.NewScanner(io.LimitReader(body, maxStreamBytes))
	lines.Buffer(nil, provider.MaxReplyBytes)
	var data []byte
	for more := true; more && !stream.Ended(); {
		more = lines.Scan()
		out.held.Write(endpoint.ScrubBytes(lines.Bytes()))
		out.held.WriteByte('\n')
		if field, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(append(data, field...), '\n')
		}
		if len(lines.Bytes()) > 0 {
			continue
		}
		if err := stream.Add(data); err != nil {
			return provider.Reply{Usage: stream.Usage()}, brokenOff(err, out.begun)
		}
		data = data[:0]
		if more && stream.Begun() && !stream.Finishing() {
			out.flush()
		}
	}
	if err := lines.Err(); err != nil && !stream.Ended() {
		return provider.Reply{}, endpoint.Lost(err)
	}
	return stream.Reply()
}

// brokenOff counts a call as lost, and not as free, if the provider failed it after the model had written.
func brokenOff(err error, begun bool) error {
	if begun && run.FaultOf(err).Class.Transient() {
		return run.Faultf(run.ClassLostCall, "the stream broke off with %v", err)
	}
	return err
}

// count passes on a request to count tokens. That is free and no turn, and agents manage without an answer.
func (g *Gateway) count(w http.ResponseWriter, r *http.Request, body []byte, suffix string) {
	g.counting.Lock()
	defer g.counting.Unlock()
	ctx, cancel := context.WithTimeout(r.Context(), countTimeout)
	defer cancel()
	url, query, hasQuery := strings.Cut(g.options.Endpoint.URL(), "?")
	if url += suffix; hasQuery {
		url += "?" + query
	}
	response, err := g.post(ctx, url, headerFor(r), body)
	if err == nil {
		defer response.Body.Close()
		body, err = provider.ReadReply(response.Body)
	}
	if err != nil || response.StatusCode != http.StatusOK {
		writeError(w, http.StatusNotFound, "the provider did not count the tokens")
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(g.options.Endpoint.ScrubBytes(body))
}

// relay holds a reply back until flush. None of the provider's headers but the type go on: they name the account.
type relay struct {
	w           http.ResponseWriter
	contentType string
	held        bytes.Buffer
	// begun: the agent has part of the reply, so the call cannot be made again.
	begun bool
}

// flush ignores a failure to write, which only means that the agent has left.
func (r *relay) flush() {
	if !r.begun {
		r.w.Header().Set("Content-Type", r.contentType)
		r.begun = true
	}
	connection := http.NewResponseController(r.w)
	_ = connection.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, _ = r.w.Write(r.held.Bytes())
	r.held.Reset()
	_ = connection.Flush()
}
