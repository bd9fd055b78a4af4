package sweep

import (
	"context"
	"sync"
)

// team runs tasks for as long as a main task takes. The first of them to fail ends them all.
type team struct {
	ctx   context.Context
	end   context.CancelCauseFunc
	tasks sync.WaitGroup
}

func newTeam(ctx context.Context) *team {
	t := &team{}
	t.ctx, t.end = context.WithCancelCause(ctx)
	return t
}

func (t *team) start(task func(context.Context) error) {
	t.tasks.Go(func() {
		if err := task(t.ctx); err != nil {
			t.end(err)
		}
	})
}

// until runs main, and then stops the other tasks and waits for them. What they fail with from then on is no fault.
func (t *team) until(main func(context.Context) error) error {
	err := main(t.ctx)
	if err != nil && t.ctx.Err() != nil {
		err = context.Cause(t.ctx)
	}
	t.end(nil)
	t.tasks.Wait()
	return err
}
