// Package sequential decides between two arms with as few attempts as it can, by tests that stay valid however often
// they look and whenever they stop. docs/reference/until-decided.md has the method.
//
// Each case on each arm is a stream of outcomes, in the order of their repetitions. The tests read those streams in
// rounds, which follow from a seed and from what they have read, and the scheduler releases what they would read next.
// So the decision depends on the outcomes alone: not on who made them, nor when, nor in how many epochs.
package sequential

import (
	"math"

	"aievals/internal/run"
)

// What a run gets unless it asks otherwise.
const (
	DefaultDetect  = 0.12
	DefaultCeiling = 10
)

// Decision is what is known of a candidate.
type Decision string

// The decisions.
const (
	Better Decision = "better"
	Worse  Decision = "worse"
	// NoWorse: a fall of the size to detect is ruled out.
	NoWorse   Decision = "no_worse"
	Undecided Decision = "undecided"
	// NoBaseline: there is none, or no case in common with it.
	NoBaseline Decision = "no_baseline"
)

// Stop is why a candidate got no more rounds.
type Stop string

// The stops. A candidate that still needs attempts has none.
const (
	StopEvidence Stop = "evidence"
	// StopCopies: every case gave the same outcome each time, so more repeats would show nothing new.
	StopCopies Stop = "copies"
	// StopCeiling: a case has had all the repeats allowed. StopBaseline: a stored baseline has no more of it.
	StopCeiling  Stop = "ceiling"
	StopBaseline Stop = "baseline"
	// StopErrors: too many attempts have no score to go on, or for the gate to give a verdict.
	StopErrors Stop = "errors"
)

// Finding is the state of one candidate.
type Finding struct {
	Arm           string `json:"arm"`
	BaselineArm   string `json:"baseline_arm,omitempty"`
	BaselineRunID string `json:"baseline_run_id,omitempty"`

	Decision Decision `json:"decision"`
	Stop     Stop     `json:"stopped_by,omitempty"`
	// Pairs counts the pairs of attempts that the tests have read.
	Pairs int `json:"pairs"`
	// Evidence is how far each overall test has come, from 0 to 1, at which it decides.
	Evidence Evidence `json:"evidence"`
	// FallRuledOut is the smallest fall that is ruled out with 95% confidence. Any under it could be hidden.
	FallRuledOut float64 `json:"fall_ruled_out"`
	// LeansWorse: it is undecided, with some evidence of a fall.
	LeansWorse bool `json:"leans_worse,omitempty"`

	WorseOverall    bool     `json:"worse_overall,omitempty"`
	WorseCategories []string `json:"worse_categories,omitempty"`
	// Unclear lists the cases that are critical or look broken, and wait for more repeats.
	Unclear []string `json:"unclear,omitempty"`
}

// Evidence has a figure for each decision.
type Evidence struct {
	Worse   float64 `json:"worse"`
	NoWorse float64 `json:"no_worse"`
	Better  float64 `json:"better"`
}

// Finished reports whether the candidate needs no more attempts.
func (f Finding) Finished() bool {
	return f.Stop != "" && len(f.Unclear) == 0
}

// Assessment is all that follows from a run's outcomes so far.
type Assessment struct {
	// Findings is in the order of the plan's contests.
	Findings []Finding
	// Wanted is how many repetitions of each cell should be released, if that is over one.
	Wanted map[run.Cell]int
	// Sampled is how many of them the rounds have drawn. Later ones were made because of how the case looked, and would
	// bias a rate.
	Sampled map[run.Cell]int
}

// Assess replays the tests of m, which must have UntilDecided, as far as the outcomes go.
func Assess(m *run.Manifest, outcomes run.Outcomes) Assessment {
	a := Assessment{Wanted: make(map[run.Cell]int, len(outcomes)), Sampled: make(map[run.Cell]int, len(outcomes))}
	r := rulesOf(m)
	for _, planned := range m.UntilDecided.Contests {
		c := newContest(m, r, planned, outcomes)
		f := c.play()
		c.withhold(&f, m, outcomes)
		a.Findings = append(a.Findings, f)
		for i := range c.cases {
			k := &c.cases[i]
			if k.wanted <= 1 {
				continue
			}
			arms := []string{planned.Arm, planned.BaselineArm}
			if !k.compared || c.stored {
				arms = arms[:1]
			}
			for _, arm := range arms {
				cell := run.Cell{Arm: arm, CaseID: k.id}
				a.Wanted[cell], a.Sampled[cell] = max(a.Wanted[cell], k.wanted), max(a.Sampled[cell], k.read)
			}
		}
	}
	return a
}

// Scheduler runs every case once, and then what Assess wants.
type Scheduler struct{}

// Whatever reads a run folds it, and so imports this package.
func init() { run.Schedulers[run.SchedulerUntilDecided] = Scheduler{} }

// Next implements run.Scheduler.
func (Scheduler) Next(m *run.Manifest, sofar run.Outcomes) run.Round {
	var wanted map[run.Cell]int
	if len(sofar) > 0 && m.UntilDecided != nil {
		wanted = Assess(m, sofar).Wanted
	}
	return func(slot run.Slot) bool {
		return slot.Repetition == 1 || slot.Repetition <= wanted[run.Cell{Arm: slot.Arm.Name, CaseID: slot.CaseID}]
	}
}

// The chances of error. Those of worse and better are shared among the candidates. That of no_worse is not, since the
// gate passes only if every candidate does.
const (
	alphaNoWorse = 0.05
	alphaWorse   = 0.05
	alphaBetter  = 0.025
)

// rules are what all the contests of a run have in common.
type rules struct {
	*run.UntilDecided
	ceiling    int
	candidates float64
	cases      map[string]*run.PlannedCase
}

func rulesOf(m *run.Manifest) *rules {
	plan := m.UntilDecided
	r := &rules{
		UntilDecided: plan, ceiling: m.Repeat, cases: make(map[string]*run.PlannedCase, len(m.Cases)),
	}
	for _, c := range plan.Contests {
		if c.BaselineArm != "" {
			r.candidates++
		}
	}
	for i := range m.Cases {
		r.cases[m.Cases[i].ID] = &m.Cases[i]
	}
	return r
}

// needed is the evidence that leaves a chance of error of alpha.
func needed(alpha float64) float64 {
	return -math.Log(alpha)
}
