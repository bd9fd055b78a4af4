package meter

import (
	"cmp"
	"context"
	"errors"
	"time"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

const (
	// leastGrace is how long past the attempt's limit a call may at least go on, to show that it was slow and not lost.
	leastGrace = 10 * time.Second
	// These bound a call that has no time limit, such as the judge's: its silences, and the whole of it.
	defaultSilence, longestCall = 10 * time.Minute, time.Hour
	// blindingPause is a pause of this process that leaves a call's latency unknown. Shorter ones come of a busy machine.
	blindingPause = 2 * time.Second
)

var errSilent, errEndless = errors.New("the provider fell silent"), errors.New("the call did not end")

// deadline bounds one request.
type deadline struct {
	silence, whole time.Duration
	// grace is the part of whole that lies past the attempt's limit.
	grace time.Duration
}

func (c *CallMeter) deadline() deadline {
	silence := seconds(c.provider.provider.TimeoutSeconds)
	if c.account.Limits.Seconds == 0 {
		return deadline{silence: cmp.Or(silence, defaultSilence), whole: max(silence, longestCall)}
	}
	grace := max(c.timeLimit(), leastGrace)
	whole := c.timeLimit() - c.clock.elapsed() + grace
	return deadline{cmp.Or(silence, whole), whole, grace}
}

// enforce ends a call once its pulse shows that it is overdue.
func (d deadline) enforce(ctx context.Context, pulse *provider.Pulse) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	var timer *time.Timer
	timer = time.AfterFunc(longestCall, func() {
		switch now, due := pulse.Elapsed(), pulse.Heard()+d.silence; {
		case now >= d.whole:
			cancel(errEndless)
		case now >= due:
			cancel(errSilent)
		case ctx.Err() == nil:
			timer.Reset(min(due, d.whole) - now)
		}
	})
	timer.Reset(min(d.silence, d.whole))
	return ctx, func() {
		cancel(nil)
		timer.Stop()
	}
}

// sendOnTheClock adds the request's time to the attempt's, unless the provider failed it. A wait in the server's queue is left out.
func (c *CallMeter) sendOnTheClock(ctx context.Context, send Send) (usage *run.Usage, firstTokenMS *float64, err error) {
	c.mu.Lock()
	c.metered = true
	bounds := c.deadline()
	c.mu.Unlock()

	from := c.clock.watch.Elapsed()
	ctx, pulse := provider.WithPulse(ctx)
	ctx, stop := bounds.enforce(ctx, pulse)
	defer stop()
	usage, err = send(ctx)
	if cause := context.Cause(ctx); err != nil && run.FaultOf(err).Class == run.ClassLostCall && (errors.Is(cause, errSilent) || errors.Is(cause, errEndless)) {
		err = c.timeout(bounds, pulse, errors.Is(cause, errSilent), run.FaultOf(err).Midway)
	}
	if err != nil && !ownDoing(err) {
		return usage, nil, err
	}
	blind, queued := pulse.Paused() >= blindingPause, pulse.Queued()
	from += queued
	if first, _ := pulse.Output(); first > 0 && !blind {
		firstTokenMS = new(float64((first - queued).Microseconds()) / 1000)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.untimed = c.untimed || blind
	// A call that an agent left behind when it ended is not its time.
	if until := *cmp.Or(c.pausedAt, new(c.clock.watch.Elapsed())); until > from {
		c.clock.add(span{from, until})
	}
	return usage, firstTokenMS, err
}

// timeout says whose fault it is that a call was given up.
func (c *CallMeter) timeout(bounds deadline, pulse *provider.Pulse, silent, midway bool) error {
	// A model that is still writing, long past the limit, is slow and not down.
	if _, last := pulse.Output(); !silent && bounds.grace > 0 && last > bounds.whole-bounds.grace/4 {
		return c.timeFault()
	}
	const tenth = 100 * time.Millisecond
	name := c.provider.provider.Name
	fault := run.Faultf(run.ClassLostCall, "%s gave no whole answer within %s; if it is only slow, raise limits.seconds", name, bounds.whole.Round(tenth))
	if silent {
		fault.Message = name + " sent nothing for " + bounds.silence.Round(tenth).String() + "; if it is only slow, raise its timeout_seconds"
	}
	fault.Midway, fault.TimedOut = midway, true
	return fault
}
