package meter

import (
	"context"
	"sync"
	"time"
)

// clerk does all of a process's writing to one record, so that one write serves every caller who is waiting, and a
// fleet has as many rivals for the record as it has workers. Its goroutine lives only while there is work.
type clerk struct {
	meter *Meter
	// step says how soon it must run again without a wake. Zero is never.
	step func(context.Context) time.Duration

	mu      sync.Mutex
	running bool
	woken   chan struct{}
}

func (m *Meter) newClerk(step func(context.Context) time.Duration) *clerk {
	return &clerk{meter: m, step: step, woken: make(chan struct{}, 1)}
}

func (c *clerk) wake() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.running {
		c.running = true
		c.meter.clerks.Go(c.run)
		return
	}
	select {
	case c.woken <- struct{}{}:
	default:
	}
}

func (c *clerk) run() {
	ctx := c.meter.ctx
	for {
		again := c.step(ctx)
		if again > 0 && ctx.Err() == nil {
			timer := time.NewTimer(again)
			select {
			case <-timer.C:
			case <-c.woken:
			case <-ctx.Done():
			}
			timer.Stop()
		} else if c.rest() {
			return
		}
	}
}

func (c *clerk) rest() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.woken:
		return false
	default:
		c.running = false
		return true
	}
}

// waiter is a caller who waits for a clerk's answer. The lock of the list that it is in guards its fields.
type waiter struct {
	answered chan struct{}
	err      error
	// done: it has its answer, or has left without one.
	done bool
}

func newWaiter() waiter {
	return waiter{answered: make(chan struct{})}
}

// answer reports whether the caller was still there to take it.
func (w *waiter) answer(err error) bool {
	if w.done {
		return false
	}
	w.err, w.done = err, true
	close(w.answered)
	return true
}

// await returns nil only if the caller was admitted, and then even if ctx has ended: it has something to give back.
func (w *waiter) await(ctx context.Context, list sync.Locker) error {
	select {
	case <-w.answered:
	case <-ctx.Done():
	}
	list.Lock()
	defer list.Unlock()
	w.answer(context.Cause(ctx))
	return w.err
}
