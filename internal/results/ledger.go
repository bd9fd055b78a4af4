package results

import (
	"cmp"
	"slices"

	"aievals/internal/run"
	"aievals/internal/summary"
)

// Ledger counts a run's attempts and calls once each, however often they are reported. It does no I/O.
type Ledger struct {
	manifest *run.Manifest
	// entries has a key for each planned attempt, and for nothing else.
	entries map[string]*entry
	epoch   int
	// ending says why this epoch was closed early, if it was.
	ending *run.Fault

	// done counts, by outcome, the attempts that this epoch will not run (again).
	done         map[run.Outcome]int
	knownUSD     float64
	unknownCosts int
}

type entry struct {
	kept *run.Attempt
	// calls is ordered by id, so that sums do not depend on the order of arrival.
	calls []run.Call
}

// NewLedger starts an empty ledger, before the first epoch.
func NewLedger(manifest *run.Manifest) *Ledger {
	l := &Ledger{manifest: manifest, entries: make(map[string]*entry, manifest.Planned()), done: map[run.Outcome]int{}}
	for slot := range manifest.Slots() {
		l.entries[slot.AttemptID] = &entry{}
	}
	return l
}

// Epoch is the latest epoch seen.
func (l *Ledger) Epoch() int {
	return l.epoch
}

// Apply folds an event. Like the methods that it calls, it reports whether anything changed.
func (l *Ledger) Apply(event run.Event) bool {
	switch {
	case event.Kind == run.EventBegin:
		return l.begin(event.Epoch)
	case event.Kind == run.EventEnd:
		return l.end(event.Epoch, event.Fault)
	case event.Kind == run.EventCall && event.Call != nil:
		return l.addCall(*event.Call)
	case event.Kind == run.EventResult && event.Attempt != nil:
		return l.addAttempt(event.Attempt)
	default:
		return false
	}
}

// begin opens an epoch, in which every unscored attempt is due again.
func (l *Ledger) begin(epoch int) bool {
	if epoch <= l.epoch {
		return false
	}
	l.epoch, l.ending = epoch, nil
	delete(l.done, run.OutcomeError)
	delete(l.done, run.OutcomeSkipped)
	return true
}

// end closes the current epoch early.
func (l *Ledger) end(epoch int, reason *run.Fault) bool {
	if epoch != l.epoch || l.ending != nil || reason == nil {
		return false
	}
	l.ending = reason
	return true
}

// addAttempt keeps the first scored result of an attempt, and until there is one, the unscored one of the latest epoch.
func (l *Ledger) addAttempt(attempt *run.Attempt) bool {
	e := l.entries[attempt.ID]
	if e == nil || (e.kept != nil && !supersedes(attempt, e.kept)) {
		return false
	}
	l.begin(attempt.Epoch)
	if l.isDone(e) {
		l.done[e.kept.Outcome]--
	}
	e.kept = attempt
	if l.isDone(e) {
		l.done[attempt.Outcome]++
	}
	return true
}

func supersedes(next, kept *run.Attempt) bool {
	if kept.Outcome.Scored() || next.Outcome.Scored() {
		return !kept.Outcome.Scored()
	}
	return cmp.Or(cmp.Compare(next.Epoch, kept.Epoch), cmp.Compare(insight(next), insight(kept))) > 0
}

// insight ranks the unscored results of one epoch by how much they tell, so that a late one may replace a placeholder.
func insight(attempt *run.Attempt) int {
	switch {
	case attempt.Outcome == run.OutcomeError:
		return 2
	case attempt.Worker != "":
		return 1
	default:
		return 0
	}
}

func (l *Ledger) isDone(e *entry) bool {
	return e.kept != nil && (e.kept.Outcome.Scored() || e.kept.Epoch == l.epoch)
}

// addCall notes a call as it opens or is settled, in either order.
func (l *Ledger) addCall(call run.Call) bool {
	e := l.entries[call.AttemptID]
	if e == nil {
		return false
	}
	i, known := slices.BinarySearchFunc(e.calls, call, func(a, b run.Call) int { return cmp.Compare(a.ID, b.ID) })
	switch {
	case !known:
		e.calls = slices.Insert(e.calls, i, call)
	case e.calls[i].Status == run.CallOpen && call.Status != run.CallOpen:
		e.calls[i] = call
	default:
		return false
	}
	if call.CostUSD != nil {
		l.knownUSD += *call.CostUSD
	} else if call.Status == run.CallAnswered {
		l.unknownCosts++
	}
	return true
}

