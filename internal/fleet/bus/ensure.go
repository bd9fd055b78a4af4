package bus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/project/input"
)

const (
	// clusterReplicas outlasts the loss of one server.
	clusterReplicas = 3
	maxReplicas     = 5
)

// EnsureStream creates a stream that is missing, with the connection's replicas. One that exists is left alone, since
// an operator may have tuned it, except that replicas which were asked for are added. A role calls it each time it
// starts on a Bus, which is also how a broker that comes back empty gets its streams again.
func (b *Bus) EnsureStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	return ensure(ctx, b, config.Name,
		func() (jetstream.Stream, error) { return b.js.Stream(ctx, config.Name) },
		func(replicas int) (jetstream.Stream, error) {
			config.Replicas = replicas
			return b.js.CreateStream(ctx, config)
		})
}

// EnsureKeyValue is EnsureStream for a bucket.
func (b *Bus) EnsureKeyValue(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	return ensure(ctx, b, "KV_"+config.Bucket,
		func() (jetstream.KeyValue, error) { return b.js.KeyValue(ctx, config.Bucket) },
		func(replicas int) (jetstream.KeyValue, error) {
			config.Replicas = replicas
			return b.js.CreateKeyValue(ctx, config)
		})
}

// ensureObjects makes the store's stream itself, to leave out the client's AllowDirect. With that, a replica that lags
// could tell a worker that its job's plan does not exist.
func (b *Bus) ensureObjects(ctx context.Context) (objects jetstream.ObjectStore, err error) {
	_, err = b.EnsureStream(ctx, jetstream.StreamConfig{
		Name: objectStream, Subjects: []string{chunkPrefix + ">", infoPrefix + ">"},
		Discard: jetstream.DiscardNew, AllowRollup: true,
	})
	if err != nil {
		return nil, err
	}
	err = Persist(ctx, func() (err error) {
		objects, err = b.js.ObjectStore(ctx, objectBucket)
		return err
	})
	return objects, err
}

func ensure[T any](ctx context.Context, b *Bus, stream string, find func() (T, error), create func(replicas int) (T, error)) (found T, err error) {
	err = b.setUp(ctx, func() (err error) {
		found, err = find()
		if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrBucketNotFound) {
			found, err = create(b.replicasWanted())
			if b.replicas == 0 && hasCode(err, server.JSStreamReplicasNotSupportedErr) {
				found, err = create(1) // A lone server may bear a cluster's name.
			}
		} else if err == nil && b.replicas > 1 {
			err = b.addReplicas(ctx, stream)
		}
		return err
	})
	if hasCode(err, server.JSStreamReplicasNotSupportedErr, server.JSClusterNoPeersErrF) {
		return found, input.Errorf("--nats-replicas: the broker cannot keep %d copies of %s: %v", b.replicasWanted(), stream, err)
	} else if err != nil {
		return found, fmt.Errorf("open stream %s: %w", stream, err)
	}
	return found, nil
}

func (b *Bus) replicasWanted() int {
	if b.replicas == 0 && b.conn.ConnectedClusterName() != "" {
		return clusterReplicas
	}
	return max(b.replicas, 1)
}

func (b *Bus) addReplicas(ctx context.Context, name string) error {
	stream, err := b.js.Stream(ctx, name)
	if err != nil {
		return err
	}
	if config := stream.CachedInfo().Config; config.Replicas < b.replicas {
		config.Replicas = b.replicas
		_, err = b.js.UpdateStream(ctx, config)
	}
	return err
}

// setUp is Persist for a step that the broker may also refuse for good. It outlasts an election, a cluster whose
// servers are still joining, and another process that takes the same step.
func (b *Bus) setUp(ctx context.Context, step func() error) error {
	var refusal error
	err := Persist(ctx, func() error {
		err := step()
		switch denied := b.conn.LastError(); {
		case err != nil && errors.Is(denied, nats.ErrPermissionViolation):
			refusal = input.Errorf("--nats: this user may not use JetStream: %v", denied)
		case lacksJetStream(err) || hasCode(err, server.JSStreamReplicasNotSupportedErr):
			refusal = err
		default:
			return err
		}
		return nil
	})
	return cmp.Or(refusal, err)
}

func hasCode(err error, codes ...server.ErrorIdentifier) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, server.ErrorIdentifier(refusal.ErrorCode))
}

// isConflict reports whether a write was refused because another had come first.
func isConflict(err error) bool {
	return hasCode(err, server.JSStreamWrongLastSequenceErrF, server.JSStreamWrongLastSequenceConstantErr) || errors.Is(err, jetstream.ErrKeyExists)
}
