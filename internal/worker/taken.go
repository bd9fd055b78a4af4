package worker

import (
	"hash/maphash"
	"sync"
)

var takenSeed = maphash.MakeSeed()

// taken remembers the attempts that this worker has begun, by short hashes: two that share one cost only a needless look
// for what an earlier delivery left.
type taken struct {
	mu     sync.Mutex
	hashes map[uint32]struct{}
}

// again notes an attempt, and reports whether it may have been noted before.
func (t *taken) again(attemptID string) bool {
	hash := uint32(maphash.String(takenSeed, attemptID))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hashes == nil {
		t.hashes = map[uint32]struct{}{}
	}
	_, known := t.hashes[hash]
	t.hashes[hash] = struct{}{}
	return known
}
