package compare

import (
	"cmp"
	"slices"

	"aievals/internal/analysis/agreement"
	"aievals/internal/analysis/preference"
	"aievals/internal/analysis/sequential"
	"aievals/internal/analysis/stats"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// Verdict is what the test says of a comparison.
type Verdict string

// The verdicts.
const (
	VerdictBetter Verdict = "better"
	VerdictWorse  Verdict = "worse"
	// VerdictNoWorse is given by a run that stops early, and by no other.
	VerdictNoWorse Verdict = "no_worse"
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
	// Decision is the verdict in the words of a run that stops early: for cannot_tell it has no_worse or undecided.
	Decision sequential.Decision `json:"decision"`
	// Detect is the fall that no_worse rules out.
	Detect *float64 `json:"detect,omitempty"`
	// UntilDecided is set if the run stopped early for this very comparison. There are then no p-values.
	UntilDecided *sequential.Finding `json:"until_decided,omitempty"`
	// Untestable says why a run that stopped early allows no verdict here.
	Untestable string `json:"-"`
	// With VerdictWorse, these say where.
	WorseOverall    bool       `json:"worse_overall"`
	WorseCategories []Category `json:"worse_categories"`
	// GateExitCode is what the gate makes of this arm, by its own reasons and those that all arms share.
	GateExitCode int `json:"gate_exit_code"`
	// GateWorse: the gate's one-sided test finds it worse, as a comparison's two-sided one may not.
	GateWorse bool `json:"-"`
	// Needed is set when the verdict of fixed runs is VerdictCannotTell.
	Needed *Needed `json:"needed"`

	Broken []string `json:"broken"`
	Fixed  []string `json:"fixed"`
	// CriticalBroken cases are critical on either side and fail, and the baseline does not show them failing already.
	// Those that are new or edited are not in Broken.
	CriticalBroken []string `json:"critical_broken"`
	// Failing lists every case that fails or was never seen to pass, compared or not.
	Failing []string `json:"failing"`
	// KnownFailures lists the cases that are marked so, and KnownFailuresPassing those of them that pass.
	KnownFailures        []string `json:"known_failures"`
	KnownFailuresPassing []string `json:"known_failures_passing"`
	// NotRun lists the baseline's cases that this arm did not run.
	NotRun []string `json:"not_run"`
	// Flaky cases have a pass and a fail, and no majority for either.
	Flaky []string `json:"flaky"`
	New   []string `json:"new"`
	// Unscored cases have no score on one side or both.
	Unscored []string `json:"unscored"`
	// Regressions lists every compared case that broke or whose rate fell, worst first.
	Regressions []Regression `json:"regressions"`

	// ChangedFiles and ChangedSkills are nil across surfaces, and if a side's run has no record of what it was given.
	ChangedFiles  []ChangedFile  `json:"changed_files"`
	ChangedSkills []ChangedSkill `json:"changed_skills"`

	// JudgeCheck is about the judge of the candidate's rubrics, and Pairwise is set if it was asked for. No rule reads either.
	JudgeCheck *agreement.Trust   `json:"judge_check,omitempty"`
	Pairwise   *preference.Result `json:"pairwise,omitempty"`

	Baseline   *Totals  `json:"baseline"`
	Candidate  Totals   `json:"candidate"`
	SamePrompt bool     `json:"same_prompt"`
	Warnings   []string `json:"warnings"`

	pair pair
	// These hold the compared cases, in one order.
	before, after []summary.Case
	paired        []stats.Paired
	// criticalUnmatched is the part of CriticalBroken that was not compared.
	criticalUnmatched []string
	// hidden holds the categories in which a missing score could hide a fall.
	hidden []string
	// Each of these rules out a gate's verdict.
	criticalUnscored, criticalNeverPassed, judgedOnOneSide, judgedDifferently []string
}

// CandidateRun is the run that the candidate is an arm of.
func (c *Comparison) CandidateRun() *summary.Summary { return c.pair.candidate.run }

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
		Unscored: []string{}, Regressions: []Regression{}, Failing: []string{}, KnownFailures: []string{},
		KnownFailuresPassing: []string{}, NotRun: []string{}, WorseCategories: []Category{},
	}
	var known map[string]*summary.Case
	if p.baseline != nil {
		c.BaselineArm, c.BaselineRunID = run.Nullable(p.baseline.arm.Name), run.Nullable(p.baseline.run.RunID)
		known = casesByID(p.baseline.arm)
		ran := casesByID(p.candidate.arm)
		c.NotRun = slices.DeleteFunc(p.baseline.arm.CaseIDs(), func(id string) bool { return ran[id] != nil })
	}
	for _, now := range p.candidate.arm.Cases {
		if was := known[now.ID]; c.classify(was, now) {
			c.before, c.after = append(c.before, *was), append(c.after, now)
			c.paired = append(c.paired, stats.Paired{Baseline: was.Sampled().Tally(), Candidate: now.Sampled().Tally()})
		}
	}
	slices.SortStableFunc(c.Regressions, func(a, b Regression) int {
		return cmp.Or(cmp.Compare(b.severity(), a.severity()), cmp.Compare(a.Difference, b.Difference))
	})

	before, after := c.before, c.after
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
	c.compareGuidance()
	if c.Warnings = append(c.neverLoaded(), c.warnings()...); p.stopsEarly() {
		c.findDecision()
	}
	return c
}

