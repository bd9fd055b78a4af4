package meter

import "time"

// Judging is the budget group of attempts that have been handed to the judge's lane.
const Judging = "judging"

// spending is the record of one epoch's budget.
type spending struct {
	Groups map[string]progress `json:"tracks,omitempty"`
	// Handed counts the attempts that went on to Judging.
	Handed int `json:"handed,omitempty"`
	// Closed: the cap was reached, or the record was damaged. No call follows, whatever is learnt later.
	Closed bool                  `json:"closed,omitempty"`
	Leases map[string]spendLease `json:"leases,omitempty"`
}

// progress is what a group has spent and finished.
type progress struct {
	USD      float64 `json:"usd"`
	Finished int     `json:"finished"`
}

// spendLease holds a worker's attempts under way, by group, and the money that is set aside for its calls in flight.
type spendLease struct {
	Running     map[string]int `json:"running,omitempty"`
	ReservedUSD float64        `json:"reserved_usd,omitempty"`
	// AssumedUSD counts as spent if the lease expires: the provider may bill calls whose answers nobody read.
	AssumedUSD float64 `json:"assumed_usd,omitempty"`
	// Next is the first of the worker's calls that wait for money. Other workers leave room for it if it ranks before theirs.
	Next  nextCall      `json:"next,omitzero"`
	Until time.Duration `json:"until"`
}

type nextCall struct {
	Rank float64 `json:"rank"`
	USD  float64 `json:"usd"`
}

func (l spendLease) empty() bool {
	return len(l.Running) == 0 && l.ReservedUSD == 0 && l.Next == nextCall{}
}

func (s *spending) add(more spending) {
	if s.Groups == nil {
		s.Groups = map[string]progress{}
	}
	for name, group := range more.Groups {
		s.Groups[name] = progress{s.Groups[name].USD + group.USD, s.Groups[name].Finished + group.Finished}
	}
	s.Handed += more.Handed
}

// forecast decides whether the money left allows an attempt to begin. It must cover the attempts under way and those
// waiting for the judge, so that few are cut short, and bring every slower group as far as the attempt's own, so that
// the cap leaves out the same cases of each. The group that is furthest behind therefore waits only for work under way.
type forecast struct {
	*spending
	leftUSD float64
	due     map[string]int
	running map[string]int
	// guessUSD is each group's price for an attempt of a nominal size.
	guessUSD map[string]float64
	// stuck groups have no money kept for them.
	stuck map[string]bool
}

// reached is the part of a group's attempts that have begun.
func (f forecast) reached(group string) float64 {
	return float64(f.Groups[group].Finished+f.running[group]) / float64(max(f.due[group], 1))
}

func (f forecast) allows(group string) bool {
	reached, finished := f.reached(group), 0
	for name := range f.due {
		finished += f.Groups[name].Finished
	}
	var owedUSD, toBeJudged float64
	for name, due := range f.due {
		if f.stuck[name] {
			continue
		}
		attempts := float64(f.running[name])
		if name != group {
			// Rounding must not leave two groups that are level each waiting for the other.
			if behind := min(reached, 1)*float64(due) - float64(f.Groups[name].Finished); behind > attempts+1e-6 {
				attempts = behind
			}
		}
		owedUSD += attempts * f.meanUSD(name)
		toBeJudged += attempts * float64(f.Handed) / float64(max(finished, 1))
	}
	if !f.stuck[Judging] {
		owedUSD += (toBeJudged + float64(max(f.Handed-f.Groups[Judging].Finished, 0))) * f.meanUSD(Judging)
	}
	return owedUSD < f.leftUSD
}

// meanUSD is what a group's attempts cost. Until one has finished, it is taken to be as large as those of the others.
func (f forecast) meanUSD(group string) float64 {
	if own := f.Groups[group]; own.Finished > 0 {
		return own.USD / float64(own.Finished)
	}
	var spent, guessed float64
	for name, other := range f.Groups {
		if other.Finished > 0 {
			spent, guessed = spent+other.USD, guessed+f.guessUSD[name]*float64(other.Finished)
		}
	}
	if spent == 0 || guessed == 0 {
		return f.guessUSD[group]
	}
	return f.guessUSD[group] * spent / guessed
}
