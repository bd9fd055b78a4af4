package summary

import (
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"
	"unique"

	"aievals/internal/run"
)

// Digest is all that folding needs of an attempt's record, in about 100 bytes, so that a run of any size can be
// folded again and again without holding or reading its records.
type Digest struct {
	shared unique.Handle[kind]

	latency, cost, judgeScore  figure
	spent, judgeSpent          figure
	promptTokens, outputTokens int64
	// path is a hash of the sequence of tools.
	path  uint64
	label said
	// rounds is nil unless the attempt took several.
	rounds    *[]*float64
	callsLost int32
	toolCalls int32
	// firstToken is 0 where it is unknown.
	firstToken float32
}

// kind is the part of a digest that most attempts have in common with many others, and so is stored once.
type kind struct {
	Ending
	sandbox string
	// sources holds names and versions in turn, each followed by a NUL.
	sources    string
	handovers  string
	iterations int
	// failedRounds is 0 for an attempt with a score.
	failedRounds int
	// skills holds the names of those that were loaded, sorted, with a NUL between them.
	skills string

	layersPassed, hasUsage, cutOff, toolsRefused, checkLeftOut, reused bool
	shareOfChecksPassed                                                float64
	stageListed, stagePassed                                           [len(stages)]bool
}

// Ending is how an attempt ended, without any text that a model wrote.
type Ending struct {
	Outcome run.Outcome `json:"outcome"`
	Class   run.Class   `json:"error_class"`
	// Check is the first check that ran and failed.
	Check string `json:"check"`
	// Checked: layers 1 and 2 gave their verdict.
	Checked bool `json:"checked"`
}

var stages = [...]run.Stage{run.StageParse, run.StageGrounding, run.StageExecution, run.StageOutputMatch}

// figure is a *float64 without the allocation. JSON cannot hold NaN, which is therefore free to mean unknown.
type figure float64

func figureOf(value *float64) figure {
	if value == nil {
		return figure(math.NaN())
	}
	return figure(*value)
}

func (f figure) value() *float64 {
	if math.IsNaN(float64(f)) {
		return nil
	}
	return new(float64(f))
}

func (f figure) same(other figure) bool {
	return math.Float64bits(float64(f)) == math.Float64bits(float64(other))
}

// DigestOf boils a record down.
func DigestOf(a *run.Attempt) Digest {
	failure, _ := a.FirstFailure()
	k := kind{
		Ending:  Ending{Outcome: a.Outcome, Class: a.Class, Check: failure.Name, Checked: a.DeterministicPass != nil},
		sandbox: a.Sandbox, iterations: a.Iterations, hasUsage: a.Usage != nil, cutOff: run.IsCutOff(a.StopReason),
		toolsRefused: a.StopReason == run.StopToolsRefused, reused: a.ReusedFrom != "",
		handovers: handoversOf(a), layersPassed: a.DeterministicPass != nil && *a.DeterministicPass,
	}
	k.readChecks(a.Checks)
	if !a.Outcome.Scored() {
		// An older record shows only the rounds that had an answer after them.
		k.failedRounds = max(a.FailedRounds, len(a.CostByRound)-1)
	}
	if len(a.Skills) > 0 {
		k.skills = strings.Join(slices.Compact(slices.Sorted(slices.Values(a.Skills))), "\x00")
	}
	if len(a.Sources) > 0 {
		for _, name := range slices.Sorted(maps.Keys(a.Sources)) {
			k.sources += name + "\x00" + a.Sources[name] + "\x00"
		}
	}
	path := fnv.New64a()
	path.Write([]byte(strings.Join(a.Tools, "\x00")))
	d := Digest{
		shared: unique.Make(k), latency: figureOf(a.LatencyMS), cost: figureOf(a.CostUSD), judgeScore: figureOf(a.JudgeScore),
		path: path.Sum64(), label: labelSaid(a.Checks), toolCalls: int32(len(a.Tools)),
	}
	if a.FirstTokenMS != nil {
		d.firstToken = float32(*a.FirstTokenMS)
	}
	if a.Usage != nil {
		d.promptTokens, d.outputTokens = a.Usage.Prompt(), a.Usage.Output
	}
	if len(a.CostByRound) > 1 {
		d.rounds = new(a.CostByRound)
	}
	d.SetSpend(a.Spend)
	return d
}

// readChecks goes by the verdict of layers 1 and 2 wherever no check is listed: a failed attempt that lists no check of
// a stage did not reach it.
func (k *kind) readChecks(checks []run.Check) {
	var stageFailed [len(stages)]bool
	passed, listed := 0, 0
	for _, check := range checks {
		if i := slices.Index(stages[:], check.Stage); i >= 0 {
			k.stageListed[i], stageFailed[i] = true, stageFailed[i] || !check.Passed
		}
		k.checkLeftOut = k.checkLeftOut || check.NotChecked
		if check.Layer != run.LayerJudge && !check.NotChecked {
			listed++
			if check.Passed {
				passed++
			}
		}
	}
	for i := range stages {
		k.stagePassed[i] = !stageFailed[i] && (k.stageListed[i] || k.layersPassed)
	}
	k.shareOfChecksPassed = oneIf(k.layersPassed)
	if listed > 0 {
		k.shareOfChecksPassed = float64(passed) / float64(listed)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (d *Digest) kind() kind {
	return d.shared.Value()
}

// Ending says how the attempt ended.
func (d *Digest) Ending() Ending {
	return d.kind().Ending
}

// Reused reports whether another run made, and paid for, the attempt's generation.
func (d *Digest) Reused() bool {
	return d.kind().reused
}

// SetSpend replaces what the attempt has spent, which may grow after its result, and reports whether that changed.
func (d *Digest) SetSpend(spend run.Spend) (changed bool) {
	spent, judgeSpent, lost := figureOf(spend.SpentUSD), figureOf(spend.JudgeUSD), int32(spend.CallsLost)
	changed = !spent.same(d.spent) || !judgeSpent.same(d.judgeSpent) || lost != d.callsLost
	d.spent, d.judgeSpent, d.callsLost = spent, judgeSpent, lost
	return changed
}
