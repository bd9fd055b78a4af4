package provider

import (
	"context"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"aievals/internal/run"
)

// Endpoint is a provider's address and key. Nothing is taken from the environment except the usual proxy variables.
type Endpoint struct {
	API run.API
	// BaseURL ends before /chat/completions or /responses. For Anthropic's API, its /v1 is optional.
	BaseURL string
	Key     string
	// MaxTokensField names the token cap in Chat Completions: max_tokens (the default) or max_completion_tokens.
	MaxTokensField string
	// Transport is nil for the shared one. A failure on any other counts as ClassConnection unless that transport
	// has called the GotConn hook of net/http/httptrace.
	Transport http.RoundTripper
}

// The standard transport keeps two idle connections to a host, so a wide sweep would shake hands for most calls.
var sharedTransport = &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	DialContext:         (&net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second}).DialContext,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 1024,
	IdleConnTimeout:     90 * time.Second,
	TLSHandshakeTimeout: 15 * time.Second,
	// Without pings, every retry would go down the same dead HTTP/2 connection.
	HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
}

// URL is where model calls are posted.
func (e Endpoint) URL() string {
	base, query, hasQuery := strings.Cut(e.BaseURL, "?")
	base = strings.TrimRight(base, "/")
	switch e.API {
	case run.APIAnthropic:
		base = strings.TrimSuffix(base, "/v1") + "/v1/messages"
	case run.APIOpenAIResponses:
		base += "/responses"
	default:
		base += "/chat/completions"
	}
	if hasQuery {
		return base + "?" + query
	}
	return base
}

// Authorize replaces any credentials in header with the endpoint's key, in the API's own way.
func (e Endpoint) Authorize(header http.Header) {
	header.Del("Authorization")
	header.Del("X-Api-Key")
	switch {
	case e.Key == "":
	case e.API == run.APIAnthropic:
		header.Set("X-Api-Key", e.Key)
	default:
		header.Set("Authorization", "Bearer "+e.Key)
	}
}

// Send authorizes a request and makes it once. It follows no redirect, which would carry the key elsewhere.
// An error is a *run.Fault that tells whether the request may have been sent. A failure to read the body is a lost call.
func (e Endpoint) Send(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if strings.ContainsFunc(e.Key, unicode.IsControl) {
		return nil, run.Faultf(run.ClassAuth, "the API key holds a line break or another control character")
	}
	// GotConn, unlike the hooks for writing, always runs before RoundTrip returns.
	var connected atomic.Bool
	request = request.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	}))
	e.Authorize(request.Header)
	transport := e.Transport
	if transport == nil {
		transport = sharedTransport
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, e.safe(transportFault(ctx, err, connected.Load()))
	}
	return response, nil
}

func transportFault(ctx context.Context, err error, sent bool) *run.Fault {
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if sent {
		return run.Faultf(run.ClassLostCall, "no whole answer came: %v", err)
	}
	return run.Faultf(run.ClassConnection, "cannot reach the provider: %v", err)
}
