package run

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strconv"
	"time"
)

// State is how far a run has come.
type State string

// The states.
const (
	StateRunning  State = "running"
	StateComplete State = "complete"
	// StatePartial: it ended with some attempts skipped.
	StatePartial   State = "partial"
	StateCancelled State = "cancelled"
)

// Manifest is a run's plan. It is written once: a resume changes nothing in it.
type Manifest struct {
	Format     int        `json:"format"`
	RunID      string     `json:"run_id"`
	Provenance Provenance `json:"provenance"`
	// Official asks the aggregator for a snapshot in history.
	Official bool `json:"official"`
	// Bundle is the hash of the packed cases and variants.
	Bundle string        `json:"bundle"`
	Cases  []PlannedCase `json:"cases"`
	// ProjectCases maps every case of the project, selected or not, to its hash. It lets the gate tell a case that was
	// edited or removed from one that was merely not selected.
	ProjectCases map[string]string `json:"project_cases"`
	Scope
	Arms   []PlannedArm `json:"arms"`
	Repeat int          `json:"repeat"`
	// Scheduler is empty for fixed repeats. Only, if set, takes its place: a rescore has what the run before it released.
	Scheduler SchedulerName `json:"scheduler,omitempty"`
	Only      Released      `json:"only,omitempty"`
	// UntilDecided is set for SchedulerUntilDecided, and for a rescore of such a run.
	UntilDecided *UntilDecided `json:"until_decided,omitempty"`
	Limits       Limits        `json:"limits"`
	Judge        *Model        `json:"judge"`
	// Fingerprints has one for each provider of the arms that was set to send headers or a query. The run's id is their salt.
	Fingerprints map[string]string `json:"provider_fingerprints,omitempty"`
	// BudgetUSD is the cap that the run began with, if any. A resume may set another.
	BudgetUSD float64 `json:"budget_usd,omitempty"`
	// StallSeconds is how long the run may go without any event before its missing attempts are skipped.
	StallSeconds float64 `json:"stall_seconds"`
}

// Scope says what a run left out of its project, so that the gate can tell a harmless change of labels from one that
// keeps a case from running.
type Scope struct {
	// SelectedTags are the tags that the cases were selected by.
	SelectedTags []string `json:"selected_tags,omitempty"`
	// Unselected are the project's other cases.
	Unselected []PlannedCase `json:"unselected_cases,omitempty"`
	// CriticalLeftOut names those of them that are critical, and could have run on one of the arms.
	CriticalLeftOut []string `json:"critical_left_out,omitempty"`
	Sample          *Sample  `json:"sample,omitempty"`
}

// Sample says that a run took only so many Cases Of those that were selected.
type Sample struct {
	Cases int    `json:"cases"`
	Of    int    `json:"of"`
	Seed  uint64 `json:"seed"`
}

// Provenance says what produced a run's numbers.
type Provenance struct {
	Timestamp time.Time `json:"timestamp"`
	// Version is that of the ai-evals that planned the run. It is only a record, and may be missing.
	Version string   `json:"ai_evals_version,omitempty"`
	GitSHA  Nullable `json:"git_sha"`
	// GitDirty: the project had uncommitted changes.
	GitDirty       bool     `json:"git_dirty"`
	SuiteVersion   string   `json:"suite_version"`
	ScoringVersion string   `json:"scoring_version"`
	JudgeModel     Nullable `json:"judge_model"`
	// JudgeInstructions names the file that replaced the built-in ones, and JudgeInstructionsHash identifies its text.
	JudgeInstructions     string `json:"judge_instructions,omitempty"`
	JudgeInstructionsHash string `json:"judge_instructions_hash,omitempty"`
	// JudgeSkipped: some selected case has a rubric that nothing judged.
	JudgeSkipped bool `json:"judge_skipped"`
	// Scripted: some arm is answered by a built-in script, not by a model.
	Scripted bool   `json:"scripted"`
	Engine   string `json:"engine"`
	// EngineVersion is a Windmill server's. The embedded executor's is ScoringVersion.
	EngineVersion string `json:"engine_version,omitempty"`
	Offer         Offer  `json:"offer"`
	// RescoreOf is the run whose artifacts this one scored again.
	RescoreOf string `json:"rescore_of,omitempty"`
	// ReuseOf is the run whose generations this one took wherever the request was the same.
	ReuseOf string `json:"reuse_of,omitempty"`
	// Sources holds the versions and hashes of the production prompts, tools and skills under test.
	Sources map[string]string `json:"sources,omitempty"`
	// Revisions are those of windmill_source that the run took. A source that differs among them is listed as NAME@REVISION.
	Revisions []Revision `json:"revisions,omitempty"`
}

