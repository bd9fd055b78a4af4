package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"aievals/internal/project/input/document"
	"aievals/internal/sandbox"
)

// Who and where scripts are.
const (
	workspaceName = "evals"
	userName      = "admin"
	userEmail     = "admin@example.com"
)

// Together these bound the memory that a script can make its worker spend on requests.
const requestBytes, requestsAtOnce = 4 << 20, 8

// apiCall is one request of a script to the stand-in for Windmill's API.
type apiCall struct {
	*job
	request *http.Request
	body    []byte
}

// An endpoint answers with plainText, an error, or a value to send as JSON.
type endpoint func(apiCall) any

type plainText string

// apiError is an answer that a real server could have given.
type apiError struct {
	status  int
	message string
}

func (e *apiError) Error() string { return e.message }

func notFound(format string, args ...any) error {
	return &apiError{http.StatusNotFound, "Not found: " + fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return &apiError{http.StatusBadRequest, "Bad request: " + fmt.Sprintf(format, args...)}
}

var errUnserved = &apiError{http.StatusNotImplemented, "ai-evals does not stand in for this part of Windmill's API"}

// endpoints maps patterns to what serves them. W stands for /api/w/{workspace}.
func endpoints() map[string]endpoint {
	served := map[string]endpoint{
		"GET W/variables/get_value/{path...}": getVariableValue,
		"GET W/variables/get/{path...}":       getVariable,
		"GET W/variables/exists/{path...}":    variableExists,
		"POST W/variables/create":             createVariable,
		"POST W/variables/update/{path...}":   updateVariable,

		"GET W/resources/get_value_interpolated/{path...}": getResolvedResource,
		"GET W/resources/get_value/{path...}":              getResourceValue,
		"GET W/resources/get/{path...}":                    getResource,
		"GET W/resources/exists/{path...}":                 resourceExists,
		"GET W/resources/list":                             listResources,
		"POST W/resources/create":                          createResource,
		"POST W/resources/update_value/{path...}":          updateResource,

		"POST W/jobs/run/p/{path...}":                  startJob(runScript),
		"POST W/jobs/run/f/{path...}":                  startJob(runFlow),
		"POST W/jobs/run_wait_result/p/{path...}":      awaitJob(runScript),
		"POST W/jobs/run_wait_result/f/{path...}":      awaitJob(runFlow),
		"POST W/jobs/run_inline/preview":               queryDatatable,
		"POST W/jobs/run_wait_result/preview":          queryDatatable,
		"GET W/jobs_u/get/{id}":                        withRecord(getJob),
		"GET W/jobs_u/get_args/{id}":                   withRecord(getJobArgs),
		"GET W/jobs_u/get_root_job_id/{id}":            withRecord(getRootJobID),
		"GET W/jobs_u/completed/get_result/{id}":       withEnded(getJobResult),
		"GET W/jobs_u/completed/get_result_maybe/{id}": withRecord(getJobOutcome),
		"GET W/jobs_u/completed/get/{id}":              withEnded(getJob),
		"GET W/jobs/resume_urls/{id}/{nonce}":          getResumeURLs,
		"GET W/jobs/flow/user_states/{id}/{key...}":    getUserState,
		"POST W/jobs/flow/user_states/{id}/{key...}":   setUserState,
		"GET W/job_metrics/get_progress/{id}":          getProgress,
		"POST W/job_metrics/set_progress/{id}":         setProgress,
		"GET W/users/username_to_email/" + userName:    func(apiCall) any { return plainText(userEmail) },
		"GET W/users/whoami":                           whoAmI,
		"GET /api/users/whoami":                        whoAmI,
		"/":                                            func(apiCall) any { return errUnserved },
	}
	for _, read := range []string{"get/{id}", "get_result/{id}", "get_result_maybe/{id}"} {
		served["GET W/jobs/completed/"+read] = served["GET W/jobs_u/completed/"+read]
	}
	for _, route := range unservedJobReads {
		served["GET W/"+route] = refuseJobRead
	}
	return served
}

type jobKey struct{}

// routes is built on first use, and serves every session.
var routes struct {
	sync.Once
	http.ServeMux
}

func (s *Session) serveAPI(w http.ResponseWriter, r *http.Request) {
	routes.Do(func() {
		for pattern, serve := range endpoints() {
			routes.Handle(strings.Replace(pattern, " W/", " /api/w/{workspace}/", 1), serve)
		}
	})
	caller, _ := s.running.Load(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	j, known := caller.(*job)
	if !known || !j.beginRequest() {
		http.Error(w, "Unauthorized", http.StatusUnauthorized)
		return
	}
	defer j.requests.Done()
	j.calledAPI.Store(true)
	j.serving <- struct{}{}
	defer func() { <-j.serving }()
	routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), jobKey{}, j)))
}

func (j *job) beginRequest() bool {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if !j.ended {
		j.requests.Add(1)
	}
	return !j.ended
}

func (serve endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	j := r.Context().Value(jobKey{}).(*job)
	var answer any
	if body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, requestBytes)); err != nil {
		answer = &apiError{http.StatusRequestEntityTooLarge, err.Error()}
	} else {
		answer = serve(apiCall{j, r, []byte(j.session.fromStub(string(body)))})
	}
	status, text := http.StatusOK, ""
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	switch answer := answer.(type) {
	case error:
		status, text = j.noteError(r, answer), answer.Error()
	case plainText:
		text = string(answer)
	default:
		w.Header().Set("Content-Type", "application/json")
		text = string(document.Encode(answer))
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, j.session.toStub(text))
}

// noteError keeps what must decide the job's outcome even if the script catches it, and returns the HTTP status.
func (j *job) noteError(r *http.Request, err error) int {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if errors.Is(err, errUnserved) {
		j.unserved = r.Method + " " + r.URL.Path[:min(len(r.URL.Path), 200)]
	}
	if known, ok := errors.AsType[*apiError](err); ok {
		return known.status
	}
	if capped, ok := errors.AsType[*failure](err); ok {
		j.capped = capped.result
	} else if j.ctx.Err() == nil {
		j.fault = err
	}
	return http.StatusInternalServerError
}

func (c apiCall) path() string {
	return c.request.PathValue("path")
}

// decodeToKeep reads the body of a request that stores it.
func (c apiCall) decodeToKeep(into any) error {
	if err := json.Unmarshal(c.body, into); err != nil {
		return &apiError{http.StatusUnprocessableEntity, "Failed to deserialize the JSON body: " + err.Error()}
	}
	return c.reserve(len(c.body) + len(c.request.URL.Path))
}

func (c apiCall) reserve(bytes int) error {
	if c.session.reserve(bytes) {
		return nil
	}
	return capFailure(sandbox.CapOutput, "the script stored more than %d MiB in the workspace", storeBytes>>20)
}

func whoAmI(apiCall) any {
	return map[string]any{"username": userName, "email": userEmail, "is_admin": true}
}
