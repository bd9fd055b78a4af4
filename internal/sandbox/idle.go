package sandbox

import (
	"slices"
	"sync"
	"time"
)

const (
	// idleTime spans the gaps between a sweep's attempts, and soon frees the memory of a worker that has no work.
	idleTime = 30 * time.Second
	idleMax  = 64
)

// reusable is an instance, or a child of ours, that waits for its next user.
type reusable interface {
	alive() bool
	close()
}

type idleKey struct {
	box  *Sandbox
	kind string
}

type waiting struct {
	reusable
	key    idleKey
	expiry *time.Timer
}

// idle holds what is kept for every Sandbox, the longest unused first.
var idle struct {
	sync.Mutex
	entries []*waiting
}

// CloseIdle ends the sandboxes that are being kept for later commands, and removes their folders. It is safe at any
// time. Call it before the program exits: the processes would end by themselves, but their empty folders would stay.
func CloseIdle() {
	var closing sync.WaitGroup
	for next := takeIdle(anyIdle); next != nil; next = takeIdle(anyIdle) {
		closing.Go(next.close)
	}
	closing.Wait()
}

func anyIdle(*waiting) bool { return true }

// takeIdle prefers the one that was used last, so that those which a burst left over expire.
func takeIdle(fits func(*waiting) bool) *waiting {
	idle.Lock()
	defer idle.Unlock()
	for i, w := range slices.Backward(idle.entries) {
		if fits(w) {
			idle.entries = slices.Delete(idle.entries, i, i+1)
			w.expiry.Stop()
			return w
		}
	}
	return nil
}

// reuse gives nil if there is none. One that died while it waited must not fail the command that comes next.
func reuse(key idleKey) reusable {
	for {
		w := takeIdle(func(w *waiting) bool { return w.key == key })
		if w == nil {
			return nil
		}
		if w.alive() {
			return w.reusable
		}
		w.close()
	}
}

func keepIdle(key idleKey, kept reusable) {
	w := &waiting{reusable: kept, key: key}
	idle.Lock()
	w.expiry = time.AfterFunc(idleTime, w.expire)
	idle.entries = append(idle.entries, w)
	oldest, full := idle.entries[0], len(idle.entries) > idleMax
	idle.Unlock()
	if full {
		oldest.expire()
	}
}

func (w *waiting) expire() {
	if takeIdle(func(other *waiting) bool { return other == w }) != nil {
		w.close()
	}
}
