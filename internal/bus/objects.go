package bus

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/run"
)

// ErrNotFound means that the broker does not hold what was asked for.
var ErrNotFound = errors.New("not on the broker")

// PutPlan stores what workers and aggregators need to know of a run. It may be repeated.
func (b *Bus) PutPlan(ctx context.Context, manifest *run.Manifest, bundle []byte) error {
	if err := b.putOnce(ctx, bundleName(manifest.RunID, manifest.Bundle), bundle); err != nil {
		return err
	}
	data, err := json.Marshal(manifest)
	if err != nil {
		return err
	}
	return b.putOnce(ctx, "manifest/"+manifest.RunID, data)
}

// Manifest fetches a run's plan.
func (b *Bus) Manifest(ctx context.Context, runID string) (*run.Manifest, error) {
	data, err := b.get(ctx, "manifest/"+runID)
	if err != nil {
		return nil, err
	}
	manifest := &run.Manifest{}
	if err := run.Decode("the manifest of run "+runID, data, manifest); err != nil {
		return nil, err
	}
	return manifest, nil
}

// Bundle fetches a run's packed cases and variants.
func (b *Bus) Bundle(ctx context.Context, runID, hash string) ([]byte, error) {
	return b.get(ctx, bundleName(runID, hash))
}

// Plan fetches a run's manifest and bundle.
func (b *Bus) Plan(ctx context.Context, runID string) (*run.Manifest, []byte, error) {
	manifest, err := b.Manifest(ctx, runID)
	if err != nil {
		return nil, nil, err
	}
	bundle, err := b.Bundle(ctx, runID, manifest.Bundle)
	return manifest, bundle, err
}

// bundleName gives each run a copy of its own. A shared one could be cleared with an old run just as a new run's
// producer had found it in place.
func bundleName(runID, hash string) string {
	return "bundle/" + runID + "/" + hash
}

// putLarge stores an event that is too large for a message, and returns its name.
func (b *Bus) putLarge(ctx context.Context, runID string, data []byte) (string, error) {
	sum := sha256.Sum256(data)
	name := "event/" + runID + "/" + hex.EncodeToString(sum[:])
	return name, b.putOnce(ctx, name, data)
}

// putOnce never replaces an object, which would break a reader half-way. A name always stands for the same content.
func (b *Bus) putOnce(ctx context.Context, name string, data []byte) error {
	err := Persist(ctx, func() error {
		_, err := b.objects.GetInfo(ctx, name)
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			_, err = b.objects.PutBytes(ctx, name, data)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("store %s: %w", name, err)
	}
	return nil
}

func (b *Bus) get(ctx context.Context, name string) (data []byte, err error) {
	err = Persist(ctx, func() error {
		if data, err = b.objects.GetBytes(ctx, name); errors.Is(err, jetstream.ErrObjectNotFound) {
			return ErrNotFound
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("fetch %s: %w", name, err)
	}
	return data, nil
}
