package worker

import (
	"hash/maphash"
	"sync"
)

var takenSeed = maphash.MakeSeed()

// stage is how far the deliveries of an attempt have got.
type stage uint8

const (
	untouched stage = iota
	underWay
	// unfinished: a delivery has ended without a result, and may have stored an answer.
	unfinished
	finished
)

// taken is what a local run's worker, being the only one, remembers of an epoch's attempts. Its broker forgets a result
// once the folder holds it.
type taken struct {
	mu sync.Mutex
	// stages has keys as wide as the ids that they hash.
	stages   map[uint64]stage
	released sync.Cond
}

// hold gives an attempt to one delivery at a time, and says where earlier ones left it. release must follow.
// A process that was stopped, or asleep, for longer than a lease is sent the jobs that it is still working on.
func (t *taken) hold(attemptID string) stage {
	key := maphash.String(takenSeed, attemptID)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stages == nil {
		t.stages, t.released.L = map[uint64]stage{}, &t.mu
	}
	for t.stages[key] == underWay {
		t.released.Wait()
	}
	earlier := t.stages[key]
	t.stages[key] = underWay
	return earlier
}

// release ends a hold, with the attempt's result stored or not.
func (t *taken) release(attemptID string, stored bool) {
	key := maphash.String(takenSeed, attemptID)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stages[key] = unfinished; stored {
		t.stages[key] = finished
	}
	t.released.Broadcast()
}
