package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"aievals/internal/run"
)

const (
	requestTime = 2 * time.Minute
	answerBytes = 64 << 20
	// requestTries is for requests that read or delete. Any other is sent once, since it may have been carried out.
	requestTries = 5
)

// httpClient follows no redirect, which would take the token to another address.
var httpClient = &http.Client{
	Timeout:       requestTime,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// client calls Windmill's API as one user. A path that starts with W/ is inside the workspace.
type client struct {
	url, workspace, token string
	backoff               time.Duration
	// outage, if set, keeps the last fault that a read had to outlast.
	outage *error
}

// apiError is a request that failed. Its text holds no token.
type apiError struct {
	request string
	// status is 0 when no whole answer came.
	status int
	text   string
}

func (e *apiError) Error() string {
	if e.status == 0 {
		return e.request + ": " + e.text
	}
	return fmt.Sprintf("%s: %d %s", e.request, e.status, e.text)
}

// transient: the server, or the way to it, is at fault. Windmill reports its database's failures as 400.
func (e *apiError) transient() bool {
	return e.status == 0 || e.status >= 500 && !e.malformedPreview() || e.status == http.StatusTooManyRequests || e.status == http.StatusRequestTimeout ||
		strings.HasPrefix(e.text, "SqlErr") && !unfitForDatabase.MatchString(e.text)
}

// malformedPreview: Windmill runs a preview that has a malformed step, but cannot describe its job.
func (e *apiError) malformedPreview() bool {
	return e.status == http.StatusInternalServerError && strings.Contains(e.text, "Failed to parse flow module value")
}

// unfitForDatabase matches those of PostgreSQL's errors that what was sent is to blame for.
var unfitForDatabase = regexp.MustCompile(`violates check constraint|value too long|unsupported Unicode escape|invalid byte sequence`)

func isTransient(err error) bool {
	failed, ok := errors.AsType[*apiError](err)
	return ok && failed.transient()
}

func hasStatus(err error, status int) bool {
	failed, ok := errors.AsType[*apiError](err)
	return ok && failed.status == status
}

// rejection gives the server's words if it refused what a request held, as opposed to failing or refusing the sender.
func rejection(err error) (string, bool) {
	failed, ok := errors.AsType[*apiError](err)
	if !ok || failed.transient() || failed.status != http.StatusBadRequest && failed.status != http.StatusUnprocessableEntity {
		return "", false
	}
	return failed.text, true
}

func faultf(format string, args ...any) error {
	return run.Faultf(run.ClassEngine, "the Windmill server: "+format, args...)
}

func (c client) get(ctx context.Context, path string, into any) ([]byte, error) {
	for try := 1; ; try++ {
		got, err := c.send(ctx, http.MethodGet, path, nil)
		if err == nil && into != nil && json.Unmarshal(got, into) != nil {
			err = &apiError{request: nameOf(http.MethodGet, path), text: "the answer is not what Windmill gives: " + c.excerpt(got)}
		}
		if !isTransient(err) || try == requestTries {
			return got, err
		}
		if c.outage != nil {
			*c.outage = err
		}
		if err := pause(ctx, c.backoff<<(try-1)); err != nil {
			return nil, err
		}
	}
}

// remove sends a request that deletes something, which may be gone already. Those of executions that end together can
// deadlock in the server's database.
func (c client) remove(ctx context.Context, method, path string, body any) error {
	for try := 1; ; try++ {
		_, err := c.send(ctx, method, path, body)
		if hasStatus(err, http.StatusNotFound) {
			return nil
		}
		text, _ := rejection(err)
		if !isTransient(err) && !strings.Contains(text, "deadlock detected") || try == requestTries {
			return err
		}
		if err := pause(ctx, c.backoff<<(try-1)); err != nil {
			return err
		}
	}
}

// post returns the answer as text, which is how tokens, hashes and job ids come.
func (c client) post(ctx context.Context, path string, body any) (string, error) {
	got, err := c.send(ctx, http.MethodPost, path, body)
	return string(got), err
}

func (c client) send(ctx context.Context, method, path string, body any) ([]byte, error) {
	var content io.Reader
	if body != nil {
		data, err := json.Marshal(body)
		if err != nil {
			return nil, err
		}
		content = bytes.NewReader(data)
	}
	address := c.url + "/api/" + path
	if rest, ok := strings.CutPrefix(path, "W/"); ok {
		address = c.url + "/api/w/" + c.workspace + "/" + rest
	}
	request, err := http.NewRequestWithContext(ctx, method, address, content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	failed := &apiError{request: nameOf(method, path)}
	var got []byte
	response, err := httpClient.Do(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		got, err = io.ReadAll(io.LimitReader(response.Body, answerBytes+1))
	}
	if located, ok := errors.AsType[*url.Error](err); ok {
		err = located.Err
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		failed.text = c.excerpt([]byte(err.Error()))
	case len(got) > answerBytes:
		return nil, errTooLarge
	case response.StatusCode/100 != 2:
		failed.status, failed.text = response.StatusCode, cmp.Or(c.excerpt(got), http.StatusText(response.StatusCode))
	default:
		return got, nil
	}
	return nil, failed
}

var errTooLarge = errors.New("an answer is too large to read")

func nameOf(method, path string) string {
	path, _, _ = strings.Cut(strings.TrimPrefix(path, "W/"), "?")
	return method + " " + path
}

// excerpt makes an answer fit for a stored message. A proxy's error page may repeat the request's headers.
func (c client) excerpt(body []byte) string {
	const most = 600
	text := strings.TrimSpace(string(body))
	if c.token != "" {
		text = strings.ReplaceAll(text, c.token, "[token]")
	}
	if len(text) > most {
		text = text[:most] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
