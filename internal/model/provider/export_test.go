package provider

import (
	"net/http"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// Classify gives the fault that a reply reports, whether or not it is otherwise whole.
func (e Endpoint) Classify(status int, header http.Header, body []byte) *run.Fault {
	if fault := classify(status, header, parse(body), body); fault != nil {
		return e.safe(fault)
	}
	return nil
}

func ReadUsage(api run.API, objects ...[]byte) *run.Usage {
	var parsed []gjson.Result
	for _, object := range objects {
		parsed = append(parsed, parse(object))
	}
	return Lookup(api).readUsage(parsed...)
}
