// Package summary folds a run's attempts into its metrics. A Summary is results/RUN/summary.json, and is all that the
// gate and history need of a run. It holds no text that a model wrote.
package summary

import (
	"aievals/internal/analysis/stats"
	"aievals/internal/run"
)

// DefaultMaxUnscored is the share of an arm's attempts that may be unscored in a verdict.
const DefaultMaxUnscored = 0.02

// Summary is a run's numbers. Any figure that is undefined or unknown is nil.
type Summary struct {
	Format     int            `json:"format"`
	RunID      string         `json:"run_id"`
	State      run.State      `json:"state"`
	Provenance run.Provenance `json:"provenance"`
	Official   bool           `json:"official"`
	Repeat     int            `json:"repeat"`
	Limits     run.Limits     `json:"limits"`
	// Judge is the judge with its parameters; Provenance has its name alone.
	Judge    *run.Model `json:"judge_settings"`
	Attempts Counts     `json:"attempts"`
	// TotalCostUSD includes JudgeCostUSD, and leaves out CallsLost.
	TotalCostUSD *float64 `json:"total_cost_usd"`
	JudgeCostUSD *float64 `json:"judge_cost_usd"`
	CallsLost    int      `json:"calls_lost"`
	// BudgetUSD is the cap on the whole run, resumes included.
	BudgetUSD *float64 `json:"budget_usd"`
	// UntilDecided is set for a run that stops early. Repeat is then its ceiling.
	UntilDecided *UntilDecided `json:"until_decided,omitempty"`
	// Warnings belong beside the numbers wherever those are shown.
	Warnings []Warning `json:"warnings"`
	Arms     []Arm     `json:"arms"`
	// ProjectCases maps every case of the project, selected or not, to its hash.
	ProjectCases map[string]string `json:"project_cases"`
	run.Scope
}

// JudgeMark is the lowest of the judge's scores that passes.
func (s *Summary) JudgeMark() int {
	if s.Judge == nil || s.Judge.PassMark == 0 {
		return run.DefaultJudgePassMark
	}
	return s.Judge.PassMark
}

// Arm finds an arm by name, or returns nil.
func (s *Summary) Arm(name string) *Arm {
	for i := range s.Arms {
		if s.Arms[i].Name == name {
			return &s.Arms[i]
		}
	}
	return nil
}

// Arm is one arm's part of a summary.
type Arm struct {
	run.Arm
	Settings   run.Model `json:"model_settings"`
	PromptHash string    `json:"prompt_hash"`
	Attempts   Counts    `json:"attempts"`
	// ErrorClasses counts the attempts that have a class, whatever their outcome: `unavailable` is a fail.
	ErrorClasses map[run.Class]int `json:"error_classes"`
	// CutOff counts the attempts whose last reply ended at the token cap.
	CutOff       int      `json:"replies_cut_off"`
	CallsLost    int      `json:"calls_lost"`
	JudgeCostUSD *float64 `json:"judge_cost_usd"`
	// Sandboxes names every mechanism that confined the arm's code, sorted.
	Sandboxes []string `json:"sandboxes"`
	// Sources lists, sorted, every version seen of each outside program and prompt. Workers may differ.
	Sources map[string][]string `json:"sources"`
	Metrics Metrics             `json:"metrics"`
	// Guidance is nil for a run from before it was recorded.
	Guidance *run.Guidance `json:"guidance,omitempty"`
	// SkillsLoaded counts, for each skill, the scored attempts that loaded it.
	SkillsLoaded map[string]int `json:"skills_loaded,omitempty"`
	// Reused is set if the arm took generations from another run.
	Reused *Reused `json:"reused,omitempty"`
	// ByRound is set on an arm with Rounds.
	ByRound []Round `json:"by_round,omitempty"`
	// ByCategory, ByTag and Labels are in order of name.
	ByCategory []Group `json:"by_category,omitempty"`
	ByTag      []Group `json:"by_tag,omitempty"`
	Labels     []Label `json:"labels,omitempty"`
	// Cases is in the order of the plan, and includes those with no attempt yet.
	Cases []Case `json:"cases"`
}

// Reused is what an arm's reused generations took when they were made. It is in neither the total cost nor the latency.
type Reused struct {
	Attempts      int      `json:"attempts"`
	CostUSD       *float64 `json:"cost_usd"`
	LatencyMSMean *float64 `json:"latency_ms_mean"`
}

// CaseIDs lists the arm's cases.
func (a *Arm) CaseIDs() []string {
	ids := make([]string, len(a.Cases))
	for i := range a.Cases {
		ids[i] = a.Cases[i].ID
	}
	return ids
}

