package sequential_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/sequential"
	"aievals/internal/run"
)

// scripted plays m with a letter for each repeat of the cells named, as in "1/7" for case 7 of arm 1: P passes, F fails
// and E is an error. The last letter goes on for ever, and other cells always pass.
func scripted(m *run.Manifest, cells map[string]string) (sequential.Finding, map[string]int) {
	made := map[string]int{}
	a, _ := sequential.Simulate(m, func(cell run.Cell) run.Outcome {
		name := cell.Arm + "/" + cell.CaseID
		letters := cells[name]
		if made[name]++; letters == "" {
			return run.OutcomePass
		}
		return map[byte]run.Outcome{'P': run.OutcomePass, 'F': run.OutcomeFail, 'E': run.OutcomeError}[letters[min(made[name], len(letters))-1]]
	})
	return a.Findings[0], made
}

func TestACriticalCaseIsRepeatedUntilItsStateIsClear(t *testing.T) {
	for letters, want := range map[string]int{"P": 3, "FP": 5, "F": 4, "PF": 6, "PFPFPFPFPF": 10} {
		m := plan(200, 1)
		m.Cases[199].Critical = true
		f, made := scripted(m, map[string]string{"1/199": letters})
		require.True(t, f.Finished())
		require.Equal(t, []int{want, 1}, []int{made["1/199"], made["1/198"]}, letters)
	}
}

func TestACaseThatLooksBrokenIsRepeatedBeforeAnythingIsInTheClear(t *testing.T) {
	m := plan(200, 1)
	f, made := scripted(m, map[string]string{"1/5": "F", "1/6": "FP"})
	require.Equal(t, sequential.NoWorse, f.Decision)
	require.Equal(t, []int{3, 3, 2, 1}, []int{made["1/5"], made["base/5"], made["1/6"], made["1/7"]})

	first := run.Outcomes{}
	for slot := range m.Slots() {
		first[run.Cell{Arm: slot.Arm.Name, CaseID: slot.CaseID}] = []run.Outcome{run.OutcomePass}
	}
	first[run.Cell{Arm: "1", CaseID: "5"}][0] = run.OutcomeFail
	a := sequential.Assess(m, first)
	require.Equal(t, sequential.Undecided, a.Findings[0].Decision)
	require.Equal(t, []string{"5"}, a.Findings[0].Unclear)
	require.Equal(t, 1, a.Sampled[run.Cell{Arm: "1", CaseID: "5"}])
}

func TestAnArmThatIsDecidedStops(t *testing.T) {
	cells := map[string]string{"2/0": "F", "base/1": "F", "2/2": "PFP"}
	for _, id := range []string{"0", "2", "3", "4", "5", "6", "7", "8", "9"} {
		cells["1/"+id] = "F"
	}
	f, made := scripted(plan(12, 2), cells)
	require.Equal(t, sequential.Worse, f.Decision)
	require.LessOrEqual(t, made["1/11"], 2)
	require.Greater(t, made["2/11"], 3)
	require.Equal(t, made["2/11"], made["base/11"])
}

func TestCopiesAreNotRepeated(t *testing.T) {
	f, made := scripted(plan(30, 1), map[string]string{"1/29": "F"})
	require.Equal(t, []any{sequential.Worse, sequential.StopCopies, 3, 2}, []any{f.Decision, f.Stop, made["1/29"], made["1/0"]})

	// Under the margin, ten copies of one fail would be no more than one.
	f, made = scripted(plan(40, 1), map[string]string{"1/39": "F"})
	require.Equal(t, []any{sequential.NoWorse, 2}, []any{f.Decision, made["1/0"]})

	// Five cases may well pass twice by luck, unless both sides are known to be cold.
	m := plan(5, 1)
	_, made = scripted(m, nil)
	require.Equal(t, 6, made["1/0"])
	m.Arms[0].Settings.Temperature, m.Arms[1].Settings.Temperature = new(0.0), new(0.0)
	f, made = scripted(m, nil)
	require.Equal(t, []any{sequential.NoWorse, 2}, []any{f.Decision, made["1/0"]})

	f, _ = scripted(plan(30, 1), map[string]string{"1/29": "FFP"})
	require.Equal(t, []any{sequential.NoWorse, sequential.StopEvidence}, []any{f.Decision, f.Stop})
}

func TestALargeSuiteOfCopiesPassesNoPlainBreak(t *testing.T) {
	three := map[string]string{"1/3": "F", "1/4": "F", "1/5": "F"}
	f, made := scripted(plan(100, 1), three)
	require.Equal(t, []any{sequential.Worse, sequential.StopCopies, 2}, []any{f.Decision, f.Stop, made["1/0"]})

	// Under the margin, the same cases cost no second round, unless they are much of one category.
	m := plan(200, 1)
	f, made = scripted(m, three)
	require.Equal(t, []any{sequential.NoWorse, 1}, []any{f.Decision, made["1/0"]})
	for i := range 8 {
		m.Cases[i].Category = "refunds"
	}
	f, _ = scripted(m, three)
	require.Equal(t, []any{sequential.Worse, []string{"refunds"}}, []any{f.Decision, f.WorseCategories})

	three["1/5"] = "FP"
	f, made = scripted(m, three)
	require.Equal(t, []any{sequential.NoWorse, 1}, []any{f.Decision, made["1/0"]})
}

