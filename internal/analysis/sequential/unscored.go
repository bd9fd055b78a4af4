package sequential

import (
	"slices"

	"aievals/internal/run"
)

// tooMany is the gate's rule for an arm's unscored attempts. Exactly on the limit is allowed.
func (r *rules) tooMany(unscored, attempts int) bool {
	return r.MaxUnscored != nil && float64(unscored) > *r.MaxUnscored*float64(attempts)+1e-9
}

func unscoredIn(outcomes []run.Outcome) int {
	return len(outcomes) - tally(outcomes).Scored()
}

// beyondRepair reports whether a side would have too many unscored attempts even if all that it may still make were scored.
func (c *contest) beyondRepair() bool {
	candidate, baseline := 0, 0
	for i := range c.cases {
		k := &c.cases[i]
		if candidate += unscoredIn(k.candidate[:k.read]); k.compared && !c.stored {
			baseline += unscoredIn(k.baseline[:k.read])
		}
	}
	return c.tooMany(candidate, len(c.cases)*c.ceiling) || c.tooMany(baseline, c.baselineCases*c.ceiling)
}

// withhold takes back a decision that would pass, where errors leave the gate without a verdict. It looks at whole arms,
// as the gate does, and so must not steer the rounds: a baseline's attempts also depend on the other candidates.
func (c *contest) withhold(f *Finding, m *run.Manifest, outcomes run.Outcomes) {
	if f.Decision != NoWorse && f.Decision != Better || c.MaxUnscored == nil {
		return
	}
	tooUnscored := func(name string) bool {
		unscored, attempts := 0, 0
		for _, id := range m.Arm(name).CaseIDs {
			made := outcomes[run.Cell{Arm: name, CaseID: id}]
			unscored, attempts = unscored+unscoredIn(made), attempts+len(made)
		}
		return c.tooMany(unscored, attempts)
	}
	if tooUnscored(f.Arm) || !c.stored && tooUnscored(f.BaselineArm) || slices.ContainsFunc(c.cases, contestCase.isHidden) {
		f.Decision, f.Stop = Undecided, StopErrors
	}
}

// isHidden reports whether errors hide if a critical case fails.
func (k contestCase) isHidden() bool {
	now, was, made := tally(k.candidate), tally(k.baseline), len(k.candidate)
	couldFail := now.Fail > 0 && 2*now.Fail <= made && 2*(made-now.Pass) > made
	return k.critical && (now.Scored() == 0 || couldFail && 2*was.Fail <= len(k.baseline))
}
