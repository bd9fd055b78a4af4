package meter

import (
	"context"
	"sync"
	"time"
)

// writer does all of a process's writing to one record, so that one write serves every caller who is waiting, and a
// fleet has as many rivals for the record as it has workers. Its goroutine lives only while there is work.
type writer struct {
	meter *Meter
	// step says how soon it must run again without a wake. Zero is never.
	step func(context.Context) time.Duration

	mu      sync.Mutex
	running bool
	woken   chan struct{}
}

func (m *Meter) newWriter(step func(context.Context) time.Duration) *writer {
	return &writer{meter: m, step: step, woken: make(chan struct{}, 1)}
}

func (w *writer) wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		w.running = true
		w.meter.writers.Go(w.run)
		return
	}
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

func (w *writer) run() {
	ctx := w.meter.ctx
	for {
		again := w.step(ctx)
		if again > 0 && ctx.Err() == nil {
			timer := time.NewTimer(again)
			select {
			case <-timer.C:
			case <-w.woken:
			case <-ctx.Done():
			}
			timer.Stop()
		} else if w.rest() {
			return
		}
	}
}

func (w *writer) rest() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	select {
	case <-w.woken:
		return false
	default:
		w.running = false
		return true
	}
}

// waiter is a caller who waits for a writer's answer. The lock of the list that it is in guards its fields.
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
