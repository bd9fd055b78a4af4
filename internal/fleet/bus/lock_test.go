package bus_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
)

const lockWrite = "$KV.AIEVALS_LEASES.lock.r "

func registryAt(t *testing.T, url string, lease time.Duration) *bus.Registry {
	registry, err := bustest.ConnectWithLease(t, url, lease).OpenRegistry(t.Context())
	require.NoError(t, err)
	return registry
}

func TestARunsLockHasOneHolder(t *testing.T) {
	t.Parallel()
	// A lease that never runs out shows that the lock is given back.
	registry := registryAt(t, bustest.Serve(t), time.Hour)
	for range 2 {
		require.NoError(t, registry.WithLock(t.Context(), "r", func(held context.Context) error {
			briefly, cancel := context.WithTimeout(held, 500*time.Millisecond)
			defer cancel()
			require.ErrorIs(t, registry.WithLock(briefly, "r", func(context.Context) error { return errors.New("held twice") }), context.DeadlineExceeded)
			return nil
		}))
	}
}

func TestAHolderThatCannotRenewStepsDownAndWaitsItsTurn(t *testing.T) {
	t.Parallel()
	url := bustest.Serve(t)
	link := bustest.NewLink(t, url)
	cutOff, other := registryAt(t, link.URL, time.Second), registryAt(t, url, time.Second)
	turns := 0
	require.NoError(t, cutOff.WithLock(t.Context(), "r", func(held context.Context) error {
		if turns++; turns > 1 {
			return nil
		}
		stalled, resume := link.StallAt(lockWrite)
		require.NoError(t, other.WithLock(t.Context(), "r", func(context.Context) error {
			<-held.Done()
			return nil
		}))
		require.ErrorIs(t, context.Cause(held), bus.ErrLockLost)
		<-stalled
		resume()
		return held.Err()
	}))
	require.Equal(t, 2, turns)
}

func TestARenewalThatLandsUnconfirmedKeepsTheLock(t *testing.T) {
	t.Parallel()
	const lease = 6 * time.Second
	link := bustest.NewLink(t, bustest.Serve(t))
	require.NoError(t, registryAt(t, link.URL, lease).WithLock(t.Context(), "r", func(held context.Context) error {
		stalled, resume := link.StallAt(lockWrite)
		<-stalled
		// A renewal waits a fifth of the lease for its answer.
		time.AfterFunc(lease/4, resume)
		select {
		case <-held.Done():
			require.Fail(t, "the lock was lost")
		case <-time.After(lease):
		}
		return nil
	}))
}