// Offer is what generated code may use. It travels with the run, so that every worker tells and allows the same.
type Offer struct {
	// Languages holds Windmill's names: bun, python3, bash, deno, go.
	Languages []string `json:"languages"`
	// NPM and PyPI list packages beside Windmill's own clients, as name@version and name==version.
	NPM  []string `json:"npm,omitempty"`
	PyPI []string `json:"pypi,omitempty"`
	// StandardNPM and StandardPyPI list, in the same forms, those that are on offer without a setting.
	StandardNPM  []string `json:"standard_npm,omitempty"`
	StandardPyPI []string `json:"standard_pypi,omitempty"`
}

// PlannedCase is what folding needs to know of a case.
type PlannedCase struct {
	ID         string `json:"case_id"`
	Hash       string `json:"hash"`
	Critical   bool   `json:"critical"`
	Category   string `json:"category,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`
	// Judged: it has a rubric, and the run has a judge.
	Judged bool `json:"judged,omitempty"`
	// HashIfNotCritical is set for a critical case alone.
	HashIfNotCritical string `json:"hash_if_not_critical,omitempty"`
	// TestHash is the hash that the case would have without its labels. Older runs lack it, and the tags.
	TestHash     string   `json:"test_hash,omitempty"`
	Tags         []string `json:"tags,omitempty"`
	KnownFailure bool     `json:"known_failure,omitempty"`
	// Label is what the case's one `label` check asks for.
	Label string `json:"label,omitempty"`
	// UnhashedSurfaces are those of its surfaces that its hashes leave out.
	UnhashedSurfaces []Surface `json:"unhashed_surfaces,omitempty"`
}

// SameTest reports whether two forms of a case differ in nothing but their labels: tags, category, difficulty,
// critical and known_failure.
func (c PlannedCase) SameTest(other PlannedCase) bool {
	return c.Hash == other.Hash || c.TestHash != "" && c.TestHash == other.TestHash ||
		c.HashIfNotCritical == other.Hash || c.Hash == other.HashIfNotCritical
}

// PlannedArm is an arm with what it runs.
type PlannedArm struct {
	Arm
	Settings Model `json:"model_settings"`
	// PromptHash covers the variant and the production text that it is laid over.
	PromptHash string   `json:"prompt_hash"`
	CaseIDs    []string `json:"case_ids"`
	// Guidance is nil in a dry run, and in a run from before it was recorded.
	Guidance *Guidance `json:"guidance,omitempty"`
}

// Slot is one planned attempt.
type Slot struct {
	AttemptID  string
	CaseID     string
	Arm        *PlannedArm
	Repetition int
}

// AttemptID follows from the plan alone, so that every process and epoch agrees on it.
func AttemptID(runID, caseID, arm string, repetition int) string {
	name := make([]byte, 0, 256)
	for _, part := range [...]string{runID, caseID, arm} {
		name = append(append(name, part...), 0)
	}
	sum := sha256.Sum256(strconv.AppendInt(name, int64(repetition), 10))
	return hex.EncodeToString(sum[:8])
}

// Planned counts the attempts that the run's scheduler may release.
func (m *Manifest) Planned() int {
	count := 0
	for _, arm := range m.Arms {
		count += len(arm.CaseIDs) * m.Repeat
	}
	return count
}

// Arm finds an arm by name, or returns nil.
func (m *Manifest) Arm(name string) *PlannedArm {
	for i := range m.Arms {
		if m.Arms[i].Name == name {
			return &m.Arms[i]
		}
	}
	return nil
}

// Surfaces lists those of the arms, in their order.
func (m *Manifest) Surfaces() (names []Surface) {
	for _, arm := range m.Arms {
		if !slices.Contains(names, arm.Surface) {
			names = append(names, arm.Surface)
		}
	}
	return names
}

// ArmsOn lists a surface's arms.
func (m *Manifest) ArmsOn(surface Surface) []PlannedArm {
	return slices.DeleteFunc(slices.Clone(m.Arms), func(arm PlannedArm) bool { return arm.Surface != surface })
}

// Slots yields the attempts in queueing order: by repetition, then case, then arm. Arms thus meet a provider's good
// and bad minutes together. They take turns to go first, since the first to send a case warms caches for the rest.
func (m *Manifest) Slots() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		armsOf := map[string][]*PlannedArm{}
		for i := range m.Arms {
			for _, id := range m.Arms[i].CaseIDs {
				armsOf[id] = append(armsOf[id], &m.Arms[i])
			}
		}
		for repetition := 1; repetition <= m.Repeat; repetition++ {
			for position, planned := range m.Cases {
				arms := armsOf[planned.ID]
				for i := range arms {
					arm := arms[(i+position+repetition-1)%len(arms)]
					if !yield(Slot{AttemptID(m.RunID, planned.ID, arm.Name, repetition), planned.ID, arm, repetition}) {
						return
					}
				}
			}
		}
	}
}

// Attempt starts the slot's record.
func (s Slot) Attempt(epoch int) Attempt {
	return Attempt{Format: Format, ID: s.AttemptID, CaseID: s.CaseID, Arm: s.Arm.Arm, Repetition: s.Repetition, Epoch: epoch}
}
