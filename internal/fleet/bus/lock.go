package bus

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// ErrLockLost is the cause of a lock's context that has ended with its lease.
var ErrLockLost = errors.New("the run's lock could not be renewed")

// WithLock waits for a run's lock, which keeps the beginning of an epoch apart from another, and from the run's clearing.
// The context that do gets ends with the lease. If do fails then, it is called again under a new one.
func (r *Registry) WithLock(ctx context.Context, runID string, do func(held context.Context) error) error {
	for {
		l := &lock{Registry: r, key: "lock." + runID, token: []byte(rand.Text())}
		if err := l.await(ctx); err != nil {
			return fmt.Errorf("lock run %s: %w", runID, err)
		}
		if lost, err := l.hold(ctx, do); err == nil || !lost {
			return err
		}
	}
}

type lock struct {
	*Registry
	key string
	// token shows whose write it was when its confirmation never came.
	token    []byte
	revision uint64
	// written is when the last confirmed write was sent. The broker's lease began no earlier.
	written time.Time
}

func (l *lock) await(ctx context.Context) error {
	for {
		var taken bool
		err := Persist(ctx, func() (err error) {
			l.written = time.Now()
			if l.revision, err = l.leases.Create(ctx, l.key, l.token); isConflict(err) {
				err = l.renew(ctx)
			}
			if taken = err == nil; errors.Is(err, ErrLockLost) {
				return nil
			}
			return err
		})
		if taken || err != nil {
			return err
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (l *lock) hold(ctx context.Context, do func(context.Context) error) (lost bool, err error) {
	held, end := context.WithCancelCause(ctx)
	defer end(nil)
	// The holder stops a little ahead of the broker, which may then give the lock to another.
	left := func() time.Duration { return time.Until(l.written.Add(l.lease - l.lease/10)) }
	expiry := time.AfterFunc(left(), func() { end(ErrLockLost) })
	defer expiry.Stop()
	defer l.keepLease(ctx, func(ctx context.Context) {
		if err := l.renew(ctx); err == nil {
			expiry.Reset(left())
		} else if errors.Is(err, ErrLockLost) {
			end(err)
		}
	}, func(ctx context.Context) {
		_ = l.ifOurs(ctx, func() error { return l.leases.Delete(ctx, l.key, jetstream.LastRevision(l.revision)) })
	})()
	err = do(held)
	return errors.Is(context.Cause(held), ErrLockLost), err
}

func (l *lock) renew(ctx context.Context) error {
	return l.ifOurs(ctx, func() error {
		sent := time.Now()
		revision, err := l.leases.Update(ctx, l.key, l.token, l.revision)
		if err == nil {
			l.revision, l.written = revision, sent
		}
		return err
	})
}

// ifOurs makes a write that depends on l.revision, which an unconfirmed write of our own may have left behind.
func (l *lock) ifOurs(ctx context.Context, write func() error) error {
	if l.revision > 0 {
		if err := write(); !isConflict(err) {
			return err
		}
	}
	entry, err := l.leases.Get(ctx, l.key)
	if errors.Is(err, jetstream.ErrKeyNotFound) || (err == nil && !bytes.Equal(entry.Value(), l.token)) {
		return ErrLockLost
	} else if err != nil {
		return err
	}
	l.revision = entry.Revision()
	if err = write(); isConflict(err) {
		return errors.New("the lock was read from a replica that lags")
	}
	return err
}
