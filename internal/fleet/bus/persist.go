package bus

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// absencePatience is how long an operation outlasts a broker that does not answer, as while its machine is replaced.
	absencePatience = 15 * time.Minute
	// refusalPatience is how long it outlasts one that answers with errors, as while it elects a leader.
	refusalPatience = 2 * time.Minute
	retryPause      = 250 * time.Millisecond
)

var (
	// ErrUnavailable marks an operation that Persist has given up in the end. It says nothing about the attempt that met it.
	ErrUnavailable = errors.New("the broker kept failing")
	// ErrRefused marks one that the broker has answered, and will not do.
	ErrRefused = errors.New("the broker refuses")
)

// Persist repeats an idempotent operation through a broker's outage. An error that time cannot mend ends it at once.
func Persist(ctx context.Context, operation func() error) error {
	started := time.Now()
	refusingSince := started
	for {
		err := operation()
		if isAbsence(err) {
			refusingSince = time.Now()
		}
		switch {
		case err == nil || IsLost(err) || errors.Is(err, ErrRefused) || errors.Is(err, ErrUnavailable) || errors.Is(err, nats.ErrConnectionClosed):
			return err
		case isPermanent(err):
			return fmt.Errorf("%w: %w", ErrRefused, err)
		case time.Since(refusingSince) > refusalPatience:
			return fmt.Errorf("%w: %w: %w", ErrUnavailable, ErrRefused, err)
		case time.Since(started) > absencePatience:
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(retryPause):
		}
	}
}

func isPermanent(err error) bool {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		// These pass once a cluster has formed, another process has made the stream, or other readers have left.
		return refusal.Code == http.StatusBadRequest &&
			!hasCode(err, server.JSClusterNoPeersErrF, server.JSStreamNameExistErr, server.JSMaximumConsumersLimitErr)
	}
	return slices.ContainsFunc([]error{
		nats.ErrMaxPayload, nats.ErrBadSubject, nats.ErrPermissionViolation,
		jetstream.ErrInvalidSubject, jetstream.ErrInvalidKey, jetstream.ErrInvalidConsumerName,
	}, func(permanent error) bool { return errors.Is(err, permanent) })
}

func isAbsence(err error) bool {
	_, network := errors.AsType[net.Error](err) // A deadline's error is one too.
	return network || errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrDisconnected) || errors.Is(err, nats.ErrReconnectBufExceeded)
}