// classify puts a case on its lists, and reports whether it can be compared. was is nil if the baseline lacks it.
func (c *Comparison) classify(was *summary.Case, now summary.Case) bool {
	// Taking `critical` off a case must not excuse breaking it.
	critical := now.Critical || was != nil && was.Critical
	if was == nil && c.pair.baseline != nil {
		c.New = append(c.New, now.ID)
	}
	if now.Flaky() && !now.Passes() && !now.Fails() {
		c.Flaky = append(c.Flaky, now.ID)
	}
	if now.Fails() || now.Fail > 0 && now.Pass == 0 {
		c.Failing = append(c.Failing, now.ID)
	}
	if now.KnownFailure {
		if c.KnownFailures = append(c.KnownFailures, now.ID); now.Passes() {
			c.KnownFailuresPassing = append(c.KnownFailuresPassing, now.ID)
		}
	}
	if was != nil && !was.SameTest(now.PlannedCase) {
		was = nil
	}
	if critical && !now.KnownFailure {
		c.classifyCritical(was, now)
	}
	if was != nil && was.Judged != now.Judged {
		c.judgedOnOneSide = append(c.judgedOnOneSide, now.ID)
	} else if was != nil && now.Judged && c.pair.baseline.judge() != c.pair.candidate.judge() {
		c.judgedDifferently = append(c.judgedDifferently, now.ID)
	}
	if now.Scored() == 0 || was != nil && was.Scored() == 0 {
		c.Unscored = append(c.Unscored, now.ID)
		if was != nil && (was.Pass > 0 || now.Fail > 0) {
			c.hidden = append(c.hidden, now.Category, was.Category)
		}
		return false
	}
	if was == nil {
		return false
	}

	broken := !was.Fails() && now.Fails()
	if c.pair.stopsEarly() && !critical {
		// Only such a case was repeated until that was clear.
		broken = broken && sequential.LooksBroken(stats.Paired{Baseline: was.Tally(), Candidate: now.Tally()})
	}
	if broken {
		c.Broken = append(c.Broken, now.ID)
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

// classifyCritical applies the rules for critical cases. was is nil unless the baseline has the same test.
func (c *Comparison) classifyCritical(was *summary.Case, now summary.Case) {
	unmatched := was == nil || was.Scored() == 0
	switch {
	case now.Scored() == 0:
		c.criticalUnscored = append(c.criticalUnscored, now.ID)
	case !unmatched && was.Fails():
	case !now.Fails():
		couldFail := now.Fail > 0 && 2*(now.Fail+now.Unscored()) > now.Planned
		if couldFail || was != nil && was.Scored() == 0 {
			c.criticalUnscored = append(c.criticalUnscored, now.ID)
		}
	case unmatched:
		c.CriticalBroken, c.criticalUnmatched = append(c.CriticalBroken, now.ID), append(c.criticalUnmatched, now.ID)
	case was.Pass == 0:
		// The baseline failed it whenever it was scored, and only an outage kept that from being a majority.
		c.criticalNeverPassed = append(c.criticalNeverPassed, now.ID)
	default:
		c.CriticalBroken = append(c.CriticalBroken, now.ID)
	}
}

// Without returns the ids that are not among others.
func Without(ids, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		_, found := slices.BinarySearch(sorted, id)
		return found
	})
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
	for i := range c.paired {
		was, _ := c.before[i].Rate()
		now, _ := c.after[i].Rate()
		differences[i] = now - was
		mean.Add(differences[i])
	}
	c.Difference, c.DifferenceCI95 = mean.Mean(), new(stats.PairedInterval(differences))
	// Gains and losses that cancel leave a remainder such as 1e-17, whose sign means nothing.
	if *c.Difference > -rounding && *c.Difference < rounding {
		*c.Difference = 0
	}
	if !c.pair.stopsEarly() {
		tails := stats.ExactTest(c.paired)
		c.PWorse, c.PBetter = &tails.Worse, &tails.Better
	}
}

// totals weighs each case by its scored attempts, as the summary does.
func totals(arm *summary.Arm, cases []summary.Case) Totals {
	var cost, latency stats.Series
	var counts summary.Counts
	for _, c := range cases {
		if sample := c.Sampled(); sample.Scored() > 0 {
			counts = counts.Plus(sample)
			cost.AddOrUnknown(times(c.EstimatedCostMean, sample.Scored()))
			latency.AddOrUnknown(times(c.LatencyMSMean, sample.Scored()))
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
