package worker

import (
	"context"
	"log/slog"
	"sync"

	"aievals/internal/bus"
	"aievals/internal/run"
)

// epochs knows, for each run, which epoch is current and what has been marked in it.
type epochs struct {
	ctx     context.Context
	mu      sync.Mutex
	current map[string]*epoch
}

type epoch struct {
	number int
	// ctx ends when the epoch is closed or replaced, or the worker is stopped.
	ctx context.Context
	end context.CancelFunc
	// dead maps a model's Ref to the *run.Fault that showed it.
	dead sync.Map
}

func newEpochs(ctx context.Context) *epochs {
	return &epochs{ctx: ctx, current: map[string]*epoch{}}
}

// of returns a run's epoch, which has already ended if a later one is known. A job may arrive ahead of the event that
// begins its epoch, so either opens it.
func (e *epochs) of(runID string, number int) *epoch {
	e.mu.Lock()
	defer e.mu.Unlock()
	current := e.current[runID]
	if current != nil && current.number == number {
		return current
	}
	asked := &epoch{number: number}
	asked.ctx, asked.end = context.WithCancel(e.ctx)
	if current != nil && current.number > number {
		asked.end()
		return asked
	}
	if current != nil {
		current.end()
	}
	e.current[runID] = asked
	return asked
}

// follow returns once it has applied the stored events, so that no void job is run, and goes on until control is closed.
func (e *epochs) follow(ctx context.Context, control *bus.Reader, log *slog.Logger) error {
	err := control.CatchUp(ctx, 0, func(entry bus.Entry) error {
		e.apply(entry, log)
		return nil
	})
	if err != nil {
		return err
	}
	go func() {
		for entry := range control.Entries {
			e.apply(entry, log)
		}
	}()
	return nil
}

func (e *epochs) apply(entry bus.Entry, log *slog.Logger) {
	if entry.Err != nil {
		log.Error("cannot read an event", "run", entry.RunID, "error", entry.Err)
		return
	}
	event := entry.Event
	epoch := e.of(event.RunID, event.Epoch)
	switch {
	case event.Kind == run.EventEnd:
		epoch.end()
	case event.Kind == run.EventModelDead && event.Fault != nil:
		epoch.dead.LoadOrStore(event.Model, event.Fault)
	}
}

// deathOf returns the fault that showed a model to be dead in this epoch, or nil.
func (e *epoch) deathOf(model run.Model) *run.Fault {
	if fault, ok := e.dead.Load(model.Ref()); ok {
		return fault.(*run.Fault)
	}
	return nil
}
