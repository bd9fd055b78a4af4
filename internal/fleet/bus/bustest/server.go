// Package bustest starts real NATS servers for tests.
package bustest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

// Serve starts a server with JetStream on a loopback port until the test ends, and returns its URL.
func Serve(t testing.TB) string {
	t.Helper()
	return Start(t).URL
}

// Server is a server that a test can take away and bring back.
type Server struct {
	URL string

	t       testing.TB
	port    int
	store   string
	config  string
	running *server.Server
}

// Start is Serve for tests of outages.
func Start(t testing.TB) *Server {
	t.Helper()
	return StartWith(t, "")
}

// StartWith is Start with lines of nats-server's configuration.
func StartWith(t testing.TB, config string) *Server {
	t.Helper()
	s := &Server{t: t, port: server.RANDOM_PORT, config: config}
	s.StartEmpty()
	return s
}

// StartEmpty starts a stopped server at its address, with a new store.
func (s *Server) StartEmpty() {
	s.t.Helper()
	s.store = s.t.TempDir()
	s.Restart()
}

// RestartWith is Restart with other lines of configuration.
func (s *Server) RestartWith(config string) {
	s.t.Helper()
	s.config = config
	s.Restart()
}

// Restart starts a stopped server at its address, with the store that it had.
func (s *Server) Restart() {
	s.t.Helper()
	options := &server.Options{Host: "127.0.0.1", Port: s.port, JetStream: true, StoreDir: s.store, NoSigs: true, NoLog: true, AuthTimeout: 60}
	if s.config != "" {
		require.NoError(s.t, options.ProcessConfigString(s.config))
	}
	running, err := server.NewServer(options)
	require.NoError(s.t, err)
	s.running = running
	running.Start()
	s.t.Cleanup(s.Stop)
	require.True(s.t, running.ReadyForConnections(time.Minute))
	s.URL, s.port = running.ClientURL(), running.Addr().(*net.TCPAddr).Port
}

// Stop shuts the server down.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// Connect joins a server until the test ends.
func Connect(t testing.TB, url string) *bus.Bus {
	t.Helper()
	return ConnectWithLease(t, url, run.DefaultLease)
}

// ConnectWithLease is Connect for a test that waits for a lease to run out.
func ConnectWithLease(t testing.TB, url string, lease time.Duration) *bus.Bus {
	t.Helper()
	b, err := bus.Connect(t.Context(), url, bus.Options{Lease: lease})
	require.NoError(t, err)
	t.Cleanup(b.Close)
	return b
}