// ScoredSoFar returns a test for the attempts that have their score now. It is safe to use while the ledger changes.
func (l *Ledger) ScoredSoFar() func(attemptID string) bool {
	scored := map[string]bool{}
	for id, e := range l.entries {
		if e.kept != nil && e.kept.Outcome.Scored() {
			scored[id] = true
		}
	}
	return func(attemptID string) bool { return scored[attemptID] }
}

// Ended reports whether every attempt is scored or has a result of this epoch, or the epoch was closed early.
func (l *Ledger) Ended() bool {
	return l.ending != nil || l.Progress().Done == len(l.entries)
}

// Progress is a cheap view of a run under way.
type Progress struct {
	summary.Counts
	Done int `json:"done"`
	// SpentUSD includes the calls of attempts that are not done. It is nil if any call's cost is unknown.
	SpentUSD *float64 `json:"spent_usd"`
}

// Progress counts what this epoch has no more to do for.
func (l *Ledger) Progress() Progress {
	var p Progress
	p.Planned, p.Pass, p.Fail = len(l.entries), l.done[run.OutcomePass], l.done[run.OutcomeFail]
	p.Error, p.Skipped = l.done[run.OutcomeError], l.done[run.OutcomeSkipped]
	p.Done = p.Pass + p.Fail + p.Error + p.Skipped
	if l.unknownCosts == 0 {
		p.SpentUSD = new(l.knownUSD)
	}
	return p
}

// Attempts lists the records in plan order, with their spend. Once the run has ended there is one per planned attempt.
func (l *Ledger) Attempts() []run.Attempt {
	attempts := make([]run.Attempt, 0, len(l.entries))
	for slot := range l.manifest.Slots() {
		e := l.entries[slot.AttemptID]
		var attempt run.Attempt
		switch {
		case l.ending != nil && !l.isDone(e):
			attempt = slot.Attempt(l.epoch)
			attempt.Score = run.Unscored(l.ending)
		case e.kept != nil:
			attempt = *e.kept
		default:
			continue
		}
		attempt.Spend = l.spend(e)
		attempts = append(attempts, attempt)
	}
	return attempts
}

// Calls lists every call in plan order.
func (l *Ledger) Calls() []run.Call {
	var calls []run.Call
	for slot := range l.manifest.Slots() {
		calls = append(calls, l.entries[slot.AttemptID].calls...)
	}
	return calls
}

func (l *Ledger) spend(e *entry) run.Spend {
	spend := run.Spend{SpentUSD: new(0.0), JudgeUSD: new(0.0)}
	for _, call := range e.calls {
		switch call.Status {
		case run.CallAnswered:
			spend.SpentUSD = run.AddCost(spend.SpentUSD, call.CostUSD)
			if call.Purpose == run.PurposeJudge {
				spend.JudgeUSD = run.AddCost(spend.JudgeUSD, call.CostUSD)
			}
		case run.CallLost:
			spend.CallsLost++
		case run.CallOpen:
			if stillInFlight := call.Epoch >= l.epoch && l.ending == nil && !l.isDone(e); !stillInFlight {
				spend.CallsLost++
			}
		}
	}
	return spend
}

// Summary folds the records that Attempts returns.
func (l *Ledger) Summary() *summary.Summary {
	return l.summarise(l.Attempts())
}

func (l *Ledger) summarise(attempts []run.Attempt) *summary.Summary {
	state := run.StateComplete
	switch {
	case !l.Ended():
		state = run.StateRunning
	case slices.ContainsFunc(attempts, func(a run.Attempt) bool { return a.Class == run.ClassCancelled }):
		state = run.StateCancelled
	case slices.ContainsFunc(attempts, func(a run.Attempt) bool { return a.Outcome == run.OutcomeSkipped }):
		state = run.StatePartial
	}
	return summary.Fold(l.manifest, state, attempts)
}
