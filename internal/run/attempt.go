package run

// Attempt is the record of one case on one arm, once: a line of attempts.jsonl.
type Attempt struct {
	Format int    `json:"format"`
	ID     string `json:"attempt_id"`
	CaseID string `json:"case_id"`
	Arm
	// Repetition counts from 1.
	Repetition int `json:"repetition"`
	Epoch      int `json:"epoch"`

	Score
	Effort
	Trace

	Spend
	// CostByRound, on an arm with Rounds, has an entry for each that was used: the cost of the answers up to it.
	CostByRound []*float64 `json:"cost_usd_by_round,omitempty"`
	// FailedRounds, on an attempt without a score, counts the answers that had failed before it was interrupted.
	FailedRounds int `json:"failed_rounds,omitempty"`
	// GenerationID finds the files and the transcript; it is empty when nothing was generated.
	GenerationID string `json:"generation_id,omitempty"`
	Worker       string `json:"worker"`
	// Handovers lists the other workers that failed at the attempt first.
	Handovers []Trouble `json:"handovers,omitempty"`
}

// Spend is what every call made for an attempt cost: the judge, retries and earlier epochs included.
type Spend struct {
	// SpentUSD is nil if any answered call has no price or no usage.
	SpentUSD *float64 `json:"spent_usd"`
	// JudgeUSD is the judge's part of SpentUSD.
	JudgeUSD *float64 `json:"judge_cost_usd"`
	// CallsLost counts calls that were sent and never answered. They may have been billed, and are not in SpentUSD.
	CallsLost int `json:"calls_lost"`
}

// Score is what the scorer says of an artifact.
type Score struct {
	Outcome Outcome `json:"outcome"`
	Class   Class   `json:"error_class"`
	// Error explains Class.
	Error string `json:"error,omitempty"`
	// Checks lists every check of layers 1 and 2 whenever DeterministicPass is set, those not reached included.
	Checks []Check `json:"checks"`
	// DeterministicPass is the verdict of layers 1 and 2. It is set on every scored attempt, and on one whose judging failed.
	DeterministicPass *bool    `json:"deterministic_pass"`
	JudgeScore        *float64 `json:"judge_score"`
	// JudgeReplies holds, as they came, the judge's replies that had no valid verdict.
	JudgeReplies []string `json:"judge_replies,omitempty"`
	// Sandbox names the mechanism that confined the artifact's code, if any was run.
	Sandbox string `json:"sandbox,omitempty"`
}

// Unscored is the score of an attempt that fault kept from being scored.
func Unscored(fault *Fault) Score {
	return Score{Outcome: fault.Class.Outcome(), Class: fault.Class, Error: fault.Message, Checks: []Check{}}
}

// The scoring layers.
const (
	LayerValidity = 1
	LayerTask     = 2
	LayerJudge    = 3
)

// Stage ties a check to one of the four stage rates. An attempt passes a stage when all its checks of that stage pass.
type Stage string

// The stages.
const (
	StageParse       Stage = "parse"
	StageGrounding   Stage = "grounding"
	StageExecution   Stage = "execution"
	StageOutputMatch Stage = "output_match"
)

// Check is the result of one check.
type Check struct {
	// Name is the same for every attempt of a case, so that failures can be grouped by it.
	Name   string `json:"name"`
	Layer  int    `json:"layer"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
	Stage  Stage  `json:"stage,omitempty"`
	// NotReached marks a check that an earlier failure kept from running. It has not passed.
	NotReached bool `json:"not_reached,omitempty"`
	// NotChecked marks a check on how the artifact was made that has nothing to look at here. It fails no attempt, and
	// earns no credit.
	NotChecked bool `json:"not_checked,omitempty"`
	// Evidence is what the check saw, for a reader. It decides nothing.
	Evidence *Evidence `json:"evidence,omitempty"`
}

// Failed reports whether the check ran and did not pass.
func (c Check) Failed() bool {
	return !c.Passed && !c.NotReached
}

// Settle passes a check that has no failure to tell of.
func (c *Check) Settle(failure string) {
	c.NotReached, c.Passed, c.Detail = false, failure == "", failure
}

// FirstFailure returns the first check that failed.
func (s Score) FirstFailure() (Check, bool) {
	for _, check := range s.Checks {
		if check.Failed() {
			return check, true
		}
	}
	return Check{}, false
}
