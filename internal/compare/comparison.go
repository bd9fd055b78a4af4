package compare

import (
	"cmp"
	"slices"

	"aievals/internal/run"
	"aievals/internal/stats"
	"aievals/internal/summary"
)

// Verdict is what the test says of a comparison.
type Verdict string

// The verdicts.
const (
	VerdictBetter Verdict = "better"
	VerdictWorse  Verdict = "worse"
	// VerdictCannotTell: the difference is within the noise, which is no proof that there is none.
	VerdictCannotTell Verdict = "cannot_tell"
	// VerdictNone: too much is unscored, or no case can be compared.
	VerdictNone       Verdict = "no_verdict"
	VerdictNoBaseline Verdict = "no_baseline"
)

// Comparison is one candidate arm beside its baseline. Rates, differences, cost and latency cover the compared cases:
// those that both sides scored, unedited. The lists hold case ids.
type Comparison struct {
	Arm           string       `json:"arm"`
	RunID         string       `json:"run_id"`
	BaselineArm   run.Nullable `json:"baseline_arm"`
	BaselineRunID run.Nullable `json:"baseline_run_id"`

	CasesCompared    int      `json:"cases_compared"`
	BaselinePassRate *float64 `json:"baseline_pass_rate"`
	// CandidatePassRate is OverallPassRate when no case is compared.
	CandidatePassRate *float64 `json:"candidate_pass_rate"`
	// OverallPassRate covers all the candidate's cases, new ones too. It is what the mark applies to.
	OverallPassRate *float64        `json:"candidate_overall_pass_rate"`
	Difference      *float64        `json:"difference"`
	DifferenceCI95  *stats.Interval `json:"difference_ci95"`

	// PValue is two-sided in a comparison. In a gate it is the smaller of PWorse and PBetter.
	PValue *float64 `json:"p_value"`
	// PAdjusted is PValue corrected for the number of arms tested. The verdict rests on it.
	PAdjusted *float64 `json:"p_adjusted"`
	PWorse    *float64 `json:"p_worse"`
	PBetter   *float64 `json:"p_better"`
	Verdict   Verdict  `json:"verdict"`
	// Needed is set when the verdict is VerdictCannotTell.
	Needed *Needed `json:"needed"`

	Broken []string `json:"broken"`
	Fixed  []string `json:"fixed"`
	// CriticalBroken is the part of Broken that is critical on either side, judged on both or neither, and passed
	// at least once in the baseline.
	CriticalBroken []string `json:"critical_broken"`
	// Flaky cases have a pass and a fail, and no majority for either.
	Flaky []string `json:"flaky"`
	New   []string `json:"new"`
	// Unscored cases have no score on one side or both.
	Unscored []string `json:"unscored"`
	// Regressions lists every compared case that broke or whose rate fell, worst first.
	Regressions []Regression `json:"regressions"`

	Baseline   *Totals  `json:"baseline"`
	Candidate  Totals   `json:"candidate"`
	SamePrompt bool     `json:"same_prompt"`
	Warnings   []string `json:"warnings"`

	pair   pair
	paired []stats.Paired
	// Each of these rules out a gate's verdict.
	criticalUnscored, criticalNeverPassed, judgedOnOneSide []string
}

// Needed says about how many repeats a side would show a true difference of the given size, four times in five.
type Needed struct {
	Repeats    int     `json:"repeats"`
	Difference float64 `json:"difference"`
}

// Totals is what one side took.
type Totals struct {
	// Attempts covers the whole arm, compared or not.
	Attempts          summary.Counts `json:"attempts"`
	EstimatedCostMean *float64       `json:"estimated_cost_mean"`
	CostPerSuccess    *float64       `json:"cost_per_success"`
	LatencyMSMean     *float64       `json:"latency_ms_mean"`
}

// Regression is a case that the candidate does worse.
type Regression struct {
	CaseID     string         `json:"case_id"`
	Critical   bool           `json:"critical"`
	Broken     bool           `json:"broken"`
	Baseline   summary.Counts `json:"baseline"`
	Candidate  summary.Counts `json:"candidate"`
	Difference float64        `json:"difference"`
	// Failure is the candidate's commonest.
	Failure *summary.Failure `json:"failure"`
}

