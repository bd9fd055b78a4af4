package worker

import (
	"hash/maphash"
	"sync"
)

var stageSeed = maphash.MakeSeed()

// stage is how far the deliveries of an attempt have got.
type stage uint8

const (
	untouched stage = iota
	underWay
	// unfinished: a delivery has ended without a result, and may have stored an answer.
	unfinished
	finished
)

// stages is what a local run's worker, being the only one, remembers of an epoch's attempts. Its broker forgets a result
// once the folder holds it.
type stages struct {
	mu sync.Mutex
	// byAttempt has keys as wide as the ids that they hash.
	byAttempt map[uint64]stage
	released  sync.Cond
}

// hold gives an attempt to one delivery at a time, and says where earlier ones left it. release must follow.
// A process that was stopped, or asleep, for longer than a lease is sent the jobs that it is still working on.
func (s *stages) hold(attemptID string) stage {
	key := maphash.String(stageSeed, attemptID)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byAttempt == nil {
		s.byAttempt, s.released.L = map[uint64]stage{}, &s.mu
	}
	for s.byAttempt[key] == underWay {
		s.released.Wait()
	}
	earlier := s.byAttempt[key]
	s.byAttempt[key] = underWay
	return earlier
}

// release ends a hold, with the attempt's result stored or not.
func (s *stages) release(attemptID string, stored bool) {
	key := maphash.String(stageSeed, attemptID)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byAttempt[key] = unfinished; stored {
		s.byAttempt[key] = finished
	}
	s.released.Broadcast()
}
