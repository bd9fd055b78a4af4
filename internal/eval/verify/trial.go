package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/score"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox/memo"
)

// A mutant may loop for ever, so a check gets this many times as long as it took on the reference, and a little more.
const (
	slowdown = 10
	grace    = time.Second
)

// trial scores the mutants of one case, each only up to its first failed check.
type trial struct {
	scorer    *score.Scorer
	of        *eval.Case
	reference filetree.Tree
	offer     run.Offer
	// turns holds each turn's checks.
	turns [][]*watched
	// memo serves the mutants alone. The reference always runs in full, since its time sets their limit.
	memo memo.Memo
}

// watched is a check, and what the trial has learnt of it.
type watched struct {
	check.Spec
	// took is its latest time on the reference.
	took, catches atomic.Int64
}

func newTrial(scorer *score.Scorer, c *eval.Case, reference filetree.Tree, offer run.Offer) *trial {
	t := &trial{scorer: scorer, of: c, reference: reference, offer: offer, turns: make([][]*watched, c.Turns())}
	for turn := range t.turns {
		for _, spec := range c.Turn(turn).Checks {
			t.turns[turn] = append(t.turns[turn], &watched{Spec: spec})
		}
	}
	return t
}

// runner stands between the scorer and a check.
type runner func(ctx context.Context, w *watched, env *check.Env) ([]check.Verdict, error)

func (w *watched) notReached() []check.Verdict {
	return slices.Repeat([]check.Verdict{{NotReached: true}}, len(w.Checker.Plan()))
}

// score runs first the checks that need no sandbox, and then those that have caught the most.
func (t *trial) score(ctx context.Context, files filetree.Tree, through runner) run.Score {
	c := *t.of
	c.FollowUps = slices.Clone(c.FollowUps)
	for turn, checks := range t.turns {
		promise := map[*watched]int64{}
		for _, w := range checks {
			if promise[w] = w.catches.Load(); !check.RunsCode([]check.Spec{w.Spec}) {
				promise[w] += 1 << 32
			}
		}
		var specs []check.Spec
		for _, w := range slices.SortedStableFunc(slices.Values(checks), func(a, b *watched) int { return cmp.Compare(promise[b], promise[a]) }) {
			spec := w.Spec
			spec.Through = func(ctx context.Context, env *check.Env) ([]check.Verdict, error) { return through(ctx, w, env) }
			specs = append(specs, spec)
		}
		if turn == 0 {
			c.Checks = specs
		} else {
			c.FollowUps[turn-1].Checks = specs
		}
	}
	return scoreFiles(ctx, t.scorer, &c, files, t.offer)
}

func (w *watched) timed(ctx context.Context, env *check.Env) ([]check.Verdict, error) {
	start := time.Now()
	defer func() { w.took.Store(int64(time.Since(start))) }()
	return w.Checker.Run(ctx, env)
}

func (t *trial) scoreReference(ctx context.Context) run.Score {
	return t.score(ctx, t.reference, func(ctx context.Context, w *watched, env *check.Env) ([]check.Verdict, error) {
		return w.timed(ctx, env)
	})
}

func (w *watched) limit() time.Duration { return slowdown*time.Duration(w.took.Load()) + grace }

var errTooSlow = errors.New("it ran far longer than the reference")

// bounded runs a check under the mutant's context. A busy machine must not pass for an endless loop, so when time is up the reference
// is timed again and the mutant gets another try, and more of them while the reference keeps slowing down.
func (t *trial) bounded(ctx, mutant context.Context, w *watched, env *check.Env) ([]check.Verdict, error) {
	for try := 1; ; try++ {
		limit := w.limit()
		limited, cancel := context.WithTimeoutCause(mutant, limit, errTooSlow)
		verdicts, err := w.Checker.Run(limited, env)
		cancel()
		if !errors.Is(context.Cause(limited), errTooSlow) {
			return verdicts, err
		}
		t.score(ctx, t.reference, func(ctx context.Context, other *watched, env *check.Env) ([]check.Verdict, error) {
			if other != w {
				return other.notReached(), nil
			}
			return w.timed(ctx, env)
		})
		if try > 1 && w.limit() < 2*limit {
			verdicts = w.notReached()
			verdicts[0] = check.Verdict{Detail: errTooSlow.Error()}
			return verdicts, nil
		}
	}
}

func (t *trial) scoreMutant(ctx context.Context, files filetree.Tree) (verdict, detail string) {
	failed := false
	scored := t.score(ctx, files, func(ctx context.Context, w *watched, env *check.Env) ([]check.Verdict, error) {
		if failed {
			return w.notReached(), nil
		}
		quick, use := memo.With(ctx, &t.memo)
		verdicts, err := t.bounded(ctx, quick, w, env)
		// A script that was left out took no time and drew no lots, so only a full run can catch a mutant.
		if use.Recalled() && (err != nil || anyFailed(verdicts)) {
			verdicts, err = t.bounded(ctx, ctx, w, env)
		}
		if failed = anyFailed(verdicts); failed {
			w.catches.Add(1)
		}
		return verdicts, err
	})
	switch first, _ := scored.FirstFailure(); {
	case scored.Outcome == run.OutcomePass:
		return Survived, ""
	case scored.Outcome != run.OutcomeFail:
		return Unscored, scored.Error
	case first.Layer == run.LayerTask:
		return Caught, first.Name
	default:
		return Invalid, cause(scored)
	}
}

func anyFailed(verdicts []check.Verdict) bool {
	return slices.ContainsFunc(verdicts, func(v check.Verdict) bool { return !v.Passed && !v.NotReached && !v.NotChecked })
}

func cause(scored run.Score) string {
	if first, failed := scored.FirstFailure(); failed {
		return first.Name + ": " + first.Detail
	}
	return scored.Error
}