func TestAPlanThatCannotBeDecidedIsKnownBeforehand(t *testing.T) {
	m := plan(30, 1)
	require.Empty(t, sequential.Hopeless(m))
	require.Equal(t, 10, sequential.MostRounds(m, "1"))

	stored := map[string]run.StoredCase{}
	for _, c := range m.Cases {
		stored[c.ID] = run.StoredCase{Fail: 1}
	}
	m.Arms, m.UntilDecided.Contests[0].BaselineRunID, m.UntilDecided.Contests[0].Stored = m.Arms[1:], "old", stored
	hopeless := sequential.Hopeless(m)
	require.Len(t, hopeless, 1)
	require.Equal(t, sequential.StopBaseline, hopeless[0].Stop)
	require.Equal(t, 1, sequential.MostRounds(m, "1"))
	require.Equal(t, run.StoredCase{Fail: 1}, m.UntilDecided.Contests[0].Stored["0"])
}

func TestASmallCategoryThatCollapsesIsWorse(t *testing.T) {
	m := plan(200, 1)
	m.Cases[3].Category, m.Cases[4].Category = "refunds", "refunds"
	f, _ := scripted(m, map[string]string{"1/3": "F", "1/4": "F"})
	require.Equal(t, []any{sequential.Worse, false, []string{"refunds"}}, []any{f.Decision, f.WorseOverall, f.WorseCategories})
}

func TestAPlainFallIsFoundWhateverTheSizeToDetect(t *testing.T) {
	for _, c := range []struct {
		cases        int
		detect, rate float64
	}{{30, 0.01, 0.5}, {3000, 0.12, 0.8}} {
		m, random := plan(c.cases, 1), rand.New(rand.NewPCG(1, 1))
		m.Repeat, m.UntilDecided.Detect = 3, c.detect
		a, _ := sequential.Simulate(m, func(cell run.Cell) run.Outcome {
			if draw := random.Float64(); draw < c.rate || cell.Arm == "base" && draw < 0.85 {
				return run.OutcomePass
			}
			return run.OutcomeFail
		})
		require.Equal(t, sequential.Worse, a.Findings[0].Decision, c)
	}
}

func TestEndingUndecidedSaysWhatCouldBeHidden(t *testing.T) {
	m := plan(4, 1)
	m.Repeat = 2
	f, _ := scripted(m, nil)
	require.Equal(t, []any{sequential.Undecided, sequential.StopCeiling}, []any{f.Decision, f.Stop})
	require.Greater(t, f.FallRuledOut, 0.31, "a fall of 31 points passes eight attempts once in twenty times")
	require.Regexp(t, `--repeat was reached: a fall of up to \d\d\.\d points could be hidden`, f.Describe(0.12))

	f, made := scripted(plan(4, 1), map[string]string{"1/0": "E", "1/1": "E", "1/2": "E"})
	require.Equal(t, []any{sequential.Undecided, sequential.StopErrors, 1}, []any{f.Decision, f.Stop, made["1/3"]})
}

func TestErrorsThatLeaveTheGateNoVerdictLeaveNoDecision(t *testing.T) {
	erring := func(arm string, cases int) map[string]string {
		cells := map[string]string{}
		for i := range cases {
			cells[fmt.Sprint(arm, "/", i)] = "E"
		}
		return cells
	}
	for _, arm := range []string{"1", "base"} {
		// Six errors are 2% of all 300 attempts, so the seventh ends it.
		f, made := scripted(plan(30, 1), erring(arm, 6))
		require.Equal(t, []any{sequential.Undecided, sequential.StopErrors}, []any{f.Decision, f.Stop}, arm)
		require.LessOrEqual(t, made["1/29"], 2, arm)

		f, _ = scripted(plan(400, 1), erring(arm, 9))
		require.Equal(t, "no verdict: too many attempts have no score", f.Brief(), arm)
		f, _ = scripted(plan(400, 1), erring(arm, 8))
		require.Equal(t, "no worse", f.Brief(), arm)
	}
	m := plan(1000, 1)
	m.Cases[0].Critical = true
	f, _ := scripted(m, erring("1", 1))
	require.Equal(t, sequential.StopErrors, f.Stop, "a critical case has no score")

	m = plan(400, 1)
	m.UntilDecided.MaxUnscored = nil
	f, _ = scripted(m, erring("1", 9))
	require.Equal(t, sequential.NoWorse, f.Decision, "an older run keeps its decision")
}

// A fleet, a resume and a budget change only when outcomes arrive, and so how many are there at once.
func TestTheDecisionDependsOnTheOutcomesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 10 {
		m, rates := plan(30, 1), typical(random, 30)
		m.UntilDecided.Seed = random.Uint32()
		want, outcomes := sequential.Simulate(m, func(cell run.Cell) run.Outcome {
			if random.Float64() < rates[placeOf(cell)] {
				return run.OutcomePass
			}
			return run.OutcomeFail
		})
		for cell := range outcomes {
			if len(outcomes[cell]) > max(1, want.Sampled[cell]) {
				continue
			}
			part := maps.Clone(outcomes)
			part[cell] = part[cell][:len(part[cell])-1]
			got := sequential.Assess(m, part)
			require.False(t, got.Findings[0].Finished(), "a round counts only when it is whole")
			for cell, wanted := range got.Wanted {
				require.LessOrEqual(t, wanted, len(outcomes[cell]))
			}
		}
		require.True(t, want.Findings[0].Finished())
	}
}
