package run

import "fmt"

// Scheduler decides which of a plan's attempts are made. Manifest.Repeat is only its ceiling.
type Scheduler interface {
	// Next is asked at the start, and again whenever all that it has released is done. It must be pure, so that every
	// follower of a run's log gets the same answer. A round that is nil, or releases nothing new, ends the run.
	Next(m *Manifest, sofar Tallies) Round
}

// Round picks, of the attempts that are still held back, those to release.
type Round func(Slot) bool

// Cell is one case on one arm.
type Cell struct{ Arm, CaseID string }

// Tally counts a cell's attempts. Those that were released and neither passed nor failed were errors.
type Tally struct{ Released, Pass, Fail int }

// Tallies has the cells of which anything has been released.
type Tallies map[Cell]Tally

// FixedRepeats releases the whole plan at once.
type FixedRepeats struct{}

// Next implements Scheduler.
func (FixedRepeats) Next(*Manifest, Tallies) Round {
	return func(Slot) bool { return true }
}

// SchedulerName is a key of Schedulers.
type SchedulerName string

// Schedulers lists those that a manifest may name. It must not change once a run has been read.
var Schedulers = map[SchedulerName]Scheduler{"": FixedRepeats{}}

// UnmarshalText refuses an unknown scheduler, without which nobody can tell whether its run has ended.
func (n *SchedulerName) UnmarshalText(text []byte) error {
	if *n = SchedulerName(text); Schedulers[*n] == nil {
		return fmt.Errorf("this ai-evals has no scheduler named %q: upgrade ai-evals", text)
	}
	return nil
}

// Released has a bit for each attempt, in the order of Manifest.Slots. It is stored only for a run that holds some back.
type Released []byte

// Has reports whether the attempt in this place has been released.
func (r Released) Has(place int) bool {
	return place/8 < len(r) && r[place/8]&(1<<(place%8)) != 0
}

// Add marks a place, which must be within r.
func (r Released) Add(place int) {
	r[place/8] |= 1 << (place % 8)
}
