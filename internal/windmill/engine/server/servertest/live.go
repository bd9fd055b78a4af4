// Package servertest gives tests a Windmill server: a stand-in always, and a real one if TEST_WINDMILL_URL names it.
package servertest

import (
	"os"
	"testing"

	"aievals/internal/testenv"
	"aievals/internal/windmill/engine/server"
)

const urlVariable = "TEST_WINDMILL_URL"

// IsLive reports whether a real server is named.
func IsLive() bool {
	return os.Getenv(urlVariable) != ""
}

// Live gives an engine for the real server, or skips the test.
func Live(t testing.TB) *server.Engine {
	if !IsLive() {
		testenv.Skip(t, "set "+urlVariable+", TEST_WINDMILL_WORKSPACE and TEST_WINDMILL_TOKEN to test against a real Windmill server")
	}
	return &server.Engine{
		URL: os.Getenv(urlVariable), Workspace: os.Getenv("TEST_WINDMILL_WORKSPACE"), Token: os.Getenv("TEST_WINDMILL_TOKEN"),
		StubHost: os.Getenv("TEST_WINDMILL_STUB_HOST"),
	}
}
