package scripted

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"unicode/utf8"

	"aievals/internal/model/provider"
)

// created is the time on every reply, so that the same call gets the same bytes.
const created = 1_700_000_000

var errorTypes = map[int]string{
	400: "invalid_request_error", 401: "authentication_error", 402: "billing_error", 403: "permission_error",
	404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error",
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func writeError(w http.ResponseWriter, status int, message string) {
	provider.WriteError(w, status, cmp.Or(errorTypes[status], "api_error"), message)
}

// events writes server-sent events. A write fails only when the client has left, so failures are ignored.
type events struct{ w http.ResponseWriter }

// named sends an event whose name is also its data's type.
func (e events) named(name string, data object) {
	data["type"] = name
	_, _ = fmt.Fprintf(e.w, "event: %s\n", name)
	e.data(data)
}

func (e events) data(data object) {
	encoded, _ := json.Marshal(data)
	e.line(string(encoded))
}

func (e events) line(data string) {
	_, _ = fmt.Fprintf(e.w, "data: %s\n\n", data)
	_ = http.NewResponseController(e.w).Flush()
}

// halves cuts text between two characters, so that a client which keeps only one delta is found out.
func halves(text string) []string {
	cut := len(text) / 2
	for cut > 0 && !utf8.RuneStart(text[cut]) {
		cut--
	}
	if cut == 0 {
		return []string{text}
	}
	return []string{text[:cut], text[cut:]}
}
