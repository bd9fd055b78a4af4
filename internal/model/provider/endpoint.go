package provider

import (
	"bytes"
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

func (e Endpoint) api() *API {
	return Lookup(e.API)
}

// URL is where model calls are posted.
func (e Endpoint) URL() string {
	api := e.api()
	return strings.TrimSuffix(strings.TrimRight(e.BaseURL, "/"), api.root) + api.root + api.Path
}

// send adds the key to a request and makes it once. It follows no redirect, which would carry the key elsewhere. A fault
// tells whether the request may have been sent.
func (e Endpoint) send(ctx context.Context, method, address string, header http.Header, body []byte) (*http.Response, *run.Fault) {
	if strings.ContainsFunc(e.Key, unicode.IsControl) {
		return nil, run.Faultf(run.ClassAuth, "the API key holds a line break or another control character")
	}
	// GotConn, unlike the hooks for writing, always runs before RoundTrip returns.
	var connected atomic.Bool
	request, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	}), method, address, bytes.NewReader(body))
	if err != nil {
		return nil, run.Faultf(run.ClassBadRequest, "cannot build the request: %v", err)
	}
	if request.Header = header.Clone(); e.Key != "" {
		request.Header.Set(e.api().keyHeader, e.api().keyPrefix+e.Key)
	}
	transport := e.Transport
	if transport == nil {
		transport = sharedTransport
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, transportFault(ctx, err, connected.Load())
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
