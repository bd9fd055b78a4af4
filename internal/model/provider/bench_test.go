package provider_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// canned answers at once, so that a benchmark measures the client alone.
type canned string

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	header := http.Header{}
	if strings.HasPrefix(string(c), "data:") {
		header.Set("Content-Type", "text/event-stream")
	}
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: io.NopCloser(strings.NewReader(string(c)))}, nil
}

func BenchmarkComplete(b *testing.B) {
	request := provider.Request{System: strings.Repeat("Be brief. ", 200), Messages: hello.Messages}
	for _, api := range []run.API{chat, responses, anthropic} {
		b.Run(string(api), func(b *testing.B) {
			endpoint := provider.Endpoint{API: api, BaseURL: "http://canned.invalid", Key: testKey, Transport: canned(recorded(b, string(api)+"-text"))}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := provider.Complete(b.Context(), endpoint, plainModel, request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