// CriticalFailing lists the arm's critical cases that fail, known failures apart.
func (a *Arm) CriticalFailing() (ids []string) {
	for i := range a.Cases {
		if c := &a.Cases[i]; c.Critical && !c.KnownFailure && c.Fails() {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// Case is one case's repeats on one arm.
type Case struct {
	run.PlannedCase
	Counts
	// Sample is the part of Counts that rates go by, if it is not the whole: see Sampled.
	Sample *Counts `json:"sample,omitempty"`
	// Interrupted, on an arm with Rounds, is the part of the unscored attempts that still counts toward Rate.
	Interrupted *Interrupted `json:"interrupted,omitempty"`
	// EstimatedCostMean and LatencyMSMean let a comparison weigh the same cases on both sides.
	EstimatedCostMean *float64 `json:"estimated_cost_mean"`
	LatencyMSMean     *float64 `json:"latency_ms_mean"`
	// CommonestFailure is nil when no attempt failed.
	CommonestFailure *Failure `json:"commonest_failure,omitempty"`
}

// Sampled leaves out the repeats that were made only because of how the case looked.
func (c *Case) Sampled() Counts {
	if c.Sample != nil {
		return *c.Sample
	}
	return c.Counts
}

// Rate is the case's pass rate, if it has one.
func (c *Case) Rate() (rate float64, known bool) {
	passes, attempts := float64(c.Sampled().Pass), c.Sampled().Scored()
	if c.Interrupted != nil {
		passes, attempts = passes+c.Interrupted.ExpectedPasses, attempts+c.Interrupted.Attempts
	}
	return passes / float64(max(attempts, 1)), attempts > 0
}

// Failure is one way in which a case's attempts failed.
type Failure struct {
	// Check is the first check that ran and failed.
	Check run.Nullable `json:"check"`
	Class run.Class    `json:"error_class"`
	Count int          `json:"count"`
	// AttemptID is the first attempt that failed this way.
	AttemptID string `json:"attempt_id"`
}

// String names the check, the class or both.
func (f Failure) String() string {
	if f.Check != "" && f.Class != "" {
		return string(f.Check) + " (" + string(f.Class) + ")"
	}
	return string(f.Check) + string(f.Class)
}

// Counts are attempts by outcome. While a run is going, they add up to less than Planned.
type Counts struct {
	Planned int `json:"planned"`
	Pass    int `json:"pass"`
	Fail    int `json:"fail"`
	Error   int `json:"error"`
	Skipped int `json:"skipped"`
}

// Scored counts the passes and fails.
func (c Counts) Scored() int {
	return c.Pass + c.Fail
}

// Unscored counts the planned attempts with no score, those still to come included.
func (c Counts) Unscored() int {
	return c.Planned - c.Scored()
}

// Done counts the attempts that have a record.
func (c Counts) Done() int {
	return c.Scored() + c.Error + c.Skipped
}

// TooUnscored reports whether a verdict is ruled out: more than maxShare, a fraction, is unscored, or everything is.
func (c Counts) TooUnscored(maxShare float64) bool {
	// Exactly on the limit is allowed, and 0.29 × 100 rounds to less than 29.
	const rounding = 1e-9
	return c.Scored() == 0 || float64(c.Unscored()) > maxShare*float64(c.Planned)+rounding
}

// Passes reports whether most planned attempts passed. Going by the scored ones would let an outage decide.
func (c Counts) Passes() bool {
	return 2*c.Pass > c.Planned
}

// Fails reports whether most planned attempts failed. A case may neither pass nor fail.
func (c Counts) Fails() bool {
	return 2*c.Fail > c.Planned
}

// Flaky reports whether there is both a pass and a fail.
func (c Counts) Flaky() bool {
	return c.Pass > 0 && c.Fail > 0
}

// Tally is the scored part.
func (c Counts) Tally() stats.Tally {
	return stats.Tally{Pass: c.Pass, Fail: c.Fail}
}

// Plus adds two counts.
func (c Counts) Plus(other Counts) Counts {
	return Counts{c.Planned + other.Planned, c.Pass + other.Pass, c.Fail + other.Fail, c.Error + other.Error, c.Skipped + other.Skipped}
}

// Metrics are defined in docs/reference/metrics.md. Rates are fractions; scores run from 0 to 100.
type Metrics struct {
	PassRate               *float64            `json:"pass_rate"`
	PassRateCI95           *stats.Interval     `json:"pass_rate_ci95"`
	DeterministicPassRate  *float64            `json:"deterministic_pass_rate"`
	DeterministicScoreMean *float64            `json:"deterministic_score_mean"`
	CategoryPassRate       map[string]*float64 `json:"category_pass_rate"`
	DifficultyPassRate     map[string]*float64 `json:"difficulty_pass_rate"`

	ParseRate       *float64 `json:"parse_rate"`
	GroundingRate   *float64 `json:"grounding_rate"`
	ExecutionRate   *float64 `json:"execution_rate"`
	OutputMatchRate *float64 `json:"output_match_rate"`

	// PassAnyK and PassAllK have a key for every k from 1 to the run's repeat.
	PassAnyK        map[int]*float64 `json:"pass_any_k"`
	PassAllK        map[int]*float64 `json:"pass_all_k"`
	RunsPerCase     *float64         `json:"runs_per_case"`
	FlakeRate       *float64         `json:"flake_rate"`
	PathConsistency *float64         `json:"path_consistency"`

	JudgeScoreMean   *float64 `json:"judge_score_mean"`
	JudgeScoreMedian *float64 `json:"judge_score_median"`
	JudgeScoreP10    *float64 `json:"judge_score_p10"`
	JudgeScoreMin    *float64 `json:"judge_score_min"`

	LatencyMSMean        *float64 `json:"latency_ms_mean"`
	LatencyMSMedian      *float64 `json:"latency_ms_median"`
	FirstTokenMSMedian   *float64 `json:"first_token_ms_median,omitempty"`
	TokensPromptMean     *float64 `json:"tokens_prompt_mean"`
	TokensCompletionMean *float64 `json:"tokens_completion_mean"`
	TokensTotalMean      *float64 `json:"tokens_total_mean"`
	ToolCallsMean        *float64 `json:"tool_calls_mean"`
	IterationsMean       *float64 `json:"iterations_mean"`
	EstimatedCostMean    *float64 `json:"estimated_cost_mean"`
	CostPerSuccess       *float64 `json:"cost_per_success"`
	LatencyPerSuccess    *float64 `json:"latency_per_success"`

	QualityScore    *float64 `json:"quality_score"`
	EfficiencyScore *float64 `json:"efficiency_score"`
	ValueScore      *float64 `json:"value_score"`
	TotalCostUSD    *float64 `json:"total_cost_usd"`
}
