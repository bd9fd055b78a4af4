package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Embed starts a server inside this process that stores to dir and opens no port. The caller must be dir's only user.
// lease is as in Options.
func Embed(ctx context.Context, dir string, lease time.Duration) (*Bus, error) {
	embedded, err := server.NewServer(&server.Options{JetStream: true, StoreDir: dir, DontListen: true, NoSigs: true, NoLog: true})
	if err != nil {
		return nil, fmt.Errorf("start the embedded broker: %w", err)
	}
	stop := func() {
		embedded.Shutdown()
		embedded.WaitForShutdown()
	}
	health, fail := context.WithCancelCause(context.Background())
	embedded.SetLogger(storeWatch{dir, fail}, false, false)
	embedded.Start()
	b, err := joinEmbedded(ctx, health, embedded, lease)
	if err != nil {
		stop()
		return nil, fmt.Errorf("start the embedded broker in %s: %w", dir, cmp.Or(context.Cause(health), err))
	}
	b.stopServer, b.storeHealth = stop, health
	return b, nil
}

func joinEmbedded(ctx, health context.Context, embedded *server.Server, lease time.Duration) (*Bus, error) {
	if !embedded.JetStreamEnabled() || !embedded.ReadyForConnections(time.Minute) {
		return nil, errors.New("its store cannot be opened")
	}
	conn, err := nats.Connect("", nats.InProcessServer(embedded), nats.Timeout(time.Minute), nats.MaxReconnects(-1))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(health, conn.Close)
	return open(ctx, conn, Options{Replicas: 1, Lease: lease})
}
