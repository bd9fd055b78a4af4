package worker

import (
	"context"
	"sync"
	"time"

	"aievals/internal/fleet/queue"
)

const (
	// maxLosses is how many workers may die holding a job before the job is taken for the cause.
	maxLosses = 5
	// suspectLosses is how many make it a suspect.
	suspectLosses = 3
	// suspectPause is how long a suspect waits for another to finish.
	suspectPause = 5 * time.Second
	// clearance lets the suspects that were turned away get back into the queue, before this one may kill the worker.
	clearance = time.Second
)

// suspects lets one suspect run at a time. A dead worker's jobs come back together, so those beside a killer would
// otherwise die with it every time, and end as errors too.
type suspects struct{ running sync.Mutex }

func (s *suspects) isolate(ctx context.Context, delivery queue.Delivery, handle func() queue.Answer) queue.Answer {
	if delivery.Losses < suspectLosses || delivery.Losses >= maxLosses {
		return handle()
	}
	if !s.running.TryLock() {
		return queue.Wait(suspectPause)
	}
	defer s.running.Unlock()
	select {
	case <-time.After(clearance):
		return handle()
	case <-ctx.Done():
		return queue.Wait(0)
	}
}
