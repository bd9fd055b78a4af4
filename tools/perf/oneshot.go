package main

import (
	"context"
	"iter"
	"time"
)

func init() {
	register(row{name: "cpu", title: "An instant model", order: 1, measure: measureCPU})
	register(row{name: "latency", title: "A model that takes 1 s, at a concurrency of 500", order: 2, measure: measureLatency})
	register(row{name: "start", title: "One attempt, from start to exit", order: 3, measure: measureStart})
}

func (b *bench) instant(attempts int) workload {
	return workload{attempts: b.size(attempts), concurrency: 64}
}

// took holds the usage of the contenders that did some work.
type took map[string]usage

// ours yields ai-evals on each queue.
func (t took) ours() iter.Seq2[string, usage] {
	return func(yield func(string, usage) bool) {
		for _, name := range []string{jetstream, redis} {
			if used, measured := t[name]; measured && !yield(name, used) {
				return
			}
		}
	}
}

// sweepAll records the contenders that did the work, even if another failed.
func (b *bench) sweepAll(ctx context.Context, r *result, w workload, only ...string) (took, error) {
	failures := b.sweep(ctx, w, only...)
	all := took{}
	for _, c := range b.chosenContenders(only...) {
		if done, measured := b.sweeps[sweepKey{w, c.name}]; measured {
			all[c.name] = done.usage
			r.add(w.String(), c.name, w.planned(), done.usage)
		}
	}
	return all, failures
}

func measureCPU(ctx context.Context, b *bench, r *result) error {
	all, err := b.sweepAll(ctx, r, b.instant(20_000))
	for name, used := range all.ours() {
		if floor, measured := all[bare]; measured {
			r.atMost("CPU ÷ the bare loop's", name, ratio(used.CPUSeconds, floor.CPUSeconds), 5)
		}
		for _, peer := range []string{promptfoo, inspect} {
			if theirs, measured := all[peer]; measured {
				r.atLeast(peer+"'s CPU ÷ ours", name, ratio(theirs.CPUSeconds, used.CPUSeconds), 20)
			}
		}
	}
	return err
}

func measureLatency(ctx context.Context, b *bench, r *result) error {
	all, err := b.sweepAll(ctx, r, workload{attempts: b.size(2000), latency: time.Second, concurrency: b.size(500)})
	if floor, measured := all[bare]; measured {
		for name, used := range all.ours() {
			r.atMost("wall time ÷ the bare loop's", name, ratio(used.WallSeconds, floor.WallSeconds), 1.15)
		}
	}
	return err
}

func measureStart(ctx context.Context, b *bench, r *result) error {
	all, failures := b.sweepAll(ctx, r, workload{attempts: 1, concurrency: 1})
	var fasterPeer float64
	for _, peer := range []string{promptfoo, inspect} {
		if theirs, measured := all[peer]; measured && (fasterPeer == 0 || theirs.WallSeconds < fasterPeer) {
			fasterPeer = theirs.WallSeconds
		}
	}
	if fasterPeer > 0 {
		for name, used := range all.ours() {
			r.atMost("wall time ÷ the faster peer's", name, used.WallSeconds/fasterPeer, 0.1)
		}
	}
	return failures
}
