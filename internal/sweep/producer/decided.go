package producer

import (
	"hash/crc32"
	"maps"
	"slices"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/sequential"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// UntilDecided asks for a run that stops once each candidate is decided. The plan fills in its seed and contests.
type UntilDecided struct {
	run.UntilDecided
	// Match gives the arms of the planned run their baselines.
	Match func(planned *summary.Summary) (compare.Matching, error)
}

// planContests does nothing if asked is nil. The run must have its id.
func (p *Plan) planContests(asked *UntilDecided) error {
	m := p.Manifest
	switch {
	case asked == nil:
		return nil
	case m.Official:
		return input.Errorf("--official cannot go with --until-decided: history holds baselines, and those need fixed repeats")
	case len(p.replies) > 0:
		return input.Errorf("--replies cannot go with --until-decided: a file has no more replies to give")
	}
	matching, err := asked.Match(summary.Fold(m, run.StateRunning, nil))
	if err != nil {
		return err
	}
	plan := asked.UntilDecided
	if plan.Contests, err = matching.Contests(); err != nil {
		return err
	}
	if plan.MaxUnscored != nil {
		if err := matching.RequireScoredBaselines(*plan.MaxUnscored); err != nil {
			return err
		}
	}
	// From the id, so that a run that is asked for again by name has the same plan.
	plan.Seed = crc32.ChecksumIEEE([]byte(m.RunID))
	m.Format, m.Scheduler, m.UntilDecided = run.FormatUntilDecided, run.SchedulerUntilDecided, &plan
	for _, f := range sequential.Hopeless(m) {
		p.Notes = append(p.Notes, "warning: even if every attempt passes on both sides, "+f.Arm+" will be "+f.Describe(plan.Detect))
	}
	return nil
}

// keepContests has a rescore read its new scores with the tests of the old run, as far as the attempts go. A case
// whose checks have changed is no longer compared with a stored baseline.
func keepContests(m, old *run.Manifest) {
	if old.UntilDecided == nil {
		return
	}
	before := map[string]run.PlannedCase{}
	for _, c := range old.Cases {
		before[c.ID] = c
	}
	plan := *old.UntilDecided
	plan.Contests = slices.Clone(plan.Contests)
	for i := range plan.Contests {
		stored := maps.Clone(plan.Contests[i].Stored)
		for _, now := range m.Cases {
			if !now.SameTest(before[now.ID]) {
				delete(stored, now.ID)
			}
		}
		plan.Contests[i].Stored = stored
	}
	m.Format, m.UntilDecided = run.FormatUntilDecided, &plan
}
