package bus

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"aievals/internal/run"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	recordStream = "AIEVALS_LIMITS"
	recordPrefix = "aievals.limits."
	// The stream repeats each write here. A plain subscription, unlike a bucket's watcher, needs no consumer to be
	// made again after an outage.
	changedPrefix = "aievals.limits-changed."
	// recordLife is counted from a record's last write.
	recordLife = 7 * 24 * time.Hour
)

// Records holds what a fleet's workers share of limits and budgets. Its methods outlast an outage.
type Records struct {
	bus    *Bus
	stream jetstream.Stream
}

// Records creates their stream if it is missing.
func (b *Bus) Records(ctx context.Context) (*Records, error) {
	stream, err := b.EnsureStream(ctx, jetstream.StreamConfig{
		Name: recordStream, Subjects: []string{recordPrefix + ">"}, MaxMsgsPerSubject: 1, MaxAge: recordLife,
		RePublish: &jetstream.RePublish{Source: recordPrefix + ">", Destination: changedPrefix + ">"},
	})
	return &Records{bus: b, stream: stream}, err
}

// Lease is the bus's.
func (r *Records) Lease() time.Duration {
	return r.bus.lease
}

// recordToken makes one token of a key. A provider's name may have dots anywhere, and never has a plus.
func recordToken(key string) string {
	return strings.ReplaceAll(key, ".", "+")
}

// Load reads a record.
func (r *Records) Load(ctx context.Context, key string) (record run.Record, err error) {
	err = Persist(ctx, func() error {
		msg, err := r.stream.GetLastMsgForSubject(ctx, recordPrefix+recordToken(key))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err == nil {
			record = run.Record{Value: msg.Data, Revision: msg.Sequence, Stored: msg.Time}
		}
		return err
	})
	if err != nil {
		return record, fmt.Errorf("read the record of %s: %w", key, err)
	}
	return record, nil
}

// Swap writes a record that is still at revision, and returns the new one. If an outage swallows the confirmation,
// it may report ErrChanged for a write that was stored.
func (r *Records) Swap(ctx context.Context, key string, value []byte, revision uint64) (next uint64, err error) {
	err = Persist(ctx, func() error {
		ack, err := r.bus.js.Publish(ctx, recordPrefix+recordToken(key), value, jetstream.WithExpectLastSequencePerSubject(revision))
		if isConflict(err) {
			return nil
		} else if err == nil {
			next = ack.Sequence
		}
		return err
	})
	switch {
	case err != nil:
		return 0, fmt.Errorf("write the record of %s: %w", key, err)
	case next == 0:
		return 0, run.ErrChanged
	default:
		return next, nil
	}
}

// Now reads the broker's clock.
func (r *Records) Now(ctx context.Context) (now time.Time, err error) {
	err = Persist(ctx, func() error {
		// Info would write to a handle that other goroutines read.
		stream, err := r.bus.js.Stream(ctx, recordStream)
		if err == nil {
			now = stream.CachedInfo().TimeStamp
		}
		return err
	})
	return now, err
}

// Watch tells of each write to a record as it is stored, until ctx ends. It misses those made during an outage.
func (r *Records) Watch(ctx context.Context, key string, changed func(run.Record)) error {
	subscription, err := r.bus.conn.Subscribe(changedPrefix+recordToken(key), func(msg *nats.Msg) {
		if revision, err := strconv.ParseUint(msg.Header.Get(jetstream.SequenceHeader), 10, 64); err == nil {
			changed(run.Record{Value: msg.Data, Revision: revision})
		}
	})
	if err != nil {
		return fmt.Errorf("watch the record of %s: %w", key, err)
	}
	context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	return nil
}
