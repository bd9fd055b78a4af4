// Package natsq is the job queue on a JetStream work-queue stream, with one durable consumer per lane.
package natsq

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
)

const (
	streamName = "AIEVALS_JOBS"
	// Subjects are aievals.jobs.LANE.RUN.EPOCH.
	subjectPrefix = "aievals.jobs."

	// enqueueBatch is how many jobs are sent before their confirmations are awaited.
	enqueueBatch   = 500
	confirmTimeout = time.Minute
)

// Queue implements queue.Queue.
type Queue struct {
	js     jetstream.JetStream
	stream jetstream.Stream
	// embedded is set if the server is never away, so that no job is sent twice, and if the queue ends with the process.
	embedded bool
	lease    time.Duration
	log      *slog.Logger
}

// Open creates the job stream if it is missing.
func Open(ctx context.Context, b *bus.Bus, log *slog.Logger) (*Queue, error) {
	return open(ctx, b, log, jetstream.DefaultPersistMode)
}

// OpenEmbedded is Open for a local run. Its resume queues anew whatever has no result, so the jobs need not outlast a
// kill, and the server is spared a write for each job that it stores, delivers or removes.
func OpenEmbedded(ctx context.Context, b *bus.Bus, log *slog.Logger) (*Queue, error) {
	if err := b.JetStream().DeleteStream(ctx, streamName); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, fmt.Errorf("drop the jobs of a killed run: %w", err)
	}
	q, err := open(ctx, b, log, jetstream.AsyncPersistMode)
	if err == nil {
		q.embedded = true
	}
	return q, err
}

func open(ctx context.Context, b *bus.Bus, log *slog.Logger, mode jetstream.PersistModeType) (*Queue, error) {
	stream, err := b.EnsureStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{subjectPrefix + ">"}, Retention: jetstream.WorkQueuePolicy, PersistMode: mode,
	})
	if err != nil {
		return nil, err
	}
	return &Queue{js: b.JetStream(), stream: stream, lease: b.Lease(), log: log}, nil
}

func subjectOf(lane, runID string, epoch int) string {
	return subjectPrefix + lane + "." + runID + "." + strconv.Itoa(epoch)
}

// Enqueue implements queue.Queue.
func (q *Queue) Enqueue(ctx context.Context, jobs iter.Seq[queue.Job]) error {
	var batch []queue.Job
	// The jobs' keys make it safe to send a batch again.
	flush := func() error { return bus.Persist(ctx, func() error { return q.send(ctx, batch) }) }
	for job := range jobs {
		if batch = append(batch, job); len(batch) == enqueueBatch {
			if err := flush(); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return flush()
}

func (q *Queue) send(ctx context.Context, batch []queue.Job) (err error) {
	sent := make([]jetstream.PubAckFuture, len(batch))
	for i, job := range batch {
		var options []jetstream.PublishOpt
		// The server keeps every key in memory.
		if !q.embedded {
			options = append(options, jetstream.WithMsgID(job.Key()))
		}
		if sent[i], err = q.js.PublishAsync(subjectOf(job.Lane.Name(), job.RunID, job.Epoch), job.Body, options...); err != nil {
			return fmt.Errorf("queue job %s: %w", job.ID, err)
		}
	}
	return confirm(ctx, sent)
}

func confirm(ctx context.Context, sent []jetstream.PubAckFuture) error {
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	for _, future := range sent {
		select {
		case <-future.Ok():
		case err := <-future.Err():
			return fmt.Errorf("queue jobs: %w", err)
		case <-ctx.Done():
			return fmt.Errorf("queue jobs: %w", ctx.Err())
		}
	}
	return nil
}

func (q *Queue) consumer(ctx context.Context, lane queue.Lane) (consumer jetstream.Consumer, err error) {
	config := jetstream.ConsumerConfig{
		Durable:       lane.Name(),
		FilterSubject: subjectPrefix + lane.Name() + ".>",
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       q.lease,
		// A job that ran out of deliveries would vanish without a result, so the handler decides when to give up.
		MaxDeliver: -1,
		// The default of 1,000 is shared by all workers, and would cap the fleet in silence.
		MaxAckPending: -1,
		MaxWaiting:    10_000,
		MemoryStorage: q.embedded,
	}
	err = bus.Persist(ctx, func() (err error) {
		consumer, err = q.stream.CreateOrUpdateConsumer(ctx, config)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("open lane %s: %w", lane.Name(), err)
	}
	return consumer, nil
}
