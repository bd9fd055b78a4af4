package worker

import (
	"context"

	"aievals/internal/fleet/bus"
	"aievals/internal/model/meter"
	"aievals/internal/project/config"
)

// peers is all that differs between a fleet's worker and a local run's, which has none.
type peers interface {
	openMeter(ctx context.Context, b *bus.Bus, providers []config.Provider, retries config.Retries) (*meter.Meter, error)
	// slots returns those that a provider's lanes of one size share, or nil if each has only its own.
	slots(judging bool) chan struct{}
	// claim says where earlier deliveries have left an attempt, as far as that is known without asking the broker.
	claim(a *attempt) (earlier stage, release func())
}

// inFleet gives each lane its own slots, so that a job is taken only when it can start, and never waits for another
// lane's. total, if set, trades both promises for a bound on memory.
type inFleet struct{ total chan struct{} }

func (inFleet) openMeter(ctx context.Context, b *bus.Bus, providers []config.Provider, retries config.Retries) (*meter.Meter, error) {
	records, err := b.Records(ctx)
	if err != nil {
		return nil, err
	}
	return meter.Join(ctx, records, providers, retries)
}

func (f inFleet) slots(judging bool) chan struct{} {
	if judging {
		return nil
	}
	return f.total
}

// claim cannot tell that a delivery is the first, since a crash makes a queue forget.
func (inFleet) claim(*attempt) (stage, func()) {
	return unfinished, func() {}
}

// alone keeps limits and attempts in memory. It has no other worker to leave a job to, so its surfaces share their
// provider's slots.
type alone struct{ surfaces, concurrency int }

func (alone) openMeter(_ context.Context, _ *bus.Bus, providers []config.Provider, retries config.Retries) (*meter.Meter, error) {
	return meter.New(providers, retries), nil
}

func (l alone) slots(bool) chan struct{} {
	if l.surfaces <= 1 {
		return nil
	}
	return make(chan struct{}, l.concurrency)
}

func (alone) claim(a *attempt) (stage, func()) {
	earlier := a.epoch.stages.hold(a.job.AttemptID)
	// An earlier epoch, or the run that is being scored again, may have left an answer.
	if earlier == untouched && (a.job.Epoch > 1 || a.isRescore()) {
		earlier = unfinished
	}
	return earlier, func() { a.epoch.stages.release(a.job.AttemptID, a.hasResult) }
}
