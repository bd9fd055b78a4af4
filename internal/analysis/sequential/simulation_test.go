package sequential_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/sequential"
	"aievals/internal/run"
)

// `go test ./internal/analysis/sequential -run Simulated -v` prints the figures in docs/reference/until-decided.md.

var effort = flag.Float64("effort", 1, "multiply the simulations' trials by this")

// solidCases counts the first cases of a suite, which are critical and always pass in the baseline.
const solidCases = 2

// typical draws the other rates from Beta(1.2, 0.3) by Jöhnk's method: mostly near 1, with a mean of 0.8.
func typical(random *rand.Rand, cases int) []float64 {
	rates := slices.Repeat([]float64{1}, solidCases)
	for len(rates) < cases {
		if x, y := math.Pow(random.Float64(), 1/1.2), math.Pow(random.Float64(), 1/0.3); x+y <= 1 {
			rates = append(rates, x/(x+y))
		}
	}
	return rates
}

func allAt(rate float64) func(*rand.Rand, int) []float64 {
	return func(_ *rand.Rand, cases int) []float64 { return slices.Repeat([]float64{rate}, cases) }
}

// plan has the arm "base", and the candidates "1", "2" and so on. A case's id is its place.
func plan(cases, candidates int) *run.Manifest {
	m := &run.Manifest{Repeat: sequential.DefaultCeiling, UntilDecided: &run.UntilDecided{Detect: sequential.DefaultDetect, Margin: 0.03, MaxUnscored: new(0.02)}}
	var ids []string
	for i := range cases {
		ids = append(ids, strconv.Itoa(i))
		m.Cases = append(m.Cases, run.PlannedCase{ID: ids[i]})
	}
	m.Arms = []run.PlannedArm{{Arm: run.Arm{Name: "base"}, CaseIDs: ids}}
	for i := range candidates {
		name := strconv.Itoa(i + 1)
		m.Arms = append(m.Arms, run.PlannedArm{Arm: run.Arm{Name: name}, CaseIDs: ids})
		m.UntilDecided.Contests = append(m.UntilDecided.Contests, run.Contest{Arm: name, BaselineArm: "base"})
	}
	return m
}

func placeOf(cell run.Cell) int {
	place, _ := strconv.Atoi(cell.CaseID)
	return place
}

// A truth turns a copy of the baseline's rates into the candidate's.
type truth func(rates []float64)

func times(factor float64) truth {
	return func(rates []float64) {
		for i := range rates {
			rates[i] *= factor
		}
	}
}

func sum(rates []float64) (total float64) {
	for _, rate := range rates {
		total += rate
	}
	return total
}

// fallAll takes exactly the fall to detect from all the cases, and fallLast from as few as can bear it, from the last on.
func fallAll(rates []float64) {
	times(1 - sequential.DefaultDetect*float64(len(rates))/sum(rates))(rates)
}

func fallLast(most float64) truth {
	return func(rates []float64) {
		left := sequential.DefaultDetect * float64(len(rates))
		for i := len(rates) - 1; i >= 0; i-- {
			taken := min(left, rates[i], most)
			rates[i], left = rates[i]-taken, left-taken
		}
	}
}

type scenario struct {
	name                          string
	cases, categories, candidates int
	// stored is the repeats of a stored baseline, if it is one.
	stored, trials int
	rates          func(*rand.Rand, int) []float64
	truth          truth
	// hidden is the share of the candidate's fails that end as errors.
	hidden float64
	seek   bool
	want   func(*testing.T, shares)
}

// shares are of the trials, in which any candidate had that decision. repeats is per case of an arm that ran.
type shares struct{ worse, better, noWorse, undecided, leaning, repeats float64 }

func (s scenario) play() (got shares) {
	random, trials := rand.New(rand.NewPCG(2026, 1)), int(*effort*float64(s.trials))
	m := plan(s.cases, max(1, s.candidates))
	for i := range m.Cases {
		m.Cases[i].Category = strconv.Itoa(i % max(1, s.categories))
	}
	if s.hidden > 0 {
		// The limit would end these runs before the tests could show that errors do not fool them.
		m.UntilDecided.MaxUnscored = new(1.0)
	}
	if m.UntilDecided.SeekImprovement = s.seek; s.stored > 0 {
		m.Arms = m.Arms[1:]
	}
	for range trials {
		before := s.rates(random, s.cases)
		after, stored := slices.Clone(before), map[string]run.StoredCase{}
		s.truth(after)
		for i, rate := range before {
			m.Cases[i].Critical = i < solidCases && rate == 1
			was := run.StoredCase{Category: m.Cases[i].Category, Fail: s.stored}
			for range s.stored {
				if random.Float64() < rate {
					was.Pass, was.Fail = was.Pass+1, was.Fail-1
				}
			}
			stored[m.Cases[i].ID] = was
		}
		if m.UntilDecided.Seed = random.Uint32(); s.stored > 0 {
			m.UntilDecided.Contests[0].BaselineRunID, m.UntilDecided.Contests[0].Stored = "old", stored
		}
		attempts := 0
		a, _ := sequential.Simulate(m, func(cell run.Cell) run.Outcome {
			attempts++
			switch draw := random.Float64(); {
			case cell.Arm == "base" && draw < before[placeOf(cell)], cell.Arm != "base" && draw < after[placeOf(cell)]:
				return run.OutcomePass
			case cell.Arm != "base" && s.hidden > 0 && random.Float64() < s.hidden:
				return run.OutcomeError
			default:
				return run.OutcomeFail
			}
		})
		got.repeats += float64(attempts) / float64(s.cases*len(m.Arms)*trials)
		for decision, share := range map[sequential.Decision]*float64{
			sequential.Worse: &got.worse, sequential.Better: &got.better, sequential.NoWorse: &got.noWorse, sequential.Undecided: &got.undecided,
		} {
			if slices.ContainsFunc(a.Findings, func(f sequential.Finding) bool { return f.Decision == decision }) {
				*share += 1 / float64(trials)
			}
		}
		if slices.ContainsFunc(a.Findings, func(f sequential.Finding) bool { return f.LeansWorse }) {
			got.leaning += 1 / float64(trials)
		}
	}
	return got
}

