package compare_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/stats"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// `go test ./internal/analysis/compare -run Simulated -v` prints the figures in docs/reference/metrics.md.

const trials = 2000

// solidCases counts the first cases of a suite, which are critical and always pass in the baseline.
const solidCases = 2

// typicalRate draws from Beta(1.2, 0.3) by Jöhnk's method: mostly near 1, with a mean of 0.8.
func typicalRate(random *rand.Rand) float64 {
	for {
		x, y := math.Pow(random.Float64(), 1/1.2), math.Pow(random.Float64(), 1/0.3)
		if x+y <= 1 {
			return x / (x + y)
		}
	}
}

func scaled(rates []float64, factor float64) []float64 {
	rates = slices.Clone(rates)
	for i := range rates {
		rates[i] *= factor
	}
	return rates
}

// simulated is an arm whose cases pass at the given true rates.
func simulated(random *rand.Rand, variant string, rates []float64, repeat int) summary.Arm {
	arm := summary.Arm{Arm: run.NewArm(run.SurfaceOneshot, "", variant, run.Model{Name: "m"}), Cases: make([]summary.Case, len(rates))}
	for i, rate := range rates {
		c := &arm.Cases[i]
		c.ID, c.Planned = strconv.Itoa(i), repeat
		for range repeat {
			if random.Float64() < rate {
				c.Pass++
			}
		}
		c.Fail = repeat - c.Pass
		arm.Attempts = arm.Attempts.Plus(c.Counts)
	}
	return arm
}

// alarms is the share of trials in which the gate stops the other arms, held to the first.
func alarms(t *testing.T, rules compare.Rules, trials int, draw func(*rand.Rand) []summary.Arm) float64 {
	random := rand.New(rand.NewPCG(2025, 1))
	var stopped stats.Series
	for range trials {
		s := &summary.Summary{Arms: draw(random)}
		baseline := selected(t, s, run.Baseline)
		m, err := compare.Match(baseline, selected(t, s, "").Without(baseline))
		require.NoError(t, err)
		stopped.AddBool(gate(t, m, rules).ExitCode != compare.ExitPassed)
	}
	t.Logf("%s: %.1f%% of %d trials stopped", t.Name(), 100**stopped.Mean(), trials)
	return *stopped.Mean()
}

// reworded deals the rates of an eighth of the ordinary cases out again among them, which leaves the mean alone.
func reworded(random *rand.Rand, rates []float64) []float64 {
	moved, places := slices.Clone(rates), random.Perm(len(rates) - solidCases)[:(len(rates)+7)/8]
	for i, place := range places {
		moved[solidCases+place] = rates[solidCases+places[(i+1)%len(places)]]
	}
	return moved
}

func TestSimulatedGate(t *testing.T) {
	unchanged := func(_ *rand.Rand, rates []float64) []float64 { return rates }
	truths := map[string]func(*rand.Rand, []float64) []float64{
		"unchanged": unchanged, "reworded": reworded, "reworded and never flaky": reworded,
		"fallen": func(_ *rand.Rand, rates []float64) []float64 { return scaled(rates, 0.85) },
		"one category halved": func(_ *rand.Rand, rates []float64) []float64 {
			rates = slices.Clone(rates)
			for i := 9; i < len(rates); i += 10 {
				rates[i] /= 2
			}
			return rates
		},
	}
	for _, c := range []struct {
		truth                                                 string
		cases, categories, baselineRepeat, repeat, candidates int
		least, most                                           float64
	}{
		{"unchanged", 30, 1, 2, 2, 1, 0.01, 0.05},
		{"unchanged", 30, 1, 5, 5, 1, 0.01, 0.05},
		{"unchanged", 30, 5, 5, 5, 1, 0.01, 0.05},
		{"unchanged", 30, 1, 10, 2, 1, 0.01, 0.05},
		{"unchanged", 30, 5, 5, 5, 3, 0.01, 0.05},
		{"unchanged", 30, 15, 2, 2, 1, 0.01, 0.05},
		{"unchanged", 30, 15, 5, 5, 1, 0.01, 0.05},
		{"unchanged", 50, 10, 1, 1, 1, 0.01, 0.05},
		{"unchanged", 500, 10, 1, 1, 1, 0.01, 0.05},
		{"unchanged", 500, 10, 5, 5, 1, 0.01, 0.05},
		{"fallen", 30, 1, 2, 2, 1, 0.4, 1},
		{"fallen", 30, 1, 10, 2, 1, 0.7, 1},
		{"fallen", 30, 1, 5, 5, 1, 0.85, 1},
		{"one category halved", 500, 10, 1, 1, 1, 0.85, 1},
		{"reworded", 30, 5, 5, 5, 1, 0, 0.06},
		{"reworded", 500, 10, 5, 5, 1, 0, 0.06},
		{"reworded and never flaky", 500, 10, 5, 5, 1, 0, 0.2},
	} {
		// Half of all typical suites are truly under the mark, and to stop those is no false alarm. So the mark is
		// tried on suites that fail a third as often, and the other rules on typical ones too, where noise is greater.
		for _, mark := range []bool{false, true} {
			if mark && (c.repeat != 5 || c.candidates > 1) {
				continue
			}
			name := fmt.Sprintf("%s,cases=%d/%d,repeats=%d→%d,candidates=%d,mark=%t", c.truth, c.cases, c.categories, c.baselineRepeat, c.repeat, c.candidates, mark)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				rules, failing := defaultRules, 1.0/3
				if !mark {
					rules.PassMark, failing = 0, 1
				}
				// False alarms on large suites lie closest to their bound, so they get more trials than the rest there.
				draws := 200_000
				if c.truth == "unchanged" {
					draws = 500_000
				}
				share := alarms(t, rules, min(trials, draws/c.cases), func(random *rand.Rand) []summary.Arm {
					rates := slices.Repeat([]float64{1}, c.cases)
					for i := solidCases; i < c.cases; i++ {
						if rates[i] -= failing * (1 - typicalRate(random)); strings.HasSuffix(c.truth, "never flaky") {
							rates[i] = math.Floor(random.Float64() + rates[i])
						}
					}
					arms := []summary.Arm{simulated(random, run.Baseline, rates, c.baselineRepeat)}
					for i := range c.candidates {
						arms = append(arms, simulated(random, strconv.Itoa(i), truths[c.truth](random, rates), c.repeat))
					}
					for _, arm := range arms {
						for i := range arm.Cases {
							arm.Cases[i].Critical, arm.Cases[i].Category = i < solidCases, strconv.Itoa(i%c.categories)
						}
					}
					return arms
				})
				require.LessOrEqual(t, share, c.most)
				require.GreaterOrEqual(t, share, c.least)
			})
		}
	}
}

