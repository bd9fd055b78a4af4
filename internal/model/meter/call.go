package meter

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"aievals/internal/run"
	"aievals/internal/run/clock"
)

const (
	// leastGrace is how long past the attempt's limit a call may at least go on, to show that it was slow and not lost.
	leastGrace = 10 * time.Second
	// defaultTimeout bounds a call that neither a time limit nor timeout_seconds does, such as the judge's.
	defaultTimeout = 10 * time.Minute
	// longPause is a pause of this process that may have cost it a connection.
	longPause = 5 * time.Second
	// blindingPause is one that leaves a call's latency unknown. Shorter ones come of a busy machine.
	blindingPause = 2 * time.Second
)

var errTimeout = errors.New("the call timed out")

// Send makes one request. It returns the usage whenever the provider reported it, beside a fault too.
type Send func(ctx context.Context) (*run.Usage, error)

// Call takes one turn: it sends until the model replies, a fault is final, or the retries are spent.
func (c *CallMeter) Call(ctx context.Context, request Request, send Send) error {
	if err := c.begin(); err != nil {
		return err
	}
	if calling := c.account.Calling; calling != nil {
		calling.Add(1)
		defer calling.Add(-1)
	}
	model := c.account.Model
	size := newEstimate(model, request, c.account.Hold.observed(model, c.account.Purpose))
	usage, err := c.sendWithRetries(ctx, size, send)
	return c.finish(reply{usage, size.cost(usage)}, err)
}

// ownDoing reports whether an error, such as a refusal, comes from the model and not from its provider.
func ownDoing(err error) bool {
	return run.FaultOf(err).Class.Outcome() == run.OutcomeFail
}