func TestSimulatedRuns(t *testing.T) {
	harmless := func(mostRepeats float64) func(*testing.T, shares) {
		return func(t *testing.T, got shares) {
			require.LessOrEqual(t, got.worse+got.better, 0.05)
			require.LessOrEqual(t, got.repeats, mostRepeats)
		}
	}
	caught := func(least float64) func(*testing.T, shares) {
		return func(t *testing.T, got shares) { require.GreaterOrEqual(t, got.worse, least) }
	}
	notGreen := func(t *testing.T, got shares) { require.LessOrEqual(t, got.noWorse+got.better, 0.05) }
	found := func(least float64) func(*testing.T, shares) {
		return func(t *testing.T, got shares) { require.GreaterOrEqual(t, got.better, least) }
	}
	weaker := func(random *rand.Rand, cases int) []float64 {
		rates := typical(random, cases)
		times(0.85)(rates)
		return rates
	}
	same := times(1)
	swapped := func(rates []float64) { slices.Reverse(rates[len(rates)-len(rates)/8:]) }
	halved := func(rates []float64) {
		for i := 9; i < len(rates); i += 10 {
			rates[i] /= 2
		}
	}
	for _, s := range []scenario{
		{name: "no change", cases: 30, trials: 4000, rates: typical, truth: same, want: harmless(3)},
		{name: "no change", cases: 200, trials: 500, rates: typical, truth: same, want: harmless(1.3)},
		{name: "no change", cases: 30, categories: 15, trials: 500, rates: typical, truth: same, want: harmless(3.3)},
		{name: "no change", cases: 30, candidates: 3, trials: 500, rates: typical, truth: same, want: harmless(3.6)},
		{name: "no change", cases: 30, stored: 5, trials: 1000, rates: typical, truth: same, want: harmless(10.0 / 3)},
		{name: "no change", cases: 30, stored: 3, trials: 500, rates: typical, truth: same, want: harmless(3)},
		{name: "no change, all at 0.5", cases: 30, trials: 1000, rates: allAt(0.5), truth: same, want: harmless(7)},
		{name: "reworded", cases: 200, categories: 10, trials: 200, rates: typical, truth: swapped, want: harmless(1.5)},
		{name: "× 0.85", cases: 30, trials: 1000, rates: typical, truth: times(0.85), want: caught(0.85)},
		{name: "× 0.85", cases: 200, trials: 500, rates: typical, truth: times(0.85), want: caught(0.95)},
		{name: "× 0.85", cases: 30, stored: 5, trials: 500, rates: typical, truth: times(0.85), want: caught(0.6)},
		{name: "× 0.85", cases: 30, stored: 3, trials: 500, rates: typical, truth: times(0.85), want: caught(0.35)},
		{name: "a category halved", cases: 200, categories: 10, trials: 200, rates: typical, truth: halved, want: caught(0.5)},
		{name: "÷ 0.85", cases: 30, trials: 500, rates: weaker, truth: times(1 / 0.85), want: found(0.1)},
		{name: "÷ 0.85, seeking", cases: 30, seek: true, trials: 500, rates: weaker, truth: times(1 / 0.85), want: found(0.75)},
		{name: "12 points, from all", cases: 30, trials: 1000, rates: typical, truth: fallAll, want: notGreen},
		{name: "12 points, from all", cases: 30, stored: 5, trials: 500, rates: typical, truth: fallAll, want: notGreen},
		{name: "12 points, from all at 1", cases: 8, trials: 2000, rates: allAt(1), truth: fallAll, want: notGreen},
		{name: "12 points, from the last cases", cases: 30, trials: 500, rates: typical, truth: fallLast(1), want: notGreen},
		{name: "12 points, 40 from each last case", cases: 30, trials: 500, rates: typical, truth: fallLast(0.4), want: notGreen},
		{name: "12 points, half the fails errors", cases: 30, hidden: 0.5, trials: 500, rates: typical, truth: fallAll, want: notGreen},
	} {
		t.Run(fmt.Sprintf("%s,cases=%d/%d,candidates=%d,stored=%d", s.name, s.cases, max(1, s.categories), max(1, s.candidates), s.stored), func(t *testing.T) {
			t.Parallel()
			got := s.play()
			t.Logf("%s: worse %.1f%%, better %.1f%%, no_worse %.1f%%, undecided %.1f%% (leaning %.1f%%), %.2f repeats",
				t.Name(), 100*got.worse, 100*got.better, 100*got.noWorse, 100*got.undecided, 100*got.leaning, got.repeats)
			s.want(t, got)
		})
	}
}
