// Package testenv helps tests that need more than Go.
package testenv

import (
	"fmt"
	"os"
	"testing"
)

// Missing ends a test that lacks a server or program: a skip for a user, and a failure in CI.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("CI") != "" {
		t.Fatalf("missing in CI: %s", reason)
	}
	Skip(t, reason)
}

// Skip ends a test that must be asked for, in CI too. go test hides the output of a package that passes, so
// scripts/test collects skips in a file and prints them.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if log, err := os.OpenFile(os.Getenv("TEST_SKIP_LOG"), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = fmt.Fprintf(log, "SKIPPED %s: %s\n", t.Name(), reason)
		_ = log.Close()
	}
	t.Skipf("SKIPPED, not tested: %s", reason)
}
