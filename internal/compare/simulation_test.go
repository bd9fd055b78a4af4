package compare_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/compare"
	"aievals/internal/run"
	"aievals/internal/stats"
	"aievals/internal/summary"
)

// `go test ./internal/compare -run Simulated -v` prints the figures in docs/metrics.md.

const trials = 5000

// typicalRate draws from Beta(1.2, 0.3) by Jöhnk's method: mostly near 1, with a mean of 0.8.
func typicalRate(random *rand.Rand) float64 {
	for {
		x, y := math.Pow(random.Float64(), 1/1.2), math.Pow(random.Float64(), 1/0.3)
		if x+y <= 1 {
			return x / (x + y)
		}
	}
}

func typicalSuite(random *rand.Rand) []float64 {
	rates := []float64{1, 1}
	for len(rates) < 30 {
		rates = append(rates, typicalRate(random))
	}
	return rates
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
func alarms(t *testing.T, rules compare.Rules, draw func(*rand.Rand) []summary.Arm) float64 {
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

func TestSimulatedNoRegression(t *testing.T) {
	for _, c := range []struct {
		factor                             float64
		baselineRepeat, repeat, candidates int
		least, most                        float64
	}{
		{1, 2, 2, 1, 0.01, 0.05},
		{1, 5, 5, 1, 0.01, 0.05},
		{1, 10, 2, 1, 0.01, 0.05},
		{1, 5, 5, 3, 0.01, 0.05},
		{0.85, 2, 2, 1, 0.4, 1},
		{0.85, 10, 2, 1, 0.7, 1},
		{0.85, 5, 5, 1, 0.85, 1},
	} {
		t.Run(fmt.Sprintf("rates×%g,repeats=%d→%d,candidates=%d", c.factor, c.baselineRepeat, c.repeat, c.candidates), func(t *testing.T) {
			share := alarms(t, compare.Rules{NoRegression: true}, func(random *rand.Rand) []summary.Arm {
				rates := typicalSuite(random)
				arms := []summary.Arm{simulated(random, run.Baseline, rates, c.baselineRepeat)}
				for i := range c.candidates {
					arms = append(arms, simulated(random, strconv.Itoa(i), scaled(rates, c.factor), c.repeat))
				}
				return arms
			})
			require.GreaterOrEqual(t, share, c.least)
			require.LessOrEqual(t, share, c.most)
		})
	}
}

func TestSimulatedFlakyCriticalCases(t *testing.T) {
	rates := append([]float64{0.9, 0.9, 0.9}, slices.Repeat([]float64{1}, 9)...)
	rules := defaultRules
	rules.NoRegression = true
	share := alarms(t, rules, func(random *rand.Rand) []summary.Arm {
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
