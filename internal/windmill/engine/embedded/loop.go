package embedded

import (
	"context"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
)

func (f *flowRun) prepareForLoop(ctx context.Context, step *windmill.Step) (action, error) {
	iterator, err := f.transform(ctx, step.Iterator, site{place: windmill.PlaceIterator, previous: f.previous})
	if err != nil {
		return nil, err
	}
	if iterator.Kind() != document.Array {
		return nil, mistakef("Expected an array value from the iterator, found %s", brief(iterator))
	}
	items := iterator.Items()
	if len(items) == 0 || len(step.Steps) == 0 {
		return just(outcome{value: document.NewArray()}), nil
	}
	if !step.Parallel {
		return func(ctx context.Context) (outcome, error) {
			return f.sequence(ctx, step, func(i int) (*document.Value, bool) { return items[min(i, len(items)-1)], i < len(items) })
		}, nil
	}
	parallelism, err := f.number(ctx, step.Parallelism, site{place: windmill.PlaceParallelism, previous: f.previous})
	if parallelism < 1 {
		parallelism = float64(len(items))
	}
	return func(ctx context.Context) (outcome, error) {
		return f.fanOut(ctx, len(items), int(min(parallelism, float64(len(items)))), func(ctx context.Context, i int, on lane) (outcome, error) {
			out, err := f.child(step, i, withIter(f.args, i, items[i]), newResults(f.results), on).runChild(ctx, step.Steps)
			return tolerate(out, step.SkipsFailures(f.preview)), err
		})
	}, err
}

func (f *flowRun) whileLoop(ctx context.Context, step *windmill.Step) (outcome, error) {
	return f.sequence(ctx, step, func(i int) (*document.Value, bool) { return document.NewInt(i), len(step.Steps) > 0 })
}

// sequence runs a loop's iterations one by one. A stop, inside the loop or on it, only breaks it.
func (f *flowRun) sequence(ctx context.Context, step *windmill.Step, item func(int) (*document.Value, bool)) (outcome, error) {
	var done slots
	previous := f.previous
	for i := 0; ; i++ {
		value, more := item(i)
		if !more {
			return done.outcome(), nil
		}
		if step.Type == windmill.StepWhileLoop && i == engine.MaxWhileIterations {
			return outcome{}, capf(engine.CapIterations, "the while loop did not stop within %d iterations", engine.MaxWhileIterations)
		}
		if i > 0 {
			f.resumed = resumption{}
			if skipped, err := f.skips(ctx, step, previous); skipped || err != nil {
				return outcome{value: previous, passedOver: true}, err
			}
		}
		out, err := f.iteration(ctx, step, i, withIter(f.args, i, value), previous)
		if err != nil {
			return outcome{}, err
		}
		if err := done.add(tolerate(out, step.SkipsFailures(f.preview))); err != nil {
			return outcome{}, err
		}
		f.chained = true
		last := out.stopped || done.failed
		if !last && !out.failed && step.StopAfterIf != nil {
			last, err = f.holds(ctx, step.StopAfterIf.Predicate, site{
				place: windmill.PlaceStopAfterIf, previous: out.value,
				extra: map[string]*document.Value{"all_iters": document.NewArray(done.values...)},
			})
		}
		if err != nil {
			return asFinalFailure(step.ID, err)
		}
		if last {
			all := done.outcome()
			all.broken = out.stopped
			return all, nil
		}
		previous = out.value
	}
}

func (f *flowRun) iteration(ctx context.Context, loop *windmill.Step, index int, args, previous *document.Value) (out outcome, err error) {
	child := f.child(loop, index, args, f.results, f.lane)
	if !f.takesShortcut(loop) {
		return child.runChild(ctx, loop.Steps)
	}
	// Without a child flow, the script runs as the loop step itself: its own id gets no entry in results.
	child.previous, child.resumed, child.jobID = previous, f.resumed, f.jobID
	try, err := child.prepareScript(ctx, loop.Steps[0], loop)
	if err == nil {
		err = f.count(ctx)
	}
	if err == nil {
		out, err = try(ctx)
	}
	record := engine.StepResult{ID: loop.Steps[0].ID, Within: child.within, Logs: out.logs}
	if err != nil {
		return outcome{}, f.interrupted(record, err)
	}
	f.record(f.trace, record, out)
	return out, nil
}

// takesShortcut reports whether Windmill runs a sequential loop's body without a child flow.
func (f *flowRun) takesShortcut(loop *windmill.Step) bool {
	return f.isPlain(loop.Steps) && (loop.Type != windmill.StepForLoop || !f.preview)
}

// isPlain reports whether a body is one script step that needs nothing of a flow around it.
func (f *flowRun) isPlain(steps []*windmill.Step) bool {
	if len(steps) != 1 || f.Failure != nil {
		return false
	}
	s := steps[0]
	return (s.Type == windmill.StepRawScript || s.Type == windmill.StepScript) &&
		s.Sleep == nil && s.Suspend == nil && s.CacheTTL == nil && s.Retry == nil &&
		s.StopAfterIf == nil && s.StopAfterAllItersIf == nil && s.SkipIf == nil && s.Mock == nil
}

// withIter gives an iteration's arguments. An outer iter moves to iter_parent, that one to iter_parent_parent, and so on.
func withIter(args *document.Value, index int, value *document.Value) *document.Value {
	iter := document.NewObject(field("index", document.NewInt(index)), field("value", value))
	for key := "iter"; ; key += "_parent" {
		outer, taken := args.Lookup(key)
		if args = args.With(key, iter); !taken {
			return args
		}
		iter = outer
	}
}
