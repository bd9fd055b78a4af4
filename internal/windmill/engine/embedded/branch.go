package embedded

import (
	"context"
	"maps"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
)

// branchOne runs the first branch that holds. A stop inside it ends this flow too.
func (f *flowRun) branchOne(ctx context.Context, step *windmill.Step) (outcome, error) {
	chosen, steps := len(step.Branches), step.Default
	for i, branch := range step.Branches {
		holds, err := f.holds(ctx, branch.Condition, site{place: windmill.PlaceBranch, previous: f.previous})
		if err != nil {
			return asStepFailure(step.ID, errorAnyhow, err)
		}
		if holds {
			chosen, steps = i, branch.Steps
			break
		}
	}
	switch {
	case len(steps) > 0:
		out, err := f.child(step, chosen, f.args, f.results, f.lane).runChild(ctx, steps)
		return outcome{value: out.value, failed: out.failed, cause: out.cause, handled: out.handled, stopped: out.stopped, skipped: out.skipped}, err
	case f.pastFirstStep:
		return outcome{value: f.previous, jobless: true}, nil
	default:
		return outcome{value: document.NewString("{}"), jobless: true}, nil
	}
}

func (f *flowRun) branchAll(ctx context.Context, step *windmill.Step) (outcome, error) {
	if step.Parallel && len(step.Branches) > 0 {
		return f.parallelBranches(ctx, step)
	}
	var done slots
	for i, branch := range step.Branches {
		out, err := f.child(step, i, f.args, f.results, f.lane).runChild(ctx, branch.Steps)
		if err != nil {
			return outcome{}, err
		}
		if err := done.add(tolerate(out, branch.SkipsFailure(f.preview))); err != nil {
			return outcome{}, err
		}
		if out.stopped {
			all := done.outcome()
			all.stopped, all.skipped = true, out.skipped
			return all, nil
		}
		if done.failed || i == len(step.Branches)-1 {
			return done.outcome(), nil
		}
		f.chained, f.resumed = true, resumption{}
		if skipped, err := f.skips(ctx, step, out.value); skipped || err != nil {
			return outcome{value: out.value, passedOver: true}, err
		}
	}
	return outcome{value: document.NewArray()}, nil
}

// parallelBranches shares each branch's results only once all have ended. On a server, a branch that reads another's
// is in a race; here it always loses, so that a score does not depend on timing.
func (f *flowRun) parallelBranches(ctx context.Context, step *windmill.Step) (outcome, error) {
	scopes := make([]*results, len(step.Branches))
	for i := range scopes {
		scopes[i] = newResults(f.results)
	}
	out, err := f.fanOut(ctx, len(scopes), len(scopes), func(ctx context.Context, i int, on lane) (outcome, error) {
		out, err := f.child(step, i, f.args, scopes[i], on).runChild(ctx, step.Branches[i].Steps)
		return tolerate(out, step.Branches[i].SkipsFailure(f.preview)), err
	})
	for _, scope := range scopes {
		maps.Copy(f.results.own, scope.own)
	}
	return out, err
}
