package bus

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/run"
)

// Runs lists the ids of the runs that have begun on this broker, and have not been cleared from it.
func (b *Bus) Runs(ctx context.Context) (ids []string, err error) {
	subjects, err := b.subjects(ctx, eventStream, eventPrefix+"*.control")
	if err != nil {
		return nil, fmt.Errorf("list the broker's runs: %w", err)
	}
	for subject := range subjects {
		ids = append(ids, strings.TrimSuffix(strings.TrimPrefix(subject, eventPrefix), ".control"))
	}
	slices.Sort(ids)
	return ids, nil
}

// subjects asks through a handle of its own, because Info writes to the handle that it is called on.
func (b *Bus) subjects(ctx context.Context, streamName, filter string) (counts map[string]uint64, err error) {
	err = Persist(ctx, func() error {
		stream, err := b.js.Stream(ctx, streamName)
		if err != nil {
			return err
		}
		info, err := stream.Info(ctx, jetstream.WithSubjectFilter(filter))
		if err == nil {
			counts = info.State.Subjects
		}
		return err
	})
	return counts, err
}

// Epoch is the latest epoch that a run has begun on this broker, or 0. queued says that its producer has come as far as
// queueing jobs.
func (b *Bus) Epoch(ctx context.Context, runID string) (epoch int, queued bool, err error) {
	epoch, kind, err := b.latestEpoch(ctx, runID)
	return epoch, kind != "", err
}

// QueueKind is where the jobs of a run's latest epoch belong. It is empty until they are being queued.
func (b *Bus) QueueKind(ctx context.Context, runID string) (run.QueueKind, error) {
	_, kind, err := b.latestEpoch(ctx, runID)
	return kind, err
}

func (b *Bus) latestEpoch(ctx context.Context, runID string) (epoch int, kind run.QueueKind, err error) {
	control, err := b.read(ctx, eventPrefix+runID+".control", jetstream.OrderedConsumerConfig{})
	if err != nil {
		return 0, "", err
	}
	defer control.Close()
	err = control.CatchUp(ctx, 0, func(entry Entry) error {
		switch event := entry.Event; {
		case event.Kind == run.EventBegin && event.Epoch > epoch:
			epoch, kind = event.Epoch, ""
		case event.Kind == run.EventQueued && event.Epoch >= epoch:
			epoch, kind = event.Epoch, event.Queue
		}
		return entry.Err
	})
	return epoch, kind, err
}

// Purge removes a run's objects and events. The events go last, so that Runs lists a run whose purge was cut short.
func (b *Bus) Purge(ctx context.Context, runID string) error {
	err := Persist(ctx, func() error {
		if err := b.purgeObjects(ctx, runID); err != nil {
			return err
		}
		return b.events.Purge(ctx, jetstream.WithPurgeSubject(eventPrefix+runID+".>"))
	})
	if err != nil {
		return fmt.Errorf("clear run %s: %w", runID, err)
	}
	return nil
}

// LastSequence is the place in the stream of a run's newest event, or 0 if it has none.
func (b *Bus) LastSequence(ctx context.Context, runID string) (uint64, error) {
	return b.newest(ctx, eventPrefix+runID+".>")
}
