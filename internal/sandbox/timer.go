package sandbox

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"aievals/internal/run/clock"
	"aievals/internal/sandbox/supervisor"
)

const (
	// parallelMax is the most processors that a program is taken to have. A container may see all of a large
	// machine's and get one, and an endless loop in as many threads must still run out of time.
	parallelMax = 4
	// lookMax is the time between two looks at a program that has run for some seconds.
	lookMax = 200 * time.Millisecond
	// A program is given up on once it has taken slowdownMax times its own time, and stalledGrace more.
	slowdownMax, stalledGrace = 20, 10 * time.Minute
)

var errOverloaded = errors.New("the machine is too overloaded to run the program; lower the concurrency")

// Stalls adds up time in which programs were ready to run and the machine did not run them.
type Stalls struct{ total atomic.Int64 }

// Add is a Timing.OnStall.
func (s *Stalls) Add(stall time.Duration) { s.total.Add(int64(stall)) }

func (s *Stalls) take() time.Duration {
	if s == nil {
		return 0
	}
	return time.Duration(s.total.Swap(0))
}

// Timing ties a program's time to that of others. Both fields may be nil.
type Timing struct {
	// OnStall is told of each stretch that was not counted, other than pauses of our own process.
	OnStall func(time.Duration)
	// Awaited holds the stalls of whatever the program sleeps on, which are not its time either.
	Awaited *Stalls
}

// ownTime is how long a program would have taken on an idle machine: its work and its sleep. Waiting for a processor
// or a disk is left out, and so is any pause.
type ownTime struct {
	used, stalled time.Duration
	// running is the time so far without pauses. spent is the processor time at the last look, and counted all of it.
	running, spent, counted time.Duration
}

// look counts the time since the last look as if the program had done throughout what it does now.
func (t *ownTime) look(now supervisor.Activity, running, paused, awaited time.Duration) (stall time.Duration) {
	work := max(now.Spent-t.spent, 0)
	t.used += work / time.Duration(min(max(now.Working, 1), runtime.NumCPU(), parallelMax))
	if now.Working == 0 {
		t.used += max(running-t.running-awaited, 0)
	}
	t.used = min(t.used, running+paused)
	stall = max(running-t.used-t.stalled, 0)
	t.running, t.spent, t.counted, t.stalled = running, now.Spent, t.counted+work, t.stalled+stall
	return stall
}

// Limit holds a long-lived program to CapTime for one piece of work, as Limits.Time does for a whole run. stop returns
// the time that counted.
func (p *Process) Limit(limit time.Duration, timing Timing) (stop func() time.Duration) {
	halt := p.startTimer(limit, timing, false)
	return func() time.Duration { return halt().used }
}

// startTimer looks from outside the sandbox, so that a program which waits for us is not timed while we are paused.
// Most programs end before the first look. Unless the program is new, that look only learns what it had spent before.
func (p *Process) startTimer(limit time.Duration, timing Timing, isNew bool) (stop func() ownTime) {
	var mutex sync.Mutex
	var own ownTime
	var next *time.Timer
	watch, stopped := clock.Start(), false
	mutex.Lock()
	defer mutex.Unlock()
	next = time.AfterFunc(supervisor.WatchInterval, func() {
		mutex.Lock()
		defer mutex.Unlock()
		if stopped {
			return
		}
		now := supervisor.Observe(p.instance.cmd.Process.Pid, p.instance.box.mode == ModeBubblewrap)
		if own.running == 0 && !isNew {
			own.spent = now.Spent
		}
		if stall := own.look(now, watch.Elapsed(), watch.Paused(), timing.Awaited.take()); timing.OnStall != nil {
			timing.OnStall(stall)
		}
		if isNew && diskIsFull(p.instance.root, 0) {
			p.diskWasFull.Store(true)
		}
		switch {
		case limit > 0 && own.used >= limit:
			p.timedOut.Store(int64(limit))
			p.Kill()
		case own.running > slowdownMax*own.used+stalledGrace:
			p.overloaded.Store(true)
			p.Kill()
		default:
			next.Reset(min(max(supervisor.WatchInterval, own.running/20), lookMax))
		}
	})
	return func() ownTime {
		mutex.Lock()
		defer mutex.Unlock()
		stopped = true
		next.Stop()
		return own
	}
}

// Undisturbed calls run a second time if our process was paused during the first. Our own limits leave a pause out, but
// the code's cannot: its `timeout 5` expires, and its `sleep 100` passes for free. outOfTime says that our limit ended
// the run, which no pause brings about.
func Undisturbed[T any](run func() (T, error), outOfTime func(T) bool) (T, error) {
	watch := clock.Start()
	result, err := run()
	if watch.Paused() < time.Second || err == nil && outOfTime(result) {
		return result, err
	}
	return run()
}
