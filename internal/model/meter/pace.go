package meter

import (
	"maps"
	"slices"
	"time"

	"aievals/internal/project/config"
)

const (
	// horizon is how far ahead a call's start may be booked. It hides the broker's round trip, and lets one write
	// book several calls when the rate is high.
	horizon = 100 * time.Millisecond
	// deference is how much later a worker may book for each one that is ahead of it in line. Those normally go
	// first, and yet a dead one holds nobody up.
	deference = 25 * time.Millisecond
)

// pace is the record of one provider's limits. Calls are spread evenly, so no window of any length sees a burst.
type pace struct {
	NextRequest time.Duration `json:"next_request"`
	// TokensPaid is when the tokens booked so far will have been earned.
	TokensPaid  time.Duration `json:"tokens_paid"`
	PausedUntil time.Duration `json:"paused_until"`
	// Refusing: there has been a 429 and no answer since. Recoveries counts the answers that ended that.
	Refusing   bool `json:"refusing,omitempty"`
	Recoveries int  `json:"recoveries,omitempty"`
	// Line lists the workers that have calls waiting. Each has a lease.
	Line   []string             `json:"line,omitempty"`
	Leases map[string]callLease `json:"leases,omitempty"`
}

// callLease holds a worker's calls in flight, where those are limited, and its place in line.
type callLease struct {
	Calls int           `json:"calls"`
	Until time.Duration `json:"until"`
}

// pendingUpdate is what a worker has yet to tell the fleet.
type pendingUpdate struct {
	// tokens is what calls used beyond their estimates.
	tokens int64
	// refused: there was a 429. recovered: the latest word is an answer.
	refused, recovered bool
	pausedUntil        time.Time
}

func (p *pace) learn(n pendingUpdate, limits config.Provider, now time.Duration) {
	if n.tokens > 0 {
		p.TokensPaid = max(p.TokensPaid, now)
	}
	p.TokensPaid += timeFor(n.tokens, limits.TokensPerMinute)
	if n.refused {
		p.Refusing, p.PausedUntil = true, max(p.PausedUntil, now+time.Until(n.pausedUntil))
	}
	if n.recovered && p.Refusing {
		p.Refusing = false
		p.Recoveries++
	}
}

// timeFor is how long a limit takes to earn so many requests or tokens.
func timeFor(count int64, perMinute int) time.Duration {
	if perMinute == 0 {
		return 0
	}
	return seconds(60 * float64(count) / float64(perMinute))
}

func (p *pace) forget(gone func(worker string, lease callLease) bool) {
	maps.DeleteFunc(p.Leases, gone)
	p.Line = slices.DeleteFunc(p.Line, func(worker string) bool { return p.Leases[worker] == callLease{} })
}

// book gives starts to the first of a worker's calls, which want so many tokens. It says when to ask again, unless
// the record changes first: after renewal at the latest.
func (p *pace) book(worker string, inFlight int, wants []int64, limits config.Provider, now, renewal time.Duration) (starts []time.Duration, again time.Duration) {
	ahead := slices.Index(p.Line, worker)
	if ahead < 0 {
		ahead = len(p.Line)
	}
	free := limits.MaxConcurrency - inFlight - ahead
	for holder, lease := range p.Leases {
		if holder != worker {
			free -= lease.Calls
		}
	}
	for _, tokens := range wants {
		if limits.MaxConcurrency > 0 && len(starts) >= free {
			break
		}
		ready := max(p.NextRequest, p.TokensPaid, p.PausedUntil)
		if early := ready - horizon + time.Duration(ahead)*deference - now; early > 0 {
			return starts, min(early, renewal)
		}
		start := max(ready, now)
		starts = append(starts, start)
		if limits.RequestsPerMinute > 0 {
			p.NextRequest = start + timeFor(1, limits.RequestsPerMinute)
		}
		if limits.TokensPerMinute > 0 {
			p.TokensPaid = start + timeFor(tokens, limits.TokensPerMinute)
		}
	}
	return starts, renewal
}

// hold sets a worker's lease and place in line, and reports whether the record needs writing for it.
func (p *pace) hold(worker string, calls int, served, waiting bool, now, lease time.Duration) bool {
	before, had := p.Leases[worker]
	wasWaiting := slices.Contains(p.Line, worker)
	if served || !waiting {
		p.Line = slices.DeleteFunc(p.Line, func(other string) bool { return other == worker })
	}
	if waiting && (served || !wasWaiting) {
		p.Line = append(p.Line, worker)
	}
	if calls == 0 && !waiting {
		delete(p.Leases, worker)
		return had
	}
	if p.Leases == nil {
		p.Leases = map[string]callLease{}
	}
	p.Leases[worker] = callLease{Calls: calls, Until: now + lease}
	return calls != before.Calls || waiting != wasWaiting || before.Until-now <= lease*5/6
}
