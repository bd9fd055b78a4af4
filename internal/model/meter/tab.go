package meter

import (
	"context"
	"sync"
	"time"

	"aievals/internal/run"
	"aievals/internal/run/clock"
)

// Tab is one attempt's account with one model. It is safe for concurrent calls.
type Tab struct {
	meter    *Meter
	throttle *throttle
	account  Account
	expire   context.CancelCauseFunc

	mu    sync.Mutex
	clock attemptClock
	alarm *time.Timer
	// calling counts the calls under way, waiting ones included. metered: one has been sent.
	calling int
	metered bool
	// pausedAt is when the surface stopped the clock, while it is stopped.
	pausedAt *time.Duration
	// replies holds the usage of each reply that the generation consists of; nil where the provider gave none.
	replies []*run.Usage
}

// Open starts an attempt's clock. The context it returns ends, with a time limit fault as its cause, when the clock
// passes the limit between calls.
func (m *Meter) Open(ctx context.Context, account Account) (context.Context, *Tab) {
	ctx, expire := context.WithCancelCause(ctx)
	t := &Tab{meter: m, throttle: m.throttles[account.Model.Provider], account: account, expire: expire}
	t.clock.watch = clock.Start()
	if account.Limits.Seconds > 0 {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.alarm = time.AfterFunc(t.timeLimit(), func() {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.watchClock()
		})
	}
	return ctx, t
}

// Pause stops the clock, and with it the time limit, until resume is called. A surface's own set-up is not
// the model's time.
func (t *Tab) Pause() (resume func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.clock.stop()
	t.pausedAt = new(t.clock.watch.Elapsed())
	return sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.pausedAt = nil
		t.clock.restart()
		t.watchClock()
	})
}

// Excuse takes a stretch that has just passed off the clock, as far as the clock ran in it. An agent's wait for a
// processor is not the model's time.
func (t *Tab) Excuse(stall time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.clock.since = min(t.clock.since+stall, t.clock.watch.Elapsed())
}

// Close stops the clock and says what the generation took.
func (t *Tab) Close() run.Effort {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.alarm != nil {
		t.alarm.Stop()
	}
	t.expire(context.Canceled)

	effort := run.Effort{LatencyMS: new(float64(t.clock.elapsed().Microseconds()) / 1000), Iterations: len(t.replies)}
	if !t.metered {
		// Whatever made the answer did not go through us, so it may have cost anything.
		return effort
	}
	total := run.Usage{}
	price := t.account.Model.Price
	cost := price.Cost(&total)
	for _, usage := range t.replies {
		if usage == nil {
			return effort
		}
		total = total.Plus(*usage)
		if cost != nil {
			*cost += *price.Cost(usage)
		}
	}
	effort.Usage, effort.CostUSD = &total, cost
	return effort
}

// begin admits a call within the attempt's limits, and stops the clock.
func (t *Tab) begin() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if turns := t.account.Limits.Turns; turns > 0 && len(t.replies)+t.calling >= turns {
		return run.Faultf(run.ClassTurnLimit, "not finished after %d turns", turns)
	}
	if t.overTime() {
		return t.timeFault()
	}
	t.calling++
	t.clock.stop()
	return nil
}

// finish ends what begin started. A reply that came past the limit turns into a time limit fault.
func (t *Tab) finish(usage *run.Usage, err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calling--
	if err == nil || (usage != nil && ownDoing(err)) {
		t.replies = append(t.replies, usage)
	}
	if err == nil && t.overTime() {
		err = t.timeFault()
	}
	t.clock.restart()
	t.watchClock()
	return err
}

// watchClock ends the attempt if its time is up. During a call it waits instead: only the call's end shows whether
// the model was slow, which is a failure, or the provider was down, which is not.
func (t *Tab) watchClock() {
	switch {
	case t.alarm == nil || t.clock.stops > 0:
	case t.overTime():
		t.expire(t.timeFault())
	default:
		t.alarm.Reset(t.timeLimit() - t.clock.elapsed())
	}
}

func (t *Tab) timeLimit() time.Duration {
	return seconds(t.account.Limits.Seconds)
}

func (t *Tab) overTime() bool {
	return t.account.Limits.Seconds > 0 && t.clock.elapsed() >= t.timeLimit()
}

func (t *Tab) timeFault() error {
	return run.Faultf(run.ClassTimeLimit, "not finished after %g s", t.account.Limits.Seconds)
}