func (c *CallMeter) sendWithRetries(ctx context.Context, size *estimate, send Send) (*run.Usage, error) {
	patience := seconds(c.meter.retries.RateLimitSeconds)
	answers := c.throttle.answerCount()
	timedOut := false
	for tries, retries := 1, 0; ; tries++ {
		try := clock.Start()
		usage, err := c.sendOnce(ctx, size, send)
		if ctx.Err() != nil && err != nil {
			return usage, context.Cause(ctx)
		}
		if err == nil || !run.FaultOf(err).Class.Transient() || run.FaultOf(err).Midway {
			return usage, err
		}
		fault := run.FaultOf(err)
		if c.meter.asksTooMuch(fault) {
			return nil, run.Faultf(fault.Class, "%s (asked to wait %s, which is over retries.rate_limit_seconds)", fault.Message, fault.RetryAfter)
		}

		// Waiting out a rate limit uses up no retry. It is one if the provider says for how long, or answers other calls
		// meanwhile; a provider that answers nothing but 429 is down.
		free := false
		if fault.Class == run.ClassRateLimit {
			before := answers
			answers = c.throttle.answerCount()
			free = answers > before || (fault.RetryAfter > 0 && c.throttle.starvedFor() < patience)
		}
		free = free || try.Paused() >= longPause
		wait := max(fault.RetryAfter, c.meter.Backoff(retries))
		if !free {
			if retries == c.meter.retries.Count || timedOut && fault.TimedOut {
				return nil, run.Faultf(fault.Class, "%s (gave up after try %d)", fault.Message, tries)
			}
			retries, timedOut = retries+1, timedOut || fault.TimedOut
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

func (m *Meter) asksTooMuch(fault *run.Fault) bool {
	return fault.RetryAfter > max(seconds(m.retries.RateLimitSeconds), maxBackoff)
}

// sendOnce reserves, calls and settles. The budget is asked first, since a wait after the provider's limits would bunch
// the calls that those have spaced.
func (c *CallMeter) sendOnce(ctx context.Context, size *estimate, send Send) (*run.Usage, error) {
	hold, used, chargeUSD := c.account.Hold, &run.Usage{}, 0.0
	reserved, err := hold.reserve(ctx, size)
	if err != nil {
		return nil, err
	}
	defer func() { hold.settle(reserved, chargeUSD) }()
	booked, err := c.throttle.reserve(ctx, c.account.RunID, size.usual())
	if err != nil {
		return nil, err
	}
	defer func() { c.throttle.release(booked, used) }()
	if size.Ready != nil {
		if err := size.Ready(ctx); err != nil {
			return nil, err
		}
	}

	call := run.Call{
		Format: run.Format, ID: rand.Text()[:16], AttemptID: c.account.AttemptID, Epoch: c.account.Epoch,
		Purpose: c.account.Purpose, Status: run.CallOpen,
		// Without a budget too, since a resume may set one.
		AssumedUSD: size.assumedUSD(0),
	}
	if err := cmp.Or(context.Cause(ctx), hold.Spent()); err != nil {
		return nil, err
	}
	if err := c.account.Record(context.WithoutCancel(ctx), call); err != nil {
		return nil, fmt.Errorf("store a call before making it: %w", err)
	}

	sent := time.Now()
	usage, err := c.sendOnTheClock(ctx, send)

	call.Usage, call.Status, call.AssumedUSD = usage, run.CallAnswered, 0
	if err != nil {
		call.Class = run.FaultOf(err).Class
	}
	switch {
	case err == nil || usage != nil:
		call.CostUSD, call.AssumedUSD, used = size.cost(usage), size.answered(usage), usage
		c.throttle.answered()
	case call.Class == run.ClassLostCall:
		call.Status, call.AssumedUSD, used = run.CallLost, size.assumedUSD(time.Since(sent)), nil
	default:
		call.Status = run.CallFailed
	}
	chargeUSD = call.ChargeUSD()
	// The pause must be in force before this call's place goes to another.
	if call.Class == run.ClassRateLimit && !c.meter.asksTooMuch(run.FaultOf(err)) {
		c.throttle.limited(cmp.Or(run.FaultOf(err).RetryAfter, min(seconds(c.meter.retries.BackoffSeconds), maxBackoff)))
	}
	// Money that was spent is recorded even when the attempt has been cancelled.
	if recordErr := c.account.Record(context.WithoutCancel(ctx), call); recordErr != nil {
		return nil, fmt.Errorf("store a call's cost: %w", recordErr)
	}
	return usage, err
}

// sendOnTheClock adds the request's time to the attempt's, unless the provider failed it.
func (c *CallMeter) sendOnTheClock(ctx context.Context, send Send) (*run.Usage, error) {
	c.mu.Lock()
	c.metered = true
	timeout := seconds(c.throttle.provider.TimeoutSeconds)
	if c.account.Limits.Seconds > 0 {
		left := c.timeLimit() - c.clock.elapsed() + max(c.timeLimit(), leastGrace)
		if timeout == 0 || left < timeout {
			timeout = left
		}
	}
	c.mu.Unlock()

	timeout = cmp.Or(timeout, defaultTimeout)
	ctx, cancel := clock.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancel()
	from, watch := c.clock.watch.Elapsed(), clock.Start()
	usage, err := send(ctx)
	if err == nil || ownDoing(err) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.untimed = c.untimed || watch.Paused() >= blindingPause
		// A call that an agent left behind when it ended is not its time.
		if until := *cmp.Or(c.pausedAt, new(c.clock.watch.Elapsed())); until > from {
			c.clock.add(span{from, until})
		}
		return usage, err
	}
	if errors.Is(context.Cause(ctx), errTimeout) && run.FaultOf(err).Class == run.ClassLostCall {
		fault := run.Faultf(run.ClassLostCall, "%s gave no whole answer within %s; if it is only slow, raise its timeout_seconds and limits.seconds",
			c.throttle.provider.Name, timeout.Round(100*time.Millisecond))
		fault.Midway, fault.TimedOut = run.FaultOf(err).Midway, true
		return usage, fault
	}
	return usage, err
}
