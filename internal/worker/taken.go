package worker

import (
	"hash/maphash"
	"sync"
)

var takenSeed = maphash.MakeSeed()

// taken is what a local run's worker, being the only one, remembers of an epoch's attempts. Its broker forgets a result
// once the folder holds it.
type taken struct {
	mu sync.Mutex
	// finished has a key, as wide as the id that it hashes, for each attempt that was begun.
	finished map[uint64]bool
}

// begin notes a delivery, and reports what became of earlier ones.
func (t *taken) begin(attemptID string) (begun, finished bool) {
	key := maphash.String(takenSeed, attemptID)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.finished == nil {
		t.finished = map[uint64]bool{}
	}
	if finished, begun = t.finished[key]; !begun {
		t.finished[key] = false
	}
	return begun, finished
}

// finish notes that the result of an attempt is stored, if that was begun here.
func (t *taken) finish(attemptID string) {
	key := maphash.String(takenSeed, attemptID)
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, begun := t.finished[key]; begun {
		t.finished[key] = true
	}
}
