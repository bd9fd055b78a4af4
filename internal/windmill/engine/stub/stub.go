// Package stub is the outside world's HTTP, as a case declares it.
package stub

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"aievals/internal/windmill/engine"
)

// Host stands for the stub's address, which differs from run to run. Cases write http://stub.invalid in arguments,
// variables, resources and prompts. An engine replaces it in all that enters a script, its code included, and puts it
// back in all that leaves one, so callers never see the real address.
const Host = "stub.invalid"

const (
	// recordBytes bounds the record of calls, each of which counts as at least callBytes.
	recordBytes, callBytes    = 16 << 20, 1 << 10
	bodyBytes, requestsAtOnce = 4 << 20, 8
)

// Stub answers requests and records them. A nil one has received none.
type Stub struct {
	routes           []engine.Route
	toCode, fromCode func(string) string
	serving          chan struct{}

	mutex    sync.Mutex
	answered []int
	calls    []engine.Call
	recorded int
}

// New makes a Stub. toCode changes the text of its answers, and fromCode that of the calls that it records.
func New(routes []engine.Route, toCode, fromCode func(string) string) *Stub {
	return &Stub{
		routes: routes, toCode: toCode, fromCode: fromCode,
		serving: make(chan struct{}, requestsAtOnce), answered: make([]int, len(routes)),
	}
}

// Calls lists the requests received, in order, whether or not a route matched.
func (s *Stub) Calls() []engine.Call {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.calls)
}

// Flooded reports whether calls are missing from the record, so that no check on it can be trusted.
func (s *Stub) Flooded() bool {
	if s == nil {
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.recorded > recordBytes
}

func (s *Stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.serving <- struct{}{}
	defer func() { <-s.serving }()
	body, _ := io.ReadAll(io.LimitReader(r.Body, bodyBytes+1))
	call := engine.Call{
		Method: r.Method, Path: s.fromCode(r.URL.Path), Body: s.fromCode(string(body)),
		Query: s.flatten(r.URL.Query(), func(name string) string { return name }), Headers: s.flatten(r.Header, strings.ToLower),
	}
	response := s.record(call, len(body) > bodyBytes)
	if json.Valid([]byte(response.Body)) {
		w.Header().Set("Content-Type", "application/json")
	}
	for name, value := range response.Headers {
		w.Header().Set(name, s.toCode(value))
	}
	w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
	_, _ = io.WriteString(w, s.toCode(response.Body))
}

func (s *Stub) flatten(values map[string][]string, rename func(string) string) map[string]string {
	if len(values) == 0 {
		return nil
	}
	flat := map[string]string{}
	for name, list := range values {
		flat[rename(name)] = s.fromCode(strings.Join(list, ","))
	}
	return flat
}

func (s *Stub) record(call engine.Call, cut bool) engine.Response {
	encoded, _ := json.Marshal(call) // Strings always encode.
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.recorded += max(len(encoded), callBytes); cut || s.recorded > recordBytes {
		s.recorded = recordBytes + 1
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
	body, _ := json.Marshal(map[string]string{"error": "no route for " + call.Method + " " + call.Path})
	return engine.Response{Status: http.StatusNotFound, Body: string(body)}
}
