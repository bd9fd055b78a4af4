package signature

import (
	"slices"
	"strings"
)

var nodeBuiltins = strings.Fields(`assert async_hooks buffer child_process cluster console constants crypto dgram
	diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process punycode
	querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`)

// IsBuiltin reports whether a TypeScript import is of the runtime's own library, and so needs no package.
func IsBuiltin(language, specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return strings.HasPrefix(specifier, "node:") || slices.Contains(nodeBuiltins, first) ||
		language == "bun" && (specifier == "bun" || strings.HasPrefix(specifier, "bun:"))
}
