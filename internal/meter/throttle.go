package meter

import (
	"context"
	"sync"
	"time"

	"aievals/internal/config"
	"aievals/internal/run"
)

// throttle paces this process's calls to one provider.
type throttle struct {
	provider config.Provider
	// slots is nil when concurrency is not limited.
	slots chan struct{}
	// door lets callers wait for their turn in the order they came.
	door chan struct{}

	mu           sync.Mutex
	nextRequest  time.Time
	tokensPaidAt time.Time
	pausedUntil  time.Time
	answers      int
	// limitedSince is when the present run of 429s began, with no answer since.
	limitedSince time.Time
}

func newThrottle(provider config.Provider) *throttle {
	t := &throttle{provider: provider, door: make(chan struct{}, 1)}
	if provider.MaxConcurrency > 0 {
		t.slots = make(chan struct{}, provider.MaxConcurrency)
	}
	return t
}

// reserve waits until a call may go out. After it succeeds, release must follow.
func (t *throttle) reserve(ctx context.Context) error {
	if err := enter(ctx, t.door); err != nil {
		return err
	}
	defer func() { <-t.door }()
	if t.slots != nil {
		if err := enter(ctx, t.slots); err != nil {
			return err
		}
	}
	for wait := t.admit(); wait > 0; wait = t.admit() {
		if err := sleep(ctx, wait); err != nil {
			t.release()
			return err
		}
	}
	return nil
}

func enter(ctx context.Context, semaphore chan struct{}) error {
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// admit books a request, or says how long to wait before asking again.
func (t *throttle) admit() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if wait := later(later(t.nextRequest, t.pausedUntil), t.tokensPaidAt).Sub(now); wait > 0 {
		return wait
	}
	if t.provider.RequestsPerMinute > 0 {
		t.nextRequest = now.Add(time.Minute / time.Duration(t.provider.RequestsPerMinute))
	}
	return 0
}

func (t *throttle) release() {
	if t.slots != nil {
		<-t.slots
	}
}

// answered charges a reply's tokens. They are known only now, so later calls wait until the debt is paid off.
func (t *throttle) answered(usage *run.Usage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.answers++
	t.limitedSince = time.Time{}
	if usage != nil && t.provider.TokensPerMinute > 0 {
		minutes := float64(usage.Prompt()+usage.Output) / float64(t.provider.TokensPerMinute)
		t.tokensPaidAt = later(t.tokensPaidAt, time.Now()).Add(seconds(minutes * 60))
	}
}

// limited notes a 429 and holds back every call for pause. It says for how long the provider has answered nothing but 429s.
func (t *throttle) limited(pause time.Duration) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	// After a silence longer than any backoff nobody was still trying, so the last run's 429s say nothing of this one's.
	if t.limitedSince.IsZero() || now.Sub(t.pausedUntil) > 2*maxBackoff {
		t.limitedSince = now
	}
	t.pausedUntil = later(t.pausedUntil, now.Add(pause))
	return now.Sub(t.limitedSince)
}

func (t *throttle) answerCount() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.answers
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