// measure does all but the verdict, which depends on the other comparisons.
func measure(p pair) Comparison {
	c := Comparison{
		Arm: p.candidate.arm.Name, RunID: p.candidate.run.RunID, pair: p,
		Broken: []string{}, Fixed: []string{}, CriticalBroken: []string{}, Flaky: []string{}, New: []string{},
		Unscored: []string{}, Regressions: []Regression{},
	}
	var known map[string]*summary.Case
	if p.baseline != nil {
		c.BaselineArm, c.BaselineRunID = run.Nullable(p.baseline.arm.Name), run.Nullable(p.baseline.run.RunID)
		known = casesByID(p.baseline.arm)
	}
	var before, after []summary.Case
	for _, now := range p.candidate.arm.Cases {
		if was := known[now.ID]; c.classify(was, now) {
			before, after = append(before, *was), append(after, now)
			c.paired = append(c.paired, stats.Paired{Baseline: was.Tally(), Candidate: now.Tally()})
		}
	}
	slices.SortStableFunc(c.Regressions, func(a, b Regression) int {
		return cmp.Or(cmp.Compare(b.severity(), a.severity()), cmp.Compare(a.Difference, b.Difference))
	})

	c.CasesCompared = len(c.paired)
	if c.CasesCompared == 0 {
		after = p.candidate.arm.Cases
	} else {
		c.test()
	}
	c.OverallPassRate, _ = summary.PassRate(p.candidate.arm.Cases)
	c.CandidatePassRate, _ = summary.PassRate(after)
	c.BaselinePassRate, _ = summary.PassRate(before)
	c.Candidate = totals(p.candidate.arm, after)
	if p.baseline != nil {
		c.Baseline = new(totals(p.baseline.arm, before))
		c.SamePrompt = p.baseline.arm.PromptHash != "" && p.baseline.arm.PromptHash == p.candidate.arm.PromptHash
	}
	c.Warnings = c.warnings()
	return c
}

// classify puts a case on its lists, and reports whether it can be compared. was is nil if the baseline lacks it.
func (c *Comparison) classify(was *summary.Case, now summary.Case) bool {
	critical := now.Critical || was != nil && was.Critical
	if was == nil && c.pair.baseline != nil {
		c.New = append(c.New, now.ID)
	}
	if now.Flaky() && !now.Passes() && !now.Fails() {
		c.Flaky = append(c.Flaky, now.ID)
	}
	// Taking `critical` off a case must not excuse breaking it. The edit is still reported.
	unedited := was != nil && was.SameTest(now.PlannedCase)
	if unedited && was.Judged != now.Judged {
		c.judgedOnOneSide = append(c.judgedOnOneSide, now.ID)
	}
	if now.Scored() == 0 || unedited && was.Scored() == 0 {
		c.Unscored = append(c.Unscored, now.ID)
		if critical {
			c.criticalUnscored = append(c.criticalUnscored, now.ID)
		}
		return false
	}
	if !unedited {
		return false
	}

	broken := !was.Fails() && now.Fails()
	if broken {
		c.Broken = append(c.Broken, now.ID)
		switch {
		case !critical || was.Judged != now.Judged:
		case was.Pass == 0:
			// Only an outage kept the baseline from failing, and an outage must not decide the gate.
			c.criticalNeverPassed = append(c.criticalNeverPassed, now.ID)
		default:
			c.CriticalBroken = append(c.CriticalBroken, now.ID)
		}
	}
	if was.Fails() && now.Passes() {
		c.Fixed = append(c.Fixed, now.ID)
	}
	if difference := now.Tally().Rate() - was.Tally().Rate(); broken || difference < 0 {
		c.Regressions = append(c.Regressions, Regression{
			CaseID: now.ID, Critical: critical, Broken: broken, Baseline: was.Counts, Candidate: now.Counts,
			Difference: difference, Failure: now.CommonestFailure,
		})
	}
	return true
}

func (r Regression) severity() int {
	switch {
	case r.Broken && r.Critical:
		return 2
	case r.Broken:
		return 1
	default:
		return 0
	}
}

func (c *Comparison) test() {
	var mean stats.Series
	differences := make([]float64, len(c.paired))
	for i, p := range c.paired {
		differences[i] = p.Difference()
		mean.Add(differences[i])
	}
	c.Difference, c.DifferenceCI95 = mean.Mean(), new(stats.PairedInterval(differences))
	// Gains and losses that cancel leave a remainder such as 1e-17, whose sign means nothing.
	if *c.Difference > -rounding && *c.Difference < rounding {
		*c.Difference = 0
	}
	tails := stats.ExactTest(c.paired)
	c.PWorse, c.PBetter = &tails.Worse, &tails.Better
}

// totals weighs each case by its scored attempts, as the summary does.
func totals(arm *summary.Arm, cases []summary.Case) Totals {
	var cost, latency stats.Series
	var counts summary.Counts
	for _, c := range cases {
		if c.Scored() > 0 {
			counts = counts.Plus(c.Counts)
			cost.AddOrUnknown(times(c.EstimatedCostMean, c.Scored()))
			latency.AddOrUnknown(times(c.LatencyMSMean, c.Scored()))
		}
	}
	return Totals{
		Attempts:          arm.Attempts,
		EstimatedCostMean: cost.Per(counts.Scored()),
		CostPerSuccess:    cost.Per(counts.Pass),
		LatencyMSMean:     latency.Per(counts.Scored()),
	}
}

func times(value *float64, n int) *float64 {
	if value == nil {
		return nil
	}
	return new(*value * float64(n))
}