func TestSimulatedFlakyCriticalCases(t *testing.T) {
	rates := append([]float64{0.9, 0.9, 0.9}, slices.Repeat([]float64{1}, 9)...)
	share := alarms(t, defaultRules, trials, func(random *rand.Rand) []summary.Arm {
		arms := []summary.Arm{simulated(random, run.Baseline, rates, 2), simulated(random, "mine", rates, 2)}
		for i := range 3 {
			arms[0].Cases[i].Critical = true
		}
		return arms
	})
	require.Less(t, share, 0.05)
	// By arithmetic it is 1 − (1 − 0.99 × 0.01)³.
	require.InDelta(t, 0.0294, share, 0.008)
}

func TestSimulatedCoverage(t *testing.T) {
	solid := func(share float64) func(*rand.Rand) float64 {
		return func(random *rand.Rand) float64 { return math.Floor(random.Float64() + share) }
	}
	populations := []struct {
		mean float64
		draw func(*rand.Rand) float64
	}{{0.8, typicalRate}, {0.5, (*rand.Rand).Float64}, {0.9, solid(0.9)}, {0.95, solid(0.95)}}
	holds := func(interval stats.Interval, truth float64) bool { return interval[0] <= truth && truth <= interval[1] }

	for _, cases := range []int{10, 30, 100} {
		for _, repeat := range []int{1, 5} {
			random := rand.New(rand.NewPCG(2025, 2))
			var rateCovered, differenceCovered stats.Series
			rates, differences := make([]float64, cases), make([]float64, cases)
			for trial := range trials {
				population := populations[trial%len(populations)]
				for i := range rates {
					rates[i] = population.draw(random)
				}
				baseline, candidate := simulated(random, "a", rates, repeat), simulated(random, "b", scaled(rates, 0.85), repeat)
				mean, interval := summary.PassRate(baseline.Cases)
				rateCovered.AddBool(holds(*interval, population.mean))
				if wilson := stats.Wilson(*mean, cases); interval[1]-interval[0] > wilson[1]-wilson[0] {
					t.Fatalf("%v is wider than Wilson's %v", *interval, wilson)
				}
				for i := range differences {
					differences[i] = candidate.Cases[i].Tally().Rate() - baseline.Cases[i].Tally().Rate()
				}
				differenceCovered.AddBool(holds(stats.PairedInterval(differences), -0.15*population.mean))
			}
			t.Logf("%d cases × %d: the rate is covered %.1f%% of the time, the difference %.1f%%",
				cases, repeat, 100**rateCovered.Mean(), 100**differenceCovered.Mean())
			require.GreaterOrEqual(t, *rateCovered.Mean(), 0.92)
			require.GreaterOrEqual(t, *differenceCovered.Mean(), 0.92)
		}
	}
}
