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

// spare is a cell, or a child of ours, that waits for its next user.
type spare interface {
	alive() bool
	close()
}

type spareKey struct {
	box  *Sandbox
	kind string
}

type waiting struct {
	spare
	key    spareKey
	expiry *time.Timer
}

// idle holds the spares of every Sandbox, the longest unused first.
var idle struct {
	sync.Mutex
	spares []*waiting
}

// CloseIdle ends the sandboxes that are being kept for later commands, and removes their folders. It is safe at any
// time. Call it before the program exits: the processes would end by themselves, but their empty folders would stay.
func CloseIdle() {
	var closing sync.WaitGroup
	for next := takeIdle(anySpare); next != nil; next = takeIdle(anySpare) {
		closing.Go(next.close)
	}
	closing.Wait()
}

func anySpare(*waiting) bool { return true }

// takeIdle prefers the one that was used last, so that those which a burst left over expire.
func takeIdle(fits func(*waiting) bool) *waiting {
	idle.Lock()
	defer idle.Unlock()
	for i, w := range slices.Backward(idle.spares) {
		if fits(w) {
			idle.spares = slices.Delete(idle.spares, i, i+1)
			w.expiry.Stop()
			return w
		}
	}
	return nil
}

// takeSpare gives nil if there is none. One that died while it waited must not fail the command that comes next.
func takeSpare(key spareKey) spare {
	for {
		w := takeIdle(func(w *waiting) bool { return w.key == key })
		if w == nil {
			return nil
		}
		if w.alive() {
			return w.spare
		}
		w.close()
	}
}

func keepSpare(key spareKey, kept spare) {
	w := &waiting{spare: kept, key: key}
	idle.Lock()
	w.expiry = time.AfterFunc(idleTime, w.expire)
	idle.spares = append(idle.spares, w)
	oldest, full := idle.spares[0], len(idle.spares) > idleMax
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
