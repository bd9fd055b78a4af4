package script

import (
	"testing"
	"time"
)

// LimitParseEffort is for tests that do not run in parallel.
func LimitParseEffort(t *testing.T, effort time.Duration) {
	t.Helper()
	before := parseEffort
	parseEffort = effort
	t.Cleanup(func() { parseEffort = before })
}
