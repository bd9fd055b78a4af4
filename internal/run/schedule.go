package run

import "fmt"

// Scheduler decides which of a plan's attempts are made. Manifest.Repeat is only its ceiling.
type Scheduler interface {
	// Next is asked at the start, and again whenever all that it has released is done. It must be pure, so that every
	// follower of a run's log gets the same answer. A round that is nil, or releases nothing new, ends the run.
	Next(m *Manifest, sofar Outcomes) Round
}

// Round picks, of the attempts that are still held back, those to release.
type Round func(Slot) bool

// Cell is one case on one arm.
type Cell struct{ Arm, CaseID string }

// Outcomes has, for each cell, how its attempts ended, from the first repetition up to the first that is still to be made.
type Outcomes map[Cell][]Outcome

// Add takes in an attempt of a cell. They must come in the order of their repetitions.
func (o Outcomes) Add(cell Cell, repetition int, outcome Outcome) {
	if repetition == len(o[cell])+1 && outcome != OutcomeSkipped {
		o[cell] = append(o[cell], outcome)
	}
}

// FixedRepeats releases the whole plan at once.
type FixedRepeats struct{}

// Next implements Scheduler.
func (FixedRepeats) Next(*Manifest, Outcomes) Round {
	return func(Slot) bool { return true }
}

// SchedulerUntilDecided runs until each Contest of Manifest.UntilDecided has its decision.
const SchedulerUntilDecided SchedulerName = "until-decided"

// UntilDecided is what a run that stops early sets out to decide. Detect and Margin are fractions.
type UntilDecided struct {
	// Detect is the fall that no_worse rules out, and Margin the least difference that counts on these cases alone.
	Detect float64 `json:"detect"`
	Margin float64 `json:"margin"`
	// MaxUnscored is the share of an arm's attempts that may be unscored in a verdict. A run from before it was recorded has none.
	MaxUnscored *float64 `json:"max_unscored,omitempty"`
	// SeekImprovement: no_worse ends nothing while a gain of Detect is still possible.
	SeekImprovement bool `json:"seek_improvement,omitempty"`
	// Against names the stored baseline as `gate` would, if there is one.
	Against string `json:"against,omitempty"`
	// Seed picks the cases of the rounds that are smaller than the suite.
	Seed     uint32    `json:"seed"`
	Contests []Contest `json:"contests"`
}

// Contest is a candidate arm with its baseline, if it has one.
type Contest struct {
	Arm         string `json:"arm"`
	BaselineArm string `json:"baseline_arm,omitempty"`
	// BaselineRunID is empty for a baseline in the same run. Any other has Stored.
	BaselineRunID string `json:"baseline_run_id,omitempty"`
	// Stored has the cases that the baseline scored, and that have not been edited since.
	Stored map[string]StoredCase `json:"stored,omitempty"`
}

// StoredCase is a case as an earlier run had it.
type StoredCase struct {
	Pass     int    `json:"pass"`
	Fail     int    `json:"fail"`
	Unscored int    `json:"unscored,omitempty"`
	Critical bool   `json:"critical,omitempty"`
	Category string `json:"category,omitempty"`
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
