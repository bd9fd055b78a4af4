package meter

import "time"

// Judging is the track of attempts that have been handed to the judge's lane.
const Judging = "judging"

// spending is the record of one epoch's budget.
type spending struct {
	Tracks map[string]progress `json:"tracks,omitempty"`
	// Handed counts the attempts that went on to Judging.
	Handed int `json:"handed,omitempty"`
	// Closed: the cap was reached. No call follows, whatever is learnt later.
	Closed bool                  `json:"closed,omitempty"`
	Leases map[string]spendLease `json:"leases,omitempty"`
}

// progress is what a track has spent and finished.
type progress struct {
	USD      float64 `json:"usd"`
	Finished int     `json:"finished"`
}

// spendLease holds a worker's attempts under way, by track, and the money that is set aside for its calls in flight.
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
	if s.Tracks == nil {
		s.Tracks = map[string]progress{}
	}
	for name, track := range more.Tracks {
		s.Tracks[name] = progress{s.Tracks[name].USD + track.USD, s.Tracks[name].Finished + track.Finished}
	}
	s.Handed += more.Handed
}

// outlook decides whether the money left allows an attempt to begin. It must cover the attempts under way and those
// waiting for the judge, so that few are cut short, and bring every slower track as far as the attempt's own, so that
// the cap leaves out the same cases of each. The track that is furthest behind therefore waits only for work under way.
type outlook struct {
	*spending
	leftUSD float64
	due     map[string]int
	running map[string]int
	// guessUSD is each track's price for an attempt of a nominal size.
	guessUSD map[string]float64
	// stuck tracks have no money kept for them.
	stuck map[string]bool
}

// reached is the part of a track's attempts that have begun.
func (o outlook) reached(track string) float64 {
	return float64(o.Tracks[track].Finished+o.running[track]) / float64(max(o.due[track], 1))
}

func (o outlook) allows(track string) bool {
	reached, finished := o.reached(track), 0
	for name := range o.due {
		finished += o.Tracks[name].Finished
	}
	var owedUSD, toBeJudged float64
	for name, due := range o.due {
		if o.stuck[name] {
			continue
		}
		attempts := float64(o.running[name])
		if name != track {
			// Rounding must not leave two tracks that are level each waiting for the other.
			if behind := min(reached, 1)*float64(due) - float64(o.Tracks[name].Finished); behind > attempts+1e-6 {
				attempts = behind
			}
		}
		owedUSD += attempts * o.meanUSD(name)
		toBeJudged += attempts * float64(o.Handed) / float64(max(finished, 1))
	}
	if !o.stuck[Judging] {
		owedUSD += (toBeJudged + float64(max(o.Handed-o.Tracks[Judging].Finished, 0))) * o.meanUSD(Judging)
	}
	return owedUSD < o.leftUSD
}

// meanUSD is what a track's attempts cost. Until one has finished, it is taken to be as large as those of the others.
func (o outlook) meanUSD(track string) float64 {
	if own := o.Tracks[track]; own.Finished > 0 {
		return own.USD / float64(own.Finished)
	}
	var spent, guessed float64
	for name, other := range o.Tracks {
		if other.Finished > 0 {
			spent, guessed = spent+other.USD, guessed+o.guessUSD[name]*float64(other.Finished)
		}
	}
	if spent == 0 || guessed == 0 {
		return o.guessUSD[track]
	}
	return o.guessUSD[track] * spent / guessed
}
