// Package clock measures the time for which this process has been running. That leaves out a stop by signal, a frozen
// container, a suspended machine and one too overloaded to run us: none is the doing of whatever we are timing.
//
// No system tells a process that it was paused, so a heartbeat looks for gaps. One serves the whole process.
package clock

import (
	"context"
	"sync"
	"time"
)

const (
	beat = 100 * time.Millisecond
	// longestGap is the most that is counted between two beats, and so the most that a pause adds to a measurement.
	longestGap = 3 * beat
)

var heart struct {
	sync.Mutex
	born, last time.Time
	paused     time.Duration
}

func init() {
	heart.born = time.Now()
	heart.last = heart.born
	go func() {
		for range time.Tick(beat) {
			Start()
		}
	}()
}

// Stopwatch measures running time from its Start. It needs no stopping.
type Stopwatch struct {
	started time.Time
	// paused is how long the process had been paused by then.
	paused time.Duration
}

// Start starts a stopwatch. It is a beat too, so whoever wakes first after a pause already knows of it.
func Start() Stopwatch {
	heart.Lock()
	defer heart.Unlock()
	now := time.Now()
	if now.Before(heart.born) {
		return Stopwatch{started: now} // The made-up time of testing/synctest has no pauses.
	}
	heart.paused += max(now.Sub(heart.last)-longestGap, 0)
	heart.last = now
	return Stopwatch{now, heart.paused}
}

// Elapsed is the time since Start, less the pauses.
func (s Stopwatch) Elapsed() time.Duration {
	now := Start()
	return now.started.Sub(s.started) - (now.paused - s.paused)
}

// Paused is the time since Start that Elapsed leaves out.
func (s Stopwatch) Paused() time.Duration {
	return Start().paused - s.paused
}

// AfterFunc calls f in its own goroutine after d of running time, unless stop is called first.
func AfterFunc(d time.Duration, f func()) (stop func()) {
	var mu sync.Mutex
	var timer *time.Timer
	watch, stopped := Start(), false
	due := func() bool {
		mu.Lock()
		defer mu.Unlock()
		left := d - watch.Elapsed()
		if left > 0 && !stopped {
			timer.Reset(left)
		}
		return left <= 0 && !stopped
	}
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(d, func() {
		if due() {
			f()
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		stopped = true
		timer.Stop()
	}
}

// WithTimeoutCause ends a context with cause after d of running time. The context has no Deadline, and its Err is
// context.Canceled: tell a timeout by context.Cause.
func WithTimeoutCause(ctx context.Context, d time.Duration, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if d <= 0 {
		cancel(cause)
	}
	stop := AfterFunc(d, func() { cancel(cause) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
