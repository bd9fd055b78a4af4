package provider

import (
	"encoding/json"
	"net/http"
)

// WriteError answers in a provider's place, in a shape that the clients of all three APIs read. kind is a type of
// error, such as "invalid_request_error".
func WriteError(w http.ResponseWriter, status int, kind, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"type": "error", "error": map[string]string{"type": kind, "message": message}})
}
