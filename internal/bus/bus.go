// Package bus is the NATS side of a run: its events, and the objects that jobs refer to.
package bus

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/input"
)

const (
	eventStream  = "AIEVALS_EVENTS"
	objectBucket = "AIEVALS_OBJECTS"

	// outagePatience is how long an operation outlasts a broker that is restarting or electing a leader.
	outagePatience = 2 * time.Minute
	retryPause     = 250 * time.Millisecond
)

// Bus is a connection to JetStream with the streams in place.
type Bus struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	events  jetstream.Stream
	objects jetstream.ObjectStore
	// stopServer is set when the server is our own.
	stopServer func()
	// closed is closed with the connection, whichever side ended it.
	closed    chan struct{}
	storeLost atomic.Bool
}

// Connect joins a standalone server, or any of a comma-separated list.
func Connect(ctx context.Context, urls string) (*Bus, error) {
	conn, err := nats.Connect(urls, nats.Name("ai-evals"), nats.MaxReconnects(-1), nats.ReconnectWait(retryPause))
	if err != nil {
		// A parse error quotes the whole URL, password included.
		if _, ok := errors.AsType[*url.Error](err); ok {
			return nil, input.Errorf("--nats: expected a URL such as nats://127.0.0.1:4222")
		}
		return nil, input.Errorf("--nats: cannot connect to %s: %v", WithoutCredentials(urls), err)
	}
	b, err := open(ctx, conn)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return nil, input.Errorf("--nats: %s has no JetStream; start it with `nats-server --jetstream`", WithoutCredentials(urls))
	}
	return b, err
}

// WithoutCredentials makes a list of server URLs fit for a message.
func WithoutCredentials(urls string) string {
	servers := strings.Split(urls, ",")
	for i, server := range servers {
		if at := strings.LastIndex(server, "@"); at >= 0 {
			scheme, _, found := strings.Cut(server[:at], "://")
			if !found {
				scheme = "nats"
			}
			servers[i] = scheme + "://" + server[at+1:]
		}
	}
	return strings.Join(servers, ",")
}

func open(ctx context.Context, conn *nats.Conn) (_ *Bus, err error) {
	defer func() {
		if err != nil {
			conn.Close()
		}
	}()
	b := &Bus{conn: conn, closed: make(chan struct{})}
	conn.SetClosedHandler(func(*nats.Conn) { close(b.closed) })
	if b.js, err = jetstream.New(conn); err != nil {
		return nil, err
	}
	if _, err = b.js.AccountInfo(ctx); err != nil {
		return nil, fmt.Errorf("reach JetStream: %w", err)
	}
	b.events, err = b.EnsureStream(ctx, jetstream.StreamConfig{
		Name: eventStream, Subjects: []string{eventPrefix + ">"}, Metadata: map[string]string{storeKey: rand.Text()},
	})
	if err != nil {
		return nil, err
	}
	b.objects, err = b.js.ObjectStore(ctx, objectBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		b.objects, err = b.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: objectBucket})
	}
	if err != nil {
		return nil, fmt.Errorf("open the object store: %w", err)
	}
	return b, nil
}

// EnsureStream creates a stream that is missing. One that exists is left alone, since an operator may have tuned it.
func (b *Bus) EnsureStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := b.js.CreateStream(ctx, config)
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		stream, err = b.js.Stream(ctx, config.Name)
	}
	if err != nil {
		return nil, fmt.Errorf("open stream %s: %w", config.Name, err)
	}
	return stream, nil
}

// JetStream is for the job queue, which shares the connection.
func (b *Bus) JetStream() jetstream.JetStream {
	return b.js
}

// Close sends what is buffered, disconnects, and stops an embedded server.
func (b *Bus) Close() {
	if b.conn.IsConnected() {
		_ = b.conn.FlushTimeout(2 * time.Second)
	}
	b.conn.Close()
	if b.stopServer != nil {
		b.stopServer()
	}
}

// Persist repeats an idempotent operation through a broker's outage.
func Persist(ctx context.Context, operation func() error) error {
	started := time.Now()
	for {
		err := operation()
		if err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, nats.ErrConnectionClosed) || time.Since(started) > outagePatience {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(retryPause):
		}
	}
}
