package bus

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// absencePatience is how long an operation outlasts a broker that does not answer, as while its machine is replaced.
	absencePatience = 15 * time.Minute
	// refusalPatience is how long it outlasts one that answers with errors, as while it elects a leader.
	refusalPatience = 2 * time.Minute
	retryPause      = 250 * time.Millisecond
)

// ErrUnavailable marks an operation that Persist has given up. It says nothing about the attempt that met it.
var ErrUnavailable = errors.New("the broker kept failing")

// Persist repeats an idempotent operation through a broker's outage.
func Persist(ctx context.Context, operation func() error) error {
	started := time.Now()
	refusingSince := started
	for {
		err := operation()
		if isAbsence(err) {
			refusingSince = time.Now()
		}
		switch {
		case err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, nats.ErrConnectionClosed):
			return err
		case time.Since(started) > absencePatience || time.Since(refusingSince) > refusalPatience:
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(retryPause):
		}
	}
}

func isAbsence(err error) bool {
	_, network := errors.AsType[net.Error](err) // A deadline's error is one too.
	return network || errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrDisconnected) || errors.Is(err, nats.ErrReconnectBufExceeded)
}
