package worker

import (
	"sync"
	"sync/atomic"
	"time"

	"aievals/internal/run"
)

// longestSilence bounds the time between signs of life, which runs queued behind this one rely on too.
const longestSilence = 10 * time.Second

// heartbeat tells a run's followers that a long call, or a long wait for a limit, is no stall. Those always end. Other
// work sends no sign of life, so that a run whose worker hangs still ends.
type heartbeat struct {
	// calling counts the calls and waits under way.
	calling atomic.Int64
	// inLine counts the attempts that wait for a shared slot, which another run's call may be holding.
	inLine atomic.Int64

	mu       sync.Mutex
	attempts int
	beating  bool
}

// keepAlive has the epoch's heartbeat beat until done is called, at least.
func (a *attempt) keepAlive() (done func()) {
	h := &a.epoch.heartbeat
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.attempts++; !h.beating && a.manifest.StallSeconds > 0 {
		h.beating = true
		every := time.Duration(min(a.manifest.StallSeconds/4, longestSilence.Seconds()) * float64(time.Second))
		go a.beat(a.epoch, a.job.RunID, every)
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.attempts--
	}
}

func (w *worker) beat(e *epoch, runID string, every time.Duration) {
	for e.goesOn() {
		select {
		case <-time.After(every):
		case <-e.ctx.Done():
			return
		}
		if e.calling.Load() > 0 || (e.inLine.Load() > 0 && w.epochs.anyCalling()) {
			// If the broker is away, the attempt's own events will say so.
			_ = w.bus.Publish(e.ctx, run.Event{Kind: run.EventAlive, RunID: runID, Epoch: e.number})
		}
	}
}

func (e *epochs) anyCalling() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, epoch := range e.current {
		if epoch.calling.Load() > 0 {
			return true
		}
	}
	return false
}

func (h *heartbeat) goesOn() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.beating = h.attempts > 0
	return h.beating
}
