package testenv

import (
	"os"
	"testing"
)

// EachWindmillSource runs test on the pinned package, for which checkout is empty, and on the checkout of Windmill that
// TEST_WINDMILL_SOURCE names by its absolute path, if it is set.
func EachWindmillSource(t *testing.T, test func(t *testing.T, checkout string)) {
	t.Helper()
	t.Parallel()
	t.Run("package", func(t *testing.T) { test(t, "") })
	t.Run("checkout", func(t *testing.T) { test(t, WindmillCheckout(t)) })
}

// WindmillCheckout skips the test unless TEST_WINDMILL_SOURCE is set.
func WindmillCheckout(t testing.TB) string {
	t.Helper()
	checkout := os.Getenv("TEST_WINDMILL_SOURCE")
	if checkout == "" {
		t.Skip("set TEST_WINDMILL_SOURCE to a checkout of Windmill 1.788")
	}
	return checkout
}
