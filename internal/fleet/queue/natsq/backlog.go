package natsq

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

// Kind implements queue.Queue.
func (q *Queue) Kind() run.QueueKind {
	return run.QueueJetStream
}

// Ping implements queue.Queue.
func (q *Queue) Ping(ctx context.Context) error {
	_, err := q.js.Stream(ctx, streamName)
	return err
}

// stored counts the jobs on each subject.
func (q *Queue) stored(ctx context.Context) (map[string]uint64, error) {
	// Info writes to its handle, so the shared one will not do.
	stream, err := q.js.Stream(ctx, streamName)
	if err != nil {
		return nil, fmt.Errorf("count jobs: %w", err)
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(subjectPrefix+">"))
	if err != nil {
		return nil, fmt.Errorf("count jobs: %w", err)
	}
	return info.State.Subjects, nil
}

// Depths implements queue.Queue.
func (q *Queue) Depths(ctx context.Context) (depths []queue.Depth, err error) {
	subjects, err := q.stored(ctx)
	if err != nil {
		return nil, err
	}
	totals := map[string]int{}
	for subject, count := range subjects {
		name, _, _ := strings.Cut(strings.TrimPrefix(subject, subjectPrefix), ".")
		totals[name] += int(count)
	}
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		lane, ok := queue.ParseLane(name)
		if !ok {
			continue
		}
		running := 0
		if consumer, err := q.stream.Consumer(ctx, name); err == nil {
			running = min(consumer.CachedInfo().NumAckPending, totals[name])
		} else if !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return nil, fmt.Errorf("count the jobs of lane %s: %w", name, err)
		}
		depths = append(depths, queue.Depth{Lane: lane, Waiting: totals[name] - running, Running: running})
	}
	return depths, nil
}

// Missing implements queue.Queue. It finds an epoch's jobs only once their lane holds no other of that epoch.
func (q *Queue) Missing(ctx context.Context, jobs iter.Seq[queue.Job]) (missing []queue.Job, err error) {
	subjects, err := q.stored(ctx)
	if err != nil {
		return nil, err
	}
	for job := range jobs {
		if subjects[subjectOf(job.Lane.Name(), job.RunID, job.Epoch)] == 0 {
			missing = append(missing, job)
		}
	}
	return missing, nil
}

// Drop implements queue.Queue.
func (q *Queue) Drop(ctx context.Context, runID string, throughEpoch int) error {
	for epoch := 1; epoch <= throughEpoch; epoch++ {
		err := bus.Persist(ctx, func() error { return q.stream.Purge(ctx, jetstream.WithPurgeSubject(subjectOf("*", runID, epoch))) })
		if err != nil {
			return fmt.Errorf("drop the jobs of run %s: %w", runID, err)
		}
	}
	return nil
}
