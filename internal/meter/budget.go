package meter

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"aievals/internal/run"
)

// trackPatience is how long money is kept for a track that does not move, as when nobody serves it.
const trackPatience = 5 * time.Minute

// Budget is one epoch's cap on spend, which all workers keep together.
type Budget struct {
	run.Budget
	worker   string
	guessUSD map[string]float64
	record   *shared[spending]
	clerk    *clerk
	closed   atomic.Bool
	// seen belongs to the clerk.
	seen map[string]sighting

	mu      sync.Mutex
	waiting []*request
	running map[string]int
	// calls holds what each call in flight is assumed to cost.
	calls  map[*request]float64
	untold spending
}

// request asks to begin an attempt on a track, or, without one, to make a call.
type request struct {
	waiter
	track      string
	assumedUSD float64
}

// sighting is how a track stood when it was last seen to move.
type sighting struct {
	progress
	running int
	at      time.Time
}

// Budget opens an epoch's budget. Its attempts in this process must all use the same one.
func (m *Meter) Budget(manifest *run.Manifest, epoch int, terms run.Budget) *Budget {
	b := &Budget{
		Budget: terms, worker: m.worker, guessUSD: map[string]float64{}, seen: map[string]sighting{},
		running: map[string]int{}, calls: map[*request]float64{},
		// The time is there because a run's id may be used again once the run has been cleared.
		record: &shared[spending]{store: m.store, key: fmt.Sprintf("budget/%s/%d/%d", manifest.RunID, manifest.Provenance.Timestamp.UnixMilli(), epoch)},
	}
	guess := func(track string, model run.Model) {
		b.guessUSD[track] = max(b.guessUSD[track], costOf(model, run.Usage{Input: 2000, Output: 500}))
	}
	for i := range manifest.Arms {
		if arm := &manifest.Arms[i]; manifest.Provenance.RescoreOf == "" {
			guess(manifest.Track(arm), arm.Settings)
		}
	}
	if manifest.Judge != nil {
		guess(Judging, *manifest.Judge)
	}
	b.clerk = m.newClerk(b.step)
	return b
}

// Share is one attempt's part in a budget. A nil Share has no cap.
type Share struct {
	budget *Budget
	track  string
}

// Begin waits until an attempt may begin. That is at once while the cap is far off, and also once it is reached, since
// scoring what is stored costs nothing. End must follow.
func (b *Budget) Begin(ctx context.Context, track string) (*Share, error) {
	if b.closed.Load() {
		return &Share{budget: b}, nil
	}
	if err := b.ask(ctx, &request{waiter: newWaiter(), track: track}); err != nil {
		return nil, err
	}
	return &Share{budget: b, track: track}, nil
}

func (b *Budget) ask(ctx context.Context, r *request) error {
	b.mu.Lock()
	b.waiting = append(b.waiting, r)
	b.mu.Unlock()
	b.clerk.wake()
	return r.await(ctx, &b.mu)
}

// End says that the attempt has left this track: for good if finished, and for the judge's if handed.
func (s *Share) End(finished, handed bool) {
	if s == nil || s.track == "" {
		return
	}
	s.tell(func(b *Budget) (more progress) {
		if b.running[s.track]--; b.running[s.track] == 0 {
			delete(b.running, s.track)
		}
		if finished {
			more.Finished++
		}
		if handed {
			b.untold.Handed++
		}
		return more
	})
}

func (s *Share) tell(change func(*Budget) progress) {
	b := s.budget
	defer b.clerk.wake()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.untold.add(spending{Tracks: map[string]progress{s.track: change(b)}})
}

// Spent returns a fault if the cap is known to have been reached.
func (s *Share) Spent() error {
	if s == nil || !s.budget.closed.Load() {
		return nil
	}
	return s.budget.fault()
}

func (b *Budget) fault() error {
	return run.Faultf(run.ClassBudget, "the run's budget of $%g is spent", b.USD)
}

// reserve admits a call if the whole fleet's spend is under the cap. After it succeeds, settle must follow.
func (s *Share) reserve(ctx context.Context, assumedUSD float64) (*request, error) {
	if err := s.Spent(); s == nil || err != nil {
		return nil, err
	}
	r := &request{waiter: newWaiter(), assumedUSD: assumedUSD}
	return r, s.budget.ask(ctx, r)
}

