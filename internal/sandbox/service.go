package sandbox

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"

	"golang.org/x/net/netutil"
)

const (
	// connectionsMax keeps code from using up the worker's file descriptors. Further connections wait.
	connectionsMax = 1024
	// Ports under bubblewrap lie below the range that the kernel hands out by itself.
	firstPrivatePort, privatePorts = 20000, 10000
)

// Service is an HTTP server of ours that the Commands which list it can reach.
type Service struct {
	// URL is http://127.0.0.1:PORT, for any number of runs. Under bubblewrap it exists only inside them; otherwise
	// other programs on this machine can reach it too.
	URL string

	port   int
	server *http.Server
}

// Serve makes a Service, which the caller closes. The handler's requests are untrusted: bound what it reads.
func (s *Sandbox) Serve(handler http.Handler) (*Service, error) {
	service := &Service{server: &http.Server{Handler: handler, MaxHeaderBytes: 64 << 10, ErrorLog: log.New(io.Discard, "", 0)}}
	// Idle connections would hold their places for ever, and the waiting ones would never be served.
	service.server.SetKeepAlivesEnabled(false)
	if s.mode == ModeBubblewrap {
		service.port = firstPrivatePort + int(s.services.Add(1)%privatePorts)
	} else {
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		if err != nil {
			return nil, fault(err)
		}
		service.port = listener.Addr().(*net.TCPAddr).Port
		service.accept(listener)
	}
	service.URL = fmt.Sprintf("http://127.0.0.1:%d", service.port)
	return service, nil
}

func (s *Service) accept(listener net.Listener) {
	go func() { _ = s.server.Serve(netutil.LimitListener(listener, connectionsMax)) }()
}

// Close drops the open connections too.
func (s *Service) Close() {
	_ = s.server.Close()
}
