// Package redistest starts real Redis servers for tests.
package redistest

import (
	"bufio"
	"io"
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"aievals/internal/testenv"
	"aievals/internal/testenv/frozen"
)

// Server is a redis-server on loopback that stores nothing unless it is told to SAVE.
type Server struct {
	URL, Addr string

	t       testing.TB
	dir     string
	args    []string
	running *exec.Cmd
}

// Start runs a server until the test ends. In args, PORT stands for its port.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		testenv.Missing(t, "redis-server is not installed")
	}
	s := &Server{t: t, dir: t.TempDir(), args: args}
	s.Addr = testenv.FreeAddress(t)
	s.URL = "redis://" + s.Addr
	s.Restart()
	t.Cleanup(s.Kill)
	return s
}

// LoadFrozen adds the frozen sample of queued jobs.
func (s *Server) LoadFrozen() {
	type entry struct {
		Command, Key string
		Values       [][]byte
	}
	for _, stored := range frozen.Lines[entry](s.t, frozen.Format1+"/redis.jsonl") {
		words := []any{stored.Command, stored.Key}
		for _, value := range stored.Values {
			words = append(words, value)
		}
		s.Do(words...)
	}
}

// Restart starts a killed server at its address, with what it last saved.
func (s *Server) Restart() {
	s.t.Helper()
	_, port, _ := net.SplitHostPort(s.Addr)
	args := slices.Concat([]string{"--bind", "127.0.0.1", "--port", "PORT", "--save", "", "--dir", s.dir}, s.args)
	for i, arg := range args {
		if arg == "PORT" {
			args[i] = port
		}
	}
	s.running = exec.Command("redis-server", args...)
	output, err := s.running.StdoutPipe()
	require.NoError(s.t, err)
	s.running.Stderr = s.running.Stdout
	require.NoError(s.t, s.running.Start())
	log := ""
	for lines := bufio.NewScanner(output); lines.Scan(); log += "\n" + lines.Text() {
		if strings.Contains(lines.Text(), "Ready to accept connections") {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return
		}
	}
	s.Kill()
	require.FailNow(s.t, "redis-server did not start", log)
}

// Kill sends SIGKILL.
func (s *Server) Kill() {
	_ = s.running.Process.Kill()
	_ = s.running.Wait()
}

// Do runs a command on a server that wants neither password nor TLS.
func (s *Server) Do(command ...any) any {
	s.t.Helper()
	client := redis.NewClient(&redis.Options{Addr: s.Addr})
	defer func() { _ = client.Close() }()
	reply, err := client.Do(s.t.Context(), command...).Result()
	require.NoError(s.t, err)
	return reply
}
