package provider

import (
	"cmp"
	"context"
	"io"
	"sync/atomic"
	"time"

	"aievals/internal/run/clock"
)

// Pulse shows how a call is getting on. Its times count from the call's start, and are 0 for what has not happened.
type Pulse struct {
	clock.Stopwatch
	heard, first, wrote, worked atomic.Int64
}

type pulseKey struct{}

// WithPulse starts a pulse for the call that is made under the returned context.
func WithPulse(ctx context.Context) (context.Context, *Pulse) {
	p := &Pulse{Stopwatch: clock.Start()}
	return context.WithValue(ctx, pulseKey{}, p), p
}

// PulseOf returns the pulse of a call, or one that nobody reads.
func PulseOf(ctx context.Context) *Pulse {
	if p, ok := ctx.Value(pulseKey{}).(*Pulse); ok {
		return p
	}
	return &Pulse{Stopwatch: clock.Start()}
}

// Hear notes that something has come, if only a ping.
func (p *Pulse) Hear() {
	p.heard.Store(int64(p.Elapsed()))
}

// Write notes that what came last held output of the model's.
func (p *Pulse) Write() {
	now := p.heard.Load()
	if p.wrote.Swap(now) == 0 {
		p.first.Store(now)
	}
}

// Heard is when anything last came.
func (p *Pulse) Heard() time.Duration {
	return time.Duration(p.heard.Load())
}

// Output is when the model's output first and last came.
func (p *Pulse) Output() (first, last time.Duration) {
	return time.Duration(p.first.Load()), time.Duration(p.wrote.Load())
}

// Worked notes how long the server says that it worked on the call.
func (p *Pulse) Worked(span time.Duration) {
	p.worked.Store(int64(span))
}

// Queued is how long a call that has ended waited for its turn at the server. It is 0 unless the server said how long it worked.
func (p *Pulse) Queued() time.Duration {
	worked := time.Duration(p.worked.Load())
	if worked <= 0 {
		return 0
	}
	// Whatever wait there was, it was over by the first output.
	first, _ := p.Output()
	return max(0, min(p.Heard()-worked, cmp.Or(first, p.Heard())))
}

// heardBody tells a pulse of each read.
type heardBody struct {
	io.ReadCloser
	pulse *Pulse
	// over: there is nothing more to read.
	over bool
}

func (b *heardBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	if b.over = err != nil; n > 0 {
		b.pulse.Hear()
	}
	return n, err
}

// drain reads what follows a stream's last event, without which the connection could not be used again. It does not
// wait long for a server that keeps the stream open.
func (b *heardBody) drain() {
	if !b.over {
		defer time.AfterFunc(50*time.Millisecond, func() { _ = b.Close() }).Stop()
		_, _ = io.Copy(io.Discard, b.ReadCloser)
	}
}
