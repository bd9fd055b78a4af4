package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aievals/internal/analysis/sequential"
	"aievals/internal/analysis/summary"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Contests gives the pairs of a planned run in the form that its scheduler needs. A baseline that stopped early is
// an *input.Error.
func (m Matching) Contests() ([]run.Contest, error) {
	contests := make([]run.Contest, len(m.pairs))
	for i, p := range m.pairs {
		contest := &contests[i]
		if contest.Arm = p.candidate.arm.Name; p.baseline == nil {
			continue
		}
		if contest.BaselineArm = p.baseline.arm.Name; p.baseline.run == p.candidate.run {
			continue
		}
		if p.baseline.run.UntilDecided != nil {
			return nil, input.Errorf("--against: %s", stoppedEarly(p.baseline.run))
		}
		if was, now := p.baseline.arm.MostRounds(), p.candidate.arm.MostRounds(); was != now {
			return nil, input.Errorf("--against: run %s had --rounds %d, and this one has %d; run both alike", p.baseline.run.RunID, was, now)
		}
		contest.BaselineRunID, contest.Stored = p.baseline.run.RunID, map[string]run.StoredCase{}
		known := casesByID(p.baseline.arm)
		for _, now := range p.candidate.arm.Cases {
			if was := known[now.ID]; was != nil && was.Scored() > 0 && was.SameTest(now.PlannedCase) {
				contest.Stored[now.ID] = run.StoredCase{Pass: was.Pass, Fail: was.Fail, Unscored: was.Unscored(), Critical: was.Critical, Category: was.Category}
			}
		}
	}
	return contests, nil
}

// RequireScoredBaselines is an *input.Error for a stored baseline against which no run could get a verdict.
func (m Matching) RequireScoredBaselines(maxUnscored float64) error {
	for _, p := range m.pairs {
		if was := p.baseline; was != nil && was.run != p.candidate.run && was.arm.Attempts.TooUnscored(maxUnscored) {
			return input.Errorf("--against: %d of the %d attempts of %s in run %s are unscored, so the gate could give no verdict; resume that run first",
				was.arm.Attempts.Unscored(), was.arm.Attempts.Planned, was.arm.Name, was.run.RunID)
		}
	}
	return nil
}

// Incomparable says why the two sides have nothing in common, if so.
func (m Matching) Incomparable() string {
	return m.incomparable
}

// WithinRun pairs the candidates of a run that stopped early with the arms of that run that they were held to. The
// baselines themselves are no candidates, unless nothing else is selected.
func WithinRun(candidate Selection) Matching {
	s, m := candidate.Run, Matching{candidate: candidate}
	for _, arm := range candidate.Arms {
		for _, f := range s.UntilDecided.FindingsOf(arm.Name) {
			p := pair{candidate: side{s, arm}}
			if baseline := s.Arm(f.BaselineArm); baseline != nil {
				p.baseline = &side{s, baseline}
				for i, name := range key(arm.Arm, 0) {
					if name != key(baseline.Arm, 0)[i] {
						p.chosen |= 1 << i
					}
				}
			}
			m.pairs = append(m.pairs, p)
		}
	}
	if len(m.pairs) == 0 {
		return Alone(candidate)
	}
	return m
}

func stoppedEarly(s *summary.Summary) string {
	return fmt.Sprintf("run %s stopped once it was decided, so its counts are no fair sample for another test; use a run with fixed repeats", s.RunID)
}

// stopsEarly reports whether either side comes from a run with --until-decided, and so may meet no fixed-sample test.
func (p pair) stopsEarly() bool {
	return p.candidate.run.UntilDecided != nil || p.baseline != nil && p.baseline.run.UntilDecided != nil
}

