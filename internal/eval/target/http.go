package target

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"regexp"
	"slices"
	"sync/atomic"

	"aievals/internal/eval/template"
	"aievals/internal/model/provider"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

// service is a target that is asked over HTTP.
type service struct {
	*config.HTTPTarget
	// values are those of the variables that the settings refer to.
	values  map[string]string
	address *url.URL
	secrets *secrets
	// fresh opens a connection for each request.
	pooled, fresh *http.Transport
}

func newService(settings *config.HTTPTarget, values map[string]string, hidden *secrets) (*service, error) {
	address, err := url.Parse(expand(settings.URL, values))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("expected a url that starts with http:// or https://")
	}
	pooled, fresh := http.DefaultTransport.(*http.Transport).Clone(), http.DefaultTransport.(*http.Transport).Clone()
	pooled.MaxIdleConnsPerHost, fresh.DisableKeepAlives = pooled.MaxIdleConns, true
	return &service{settings, values, address, hidden, pooled, fresh}, nil
}

func (s *service) line() line                   { return s }
func (s *service) close()                       { s.pooled.CloseIdleConnections() }
func (s *service) ready(context.Context) error  { return nil }
func (s *service) hangUp(context.Context) error { return nil }

func (s *service) hasDefaultBody() bool {
	return s.Body == nil && s.Method != http.MethodGet
}

// sends reports whether a part of the question is in the request.
func (s *service) sends(part string) bool {
	return s.hasDefaultBody() || regexp.MustCompile(`\{[{%][^}]*\b`+part+`\b`).MatchString(fmt.Sprint(s.Body, s.Headers, s.Query))
}

// typed matches a template that asks for a number.
var typed = regexp.MustCompile(`\|\s*(int|float)\s*-?\}\}$`)

// fill makes the parts of a request. The body is filled value by value, so that no text can change its shape.
func (s *service) fill(q question) (header http.Header, query url.Values, body []byte, err error) {
	vars := maps.Clone(q["vars"].(object))
	maps.Copy(vars, q)
	// The variables are filled in with the rest, so that neither they nor a case's text is ever read as a template.
	source := func(written string) string {
		return config.Reference.ReplaceAllStringFunc(written, func(found string) string {
			name := found[2 : len(found)-1]
			vars["environment_"+name] = s.values[name]
			return "{{ environment_" + name + " }}"
		})
	}
	text := func(written string) string {
		filled, failure := template.Text(source(written), vars)
		err = errors.Join(err, failure)
		return filled
	}
	var value func(written any) any
	value = func(written any) any {
		switch written := written.(type) {
		case object:
			filled := object{}
			for key, item := range written {
				filled[key] = value(item)
			}
			return filled
		case []any:
			filled := slices.Clone(written)
			for i, item := range written {
				filled[i] = value(item)
			}
			return filled
		case string:
			if template.Is(written) {
				switch filled, _, _ := template.Value(source(written), vars); filled.(type) {
				case object, []any:
					return filled
				case json.Number:
					if typed.MatchString(written) {
						return filled
					}
				}
			}
			return text(written)
		}
		return written
	}

	header, query = http.Header{"Accept": {"application/json, */*"}}, url.Values{}
	if s.hasDefaultBody() {
		body = q.encode()
	} else if s.Body != nil {
		body, _ = json.Marshal(value(s.Body)) // It holds only JSON's values.
	}
	if body != nil {
		header.Set("Content-Type", "application/json")
	}
	for name, written := range s.Headers {
		header.Set(name, text(written))
	}
	for name, written := range s.Query {
		query.Set(name, text(written))
	}
	return header, query, body, err
}

func (s *service) ask(ctx context.Context, q question) ([]byte, error) {
	header, query, body, err := s.fill(q)
	if err != nil {
		return nil, run.Faultf(run.ClassTarget, "cannot make the request: %s", s.secrets.inFault(err.Error()))
	}
	address := *s.address
	if len(query) > 0 && address.RawQuery != "" {
		address.RawQuery += "&"
	}
	address.RawQuery += query.Encode()

	var connected, reused atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(c httptrace.GotConnInfo) {
		connected.Store(true)
		reused.Store(c.Reused)
	}})
	// No redirect is followed, since that would carry the headers elsewhere.
	send := func(transport *http.Transport) (status int, _ http.Header, data []byte, err error) {
		connected.Store(false)
		request, err := http.NewRequestWithContext(traced, s.Method, address.String(), bytes.NewReader(body))
		if err != nil {
			return 0, nil, nil, err
		}
		request.Header, request.Host = header, header.Get("Host")
		client := http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		response, err := client.Do(request)
		if err != nil {
			return 0, nil, nil, err
		}
		defer response.Body.Close()
		data, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
		return response.StatusCode, response.Header, data, err
	}
	status, answered, data, err := send(s.pooled)
	if status == 0 && reused.Load() && ctx.Err() == nil {
		// The service may have closed an idle connection, which is no crash.
		status, answered, data, err = send(s.fresh)
	}
	switch {
	case err != nil && ctx.Err() != nil && connected.Load():
		return nil, run.Faultf(run.ClassLostCall, "no whole answer came: %v", context.Cause(ctx))
	case err != nil && !connected.Load():
		return nil, run.Faultf(run.ClassConnection, "cannot reach the target: %s", s.secrets.inFault(cause(err)))
	case status >= http.StatusMultipleChoices:
		return nil, failureOf(status, answered, s.secrets.inFault(string(data)))
	case err != nil:
		return nil, &crash{"the target closed the connection without a whole answer: " + s.secrets.inFault(cause(err))}
	case len(data) > maxAnswerBytes:
		return nil, run.Faultf(run.ClassTarget, "the answer is larger than %d MiB", maxAnswerBytes>>20)
	case provider.IsStream(answered.Get("Content-Type")):
		return nil, run.Faultf(run.ClassTarget, "the target answered with a stream of events: ask it for a whole answer, or call it from a command")
	}
	return data, nil
}

// cause leaves out the address, which stays in the worker's settings.
func cause(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.Err
	} else if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Err.Error()
	} else if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err.Error()
	}
	return err.Error()
}

func failureOf(status int, header http.Header, said string) error {
	fault := run.Faultf(run.ClassTarget, "the target answered HTTP %d %s: %s", status, http.StatusText(status), said)
	switch {
	case status == http.StatusInternalServerError:
		return &crash{fault.Message}
	case status == http.StatusTooManyRequests:
		fault.Class = run.ClassRateLimit
	case status >= http.StatusBadGateway, status == http.StatusRequestTimeout:
		fault.Class = run.ClassProvider
	case status == http.StatusUnauthorized:
		fault.Class = run.ClassAuth
	case status < http.StatusBadRequest:
		fault.Message = fmt.Sprintf("the target answered HTTP %d: redirects are not followed, so url must be the final address", status)
	}
	fault.RetryAfter = provider.RetryAfter(header)
	return fault
}
