package script

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"aievals/internal/engine"
)

// stubBytes bounds the record of calls, each of which counts as at least callBytes.
const stubBytes, callBytes = 16 << 20, 1 << 10

// stub is the outside world's HTTP, as the case declares it.
type stub struct {
	session *Session
	routes  []engine.Route
	serving chan struct{}

	mutex    sync.Mutex
	answered []int
	calls    []engine.Call
	recorded int
}

func newStub(session *Session, routes []engine.Route) *stub {
	return &stub{session: session, routes: routes, serving: make(chan struct{}, requestsAtOnce), answered: make([]int, len(routes))}
}

// Calls lists the requests that the HTTP stub has received, in order, whether or not a route matched.
func (s *Session) Calls() []engine.Call {
	if s.stub == nil {
		return nil
	}
	s.stub.mutex.Lock()
	defer s.stub.mutex.Unlock()
	return slices.Clone(s.stub.calls)
}

// flooded reports whether calls are missing from the record, so that no check on it can be trusted.
func (s *stub) flooded() bool {
	if s == nil {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.recorded > stubBytes
}

func (s *stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.serving <- struct{}{}
	defer func() { <-s.serving }()
	body, _ := io.ReadAll(io.LimitReader(r.Body, requestBytes+1))
	call := engine.Call{
		Method: r.Method, Path: r.URL.Path, Body: s.session.fromStub(string(body)),
		Query: s.flatten(r.URL.Query(), func(name string) string { return name }), Headers: s.flatten(r.Header, strings.ToLower),
	}
	response := s.record(call, len(body) > requestBytes)
	if json.Valid([]byte(response.Body)) {
		w.Header().Set("Content-Type", "application/json")
	}
	for name, value := range response.Headers {
		w.Header().Set(name, s.session.toStub(value))
	}
	w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
	_, _ = io.WriteString(w, s.session.toStub(response.Body))
}

func (s *stub) flatten(values map[string][]string, rename func(string) string) map[string]string {
	if len(values) == 0 {
		return nil
	}
	flat := map[string]string{}
	for name, list := range values {
		flat[rename(name)] = s.session.fromStub(strings.Join(list, ","))
	}
	return flat
}

func (s *stub) record(call engine.Call, cut bool) engine.Response {
	size := max(len(marshal(call)), callBytes)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.recorded += size; cut || s.recorded > stubBytes {
		s.recorded = stubBytes + 1
		return engine.Response{Status: http.StatusRequestEntityTooLarge}
	}
	s.calls = append(s.calls, call)
	for i, route := range s.routes {
		matches, _ := path.Match(route.Path, call.Path)
		if !matches && route.Path != call.Path || route.Method != "" && !strings.EqualFold(route.Method, call.Method) {
			continue
		}
		if s.answered[i]++; len(route.Responses) == 0 {
			return engine.Response{}
		}
		return route.Responses[min(s.answered[i], len(route.Responses))-1]
	}
	return engine.Response{Status: http.StatusNotFound, Body: string(marshal(map[string]string{"error": "no route for " + call.Method + " " + call.Path}))}
}