// findDecision takes the finding of the run that made this very comparison, or says why there is none.
func (c *Comparison) findDecision() {
	p := c.pair
	for _, f := range p.candidate.run.UntilDecided.FindingsOf(c.Arm) {
		if f.BaselineArm == string(c.BaselineArm) && (p.baseline == nil || cmp.Or(f.BaselineRunID, c.RunID) == string(c.BaselineRunID)) {
			c.UntilDecided, c.Detect = f, &p.candidate.run.UntilDecided.Detect
			return
		}
	}
	switch f := p.candidate.run.UntilDecided.Finding(c.Arm); {
	case f != nil && f.BaselineArm != "":
		c.Untestable = fmt.Sprintf("it ran until it was decided against %s of run %s, and says nothing of any other baseline", f.BaselineArm, cmp.Or(f.BaselineRunID, c.RunID))
	case p.baseline == nil:
	case p.candidate.run.UntilDecided != nil:
		c.Untestable = stoppedEarly(p.candidate.run)
	default:
		c.Untestable = stoppedEarly(p.baseline.run)
	}
}

// takeDecision gives the comparison its run's own verdict.
func (c *Comparison) takeDecision(margin float64) {
	f := c.UntilDecided
	switch c.Verdict = Verdict(f.Decision); f.Decision {
	case sequential.Undecided:
		c.Verdict = VerdictCannotTell
	case sequential.NoBaseline:
		c.Verdict = VerdictNone
	}
	c.WorseOverall = f.WorseOverall
	names, groups := c.categories()
	for _, name := range f.WorseCategories {
		category := Category{Name: name}
		if i := slices.Index(names, name); i >= 0 {
			category = categoryOf(name, groups[i])
		}
		c.WorseCategories = append(c.WorseCategories, category)
	}
	if own := c.pair.candidate.run.UntilDecided.Margin; math.Abs(own-margin) > rounding {
		c.Warnings = append(c.Warnings, fmt.Sprintf("the run was decided with --margin %.10g, and that decision stands", 100*own))
	}
}

// undecided gives the reason, if any, why a run that stops early leaves this arm without a verdict.
func (rules Rules) undecided(c *Comparison) []string {
	f := c.UntilDecided
	switch {
	case c.Untestable != "":
		return []string{c.Untestable}
	case f == nil, f.Decision == sequential.Worse && rules.NoRegression:
		return nil
	case !f.Finished() || f.Stop == sequential.StopErrors:
		advice := fmt.Sprintf("`ai-evals run --resume %s` goes on with it", c.RunID)
		if c.pair.candidate.run.Provenance.RescoreOf != "" {
			advice = "a rescore makes no new answers, so start a new run"
		}
		return []string{"the run ended before all that it needs was scored; " + advice}
	case f.Decision != sequential.Undecided, !rules.NoRegression, rules.AllowUndecided && !f.LeansWorse:
		return nil
	default:
		return []string{"it is " + f.Describe(*c.Detect)}
	}
}

// nameDecisions fills in the field that runs of every kind share.
func (r *Result) nameDecisions(detect float64) {
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		switch c.Decision = sequential.Decision(c.Verdict); {
		case c.Verdict != VerdictCannotTell:
		case c.UntilDecided == nil && c.rulesOut(detect):
			c.Decision, c.Detect = sequential.NoWorse, &detect
		default:
			c.Decision = sequential.Undecided
		}
	}
}

// rulesOut reports whether fixed runs show the candidate to be no worse than this fall. Each attempt that has no score
// is taken to have gone against it, and nothing that the gate finds is called no worse.
func (c *Comparison) rulesOut(fall float64) bool {
	unscored := func(attempts summary.Counts) float64 { return float64(attempts.Unscored()) / float64(attempts.Planned) }
	lowest := c.DifferenceCI95[0] - unscored(c.Baseline.Attempts) - unscored(c.Candidate.Attempts)
	return lowest > -fall && !c.GateWorse && len(c.CriticalBroken)+len(c.judgedOnOneSide)+len(c.judgedDifferently)+len(c.pair.sampledOut()) == 0
}