func (s *Share) settle(r *request, usd float64) {
	if s != nil {
		s.tell(func(b *Budget) progress {
			delete(b.calls, r)
			return progress{USD: usd}
		})
	}
}

// step tells the record what was spent, and answers the requests that need not wait. Every answer rests on a write,
// and so on the record as it really is.
func (b *Budget) step(ctx context.Context) time.Duration {
	b.mu.Lock()
	b.waiting = slices.DeleteFunc(b.waiting, func(r *request) bool { return r.done })
	waiting, told, held := slices.Clone(b.waiting), b.untold, spendLease{Running: maps.Clone(b.running)}
	for _, usd := range b.calls {
		held.AssumedUSD += usd
	}
	b.untold = spending{}
	b.mu.Unlock()

	var answered []*request
	var closed, holding bool
	err := b.record.update(ctx, func(s *spending, now time.Duration) bool {
		before, had := s.Leases[b.worker]
		s.add(told)
		lease := spendLease{Running: maps.Clone(held.Running), AssumedUSD: held.AssumedUSD, Until: now + leaseTime}
		answered = b.admit(s, &lease, waiting, now)
		closed, holding = s.Closed, len(lease.Running) > 0 || lease.AssumedUSD > 0
		if s.Leases == nil {
			s.Leases = map[string]spendLease{}
		}
		if s.Leases[b.worker] = lease; !holding {
			delete(s.Leases, b.worker)
		}
		return len(answered) > 0 || told.Tracks != nil || had != holding || (holding && lease.Until-before.Until >= renewal/2)
	})

	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil {
		b.untold.add(told)
		for _, r := range waiting {
			r.answer(err)
		}
		return renewal
	}
	b.closed.Store(closed)
	for _, r := range answered {
		switch {
		case r.track == "" && closed:
			r.answer(b.fault())
		case !r.answer(nil):
		case r.track == "":
			b.calls[r] = r.assumedUSD
		default:
			b.running[r.track]++
		}
	}
	switch {
	case len(answered) < len(waiting):
		return staleAfter
	case holding:
		return renewal
	default:
		return 0
	}
}

// admit closes the budget if it is spent, and adds to this worker's lease the requests that can be answered now.
func (b *Budget) admit(s *spending, lease *spendLease, waiting []*request, now time.Duration) (answered []*request) {
	o := outlook{spending: s, leftUSD: b.USD - b.ChargedUSD, due: b.Due, running: maps.Clone(lease.Running), guessUSD: b.guessUSD}
	for _, track := range s.Tracks {
		o.leftUSD -= track.USD
	}
	for worker, other := range s.Leases {
		switch {
		case worker == b.worker:
		case b.record.expired(other.Until, now):
			o.leftUSD -= other.AssumedUSD
		default:
			for track, count := range other.Running {
				o.running[track] += count
			}
		}
	}
	s.Closed = s.Closed || o.leftUSD < run.LeastUSD
	o.stuck = b.stuckTracks(o)
	refused := map[string]bool{}
	for _, r := range waiting {
		switch {
		case r.track == "" && s.Closed:
		case r.track == "":
			lease.AssumedUSD += r.assumedUSD
		case s.Closed || r.track == Judging || (!refused[r.track] && o.allows(r.track)):
			lease.Running[r.track]++
			o.running[r.track]++
		default:
			refused[r.track] = true
			continue
		}
		answered = append(answered, r)
	}
	return answered
}

func (b *Budget) stuckTracks(o outlook) map[string]bool {
	stuck := map[string]bool{}
	for _, track := range append(slices.Collect(maps.Keys(b.Due)), Judging) {
		last, known := b.seen[track]
		if !known || last.progress != o.Tracks[track] || last.running != o.running[track] {
			b.seen[track] = sighting{o.Tracks[track], o.running[track], time.Now()}
		} else {
			stuck[track] = time.Since(last.at) > trackPatience
		}
	}
	return stuck
}
