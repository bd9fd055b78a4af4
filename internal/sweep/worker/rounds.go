package worker

import (
	"context"

	"aievals/internal/run"
)

// playRounds checks answers until one passes or gets no further round. Each is stored with those before it, so a later
// delivery goes on from the last. A rescore starts again from the first, which today's checks may pass.
func (a *attempt) playRounds(ctx context.Context) (run.Score, error) {
	stored := a.generation
	if a.isRescore() && stored != nil {
		a.generation = stored.UpTo(1)
	}
	for {
		scored, err := a.generateAndCheck(ctx)
		if err != nil || a.generation.Round() >= a.arm.MostRounds() {
			return scored, err
		}
		last := a.generation
		if a.retry = a.task.Retry(last, scored); a.retry == nil {
			return scored, nil
		}
		switch a.failedRounds = last.Round(); {
		case !a.isRescore():
			err = a.generateAfter(ctx, last)
		case last.Round() < stored.Round():
			a.generation = stored.UpTo(last.Round() + 1)
		default:
			err = run.Faultf(run.ClassNotGenerated, "round %d fails, and run %s drew no further one", last.Round(), a.manifest.Provenance.RescoreOf)
		}
		if err != nil {
			return scored, err
		}
	}
}

func (a *attempt) generateAfter(ctx context.Context, last *run.Generation) error {
	// An answer that runs no code is otherwise stored only with its result.
	if !a.task.RunsCode() {
		if err := a.publish(ctx, run.Event{Kind: run.EventGeneration, Generation: last}); err != nil {
			return err
		}
	}
	if err := a.generate(ctx); err != nil {
		// With an aborted generation as its last, a resume would draw the first round again.
		a.generation = last
		return err
	}
	a.generation.Follow(*last)
	return a.publish(ctx, run.Event{Kind: run.EventGeneration, Generation: a.generation})
}
