package bus

import (
	"context"
	"errors"
	"log/slog"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// storeKey names, in the event stream's metadata, a random id that tells this stream from a later one of its name.
const storeKey = "aievals.store"

// Watch logs a standalone server's outages. If it comes back without its store, the connection is closed, because
// readers would wait in silence at sequence numbers that the new stream has not reached.
func (b *Bus) Watch(log *slog.Logger) {
	b.conn.SetDisconnectErrHandler(func(conn *nats.Conn, _ error) {
		if !conn.IsClosed() {
			log.Warn("lost the connection to the broker; waiting for it")
		}
	})
	b.conn.SetErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		log.Warn("trouble on the connection to the broker", "error", err)
	})
	b.conn.SetReconnectHandler(func(*nats.Conn) {
		go func() {
			if b.isAnotherStore() {
				b.storeLost.Store(true)
				log.Error("the broker is back, but has lost its store and the runs in it; give nats-server a lasting --store_dir")
				b.conn.Close()
			} else if b.conn.IsConnected() {
				log.Warn("the broker is back")
			}
		}()
	})
}

func (b *Bus) isAnotherStore() (another bool) {
	ctx := context.Background()
	_ = Persist(ctx, func() error {
		stream, err := b.js.Stream(ctx, eventStream)
		if errors.Is(err, jetstream.ErrStreamNotFound) || (err == nil && stream.CachedInfo().Config.Metadata[storeKey] != b.storeID) {
			another = true
			return nil
		}
		return err
	})
	return another
}

// StoreLost reports whether Watch has closed the connection. A new one will work.
func (b *Bus) StoreLost() bool {
	return b.storeLost.Load()
}
