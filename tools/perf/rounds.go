package main

import (
	"cmp"
	"errors"
	"slices"
)

// A shared machine's speed drifts by a fifth within seconds, so one short trial can meet or miss a target by luck.
const (
	rounds           = 5
	longTrialSeconds = 15
)

// inTurns measures each name once a round, so that all meet the same drift, and returns the medians. One whose first trial
// is long is not repeated. One that fails is left out, and the others go on.
func (b *bench) inTurns(names []string, measure func(name string) (usage, error)) (medians took, failures error) {
	samples := map[string][]usage{}
	for round := range b.size(rounds) {
		for _, name := range names {
			if earlier := samples[name]; round > 0 && (len(earlier) == 0 || earlier[0].WallSeconds > longTrialSeconds) {
				continue
			}
			used, err := measure(name)
			if samples[name] = append(samples[name], used); err != nil {
				failures = errors.Join(failures, err)
				delete(samples, name)
			}
		}
	}
	medians = took{}
	for name, trials := range samples {
		medians[name] = median(trials)
	}
	return medians, failures
}

// median takes each figure's own.
func median(samples []usage) usage {
	middle := func(figure func(usage) float64) float64 {
		sorted := slices.SortedFunc(slices.Values(samples), func(a, b usage) int { return cmp.Compare(figure(a), figure(b)) })
		return figure(sorted[len(sorted)/2])
	}
	return usage{
		middle(func(u usage) float64 { return u.WallSeconds }), middle(func(u usage) float64 { return u.CPUSeconds }),
		middle(func(u usage) float64 { return u.PeakMiB }),
	}
}
