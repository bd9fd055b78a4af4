package provider

import (
	"net/http"

	"aievals/internal/run"
)

// Classify gives the fault that a reply reports, whether or not it is otherwise whole.
func (e Endpoint) Classify(status int, header http.Header, body []byte) *run.Fault {
	if fault := classify(status, header, parse(body), body); fault != nil {
		return e.safe(fault)
	}
	return nil
}
