// Package queue is the job queue's interface. Package queuetest holds every back end to it.
package queue

import (
	"context"
	"fmt"
	"iter"
	"net/url"
	"strconv"
	"strings"
	"time"

	"aievals/internal/run"
)

// Queue delivers each job at least once.
type Queue interface {
	// Enqueue returns once every job is stored. A job whose key was queued moments ago is not queued again.
	Enqueue(ctx context.Context, jobs iter.Seq[Job]) error
	// Serve hands a lane's jobs to handle, oldest first, and takes a job only when one of its slots is free.
	// When ctx ends it takes no more, waits for the handlers under way, and returns nil.
	Serve(ctx context.Context, lane Lane, slots int, handle Handler) error
	// Missing returns those of the jobs that are neither queued nor under way: they are done, or lost, or were never
	// queued. A back end may overlook a missing job until its lane is empty. It may go through jobs more than once.
	Missing(ctx context.Context, jobs iter.Seq[Job]) ([]Job, error)
	// Depths describes each lane that holds any job, in the order of their names.
	Depths(ctx context.Context) ([]Depth, error)
	// Drop removes a run's jobs, of the epochs up to throughEpoch. Those that a worker has taken may stay until it answers.
	Drop(ctx context.Context, runID string, throughEpoch int) error
	// Ping fails if the back end cannot be reached now.
	Ping(ctx context.Context) error
	Kind() run.QueueKind
}

// Depth is a lane's backlog. Its sum is exact. A dead worker's jobs count as running until they are delivered again,
// and so, on JetStream, does a job that sits out a delay.
type Depth struct {
	Lane             Lane
	Waiting, Running int
}

// Job is a queued message.
type Job struct {
	Lane  Lane
	RunID string
	Epoch int
	// ID is unique within the run and epoch.
	ID   string
	Body []byte
}

// Key is unique among all jobs. A back end swallows one that it has seen lately, which is why it holds the epoch.
func (j Job) Key() string {
	return KeyPrefix(j.RunID, j.Epoch) + j.ID
}

// KeyPrefix is how the keys of an epoch's jobs begin.
func KeyPrefix(runID string, epoch int) string {
	return runID + "/" + strconv.Itoa(epoch) + "/"
}

// Handler does one job. It may take as long as it needs: the job stays its own while its process lives.
type Handler func(Delivery) Answer

// Delivery is one handing-over of a job. A delivery is not a retry.
type Delivery struct {
	Body []byte
	// Retries counts the times that a handler answered Retry.
	Retries int
	// Losses counts the deliveries that got no answer, because their worker died or was cut off.
	Losses int
}

// Answer is a handler's word on a job. Its zero value is Done.
type Answer struct {
	Again bool
	// After is the least time before the job is delivered again. It holds no slot meanwhile.
	After time.Duration
	// UsesRetry raises the next delivery's Retries.
	UsesRetry bool
}

// Done removes the job.
func Done() Answer { return Answer{} }

// Retry asks for the job again because this try failed.
func Retry(after time.Duration) Answer { return Answer{Again: true, After: after, UsesRetry: true} }

// Wait asks for the job again because it could not be tried yet. It uses up no retry.
func Wait(after time.Duration) Answer { return Answer{Again: true, After: after} }

// Size separates quick runs from sweeps, so that a pull request is not queued behind a nightly.
type Size string

// The sizes.
const (
	SizeSmall Size = "small"
	SizeLarge Size = "large"
)

// largestSmallRun is in attempts.
const largestSmallRun = 200

// SizeOf classes a run by its number of attempts.
func SizeOf(attempts int) Size {
	if attempts > largestSmallRun {
		return SizeLarge
	}
	return SizeSmall
}

// Lane is a queue of its own. A worker serves the lanes that it is set up for, and none can starve another.
type Lane struct {
	ScoringVersion string
	Surface        run.Surface
	Provider       string
	Size           Size
}

// Name is unique to the lane, and safe as a broker's subject token, consumer name or key.
func (l Lane) Name() string {
	parts := []string{"v" + l.ScoringVersion, string(l.Surface), l.Provider, string(l.Size)}
	for i, part := range parts {
		var escaped strings.Builder
		for _, b := range []byte(part) {
			if b == '-' || ('a' <= b && b <= 'z') || ('0' <= b && b <= '9') {
				escaped.WriteByte(b)
			} else {
				fmt.Fprintf(&escaped, "X%02x", b)
			}
		}
		parts[i] = escaped.String()
	}
	return strings.Join(parts, "_")
}

// ParseLane undoes Name.
func ParseLane(name string) (Lane, bool) {
	parts := strings.Split(strings.TrimPrefix(name, "v"), "_")
	if len(parts) != 4 {
		return Lane{}, false
	}
	for i, part := range parts {
		parts[i], _ = url.PathUnescape(strings.ReplaceAll(part, "X", "%")) // The check below catches a bad escape.
	}
	lane := Lane{ScoringVersion: parts[0], Surface: run.Surface(parts[1]), Provider: parts[2], Size: Size(parts[3])}
	return lane, lane.Name() == name
}
