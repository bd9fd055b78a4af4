package stats_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/analysis/stats"
)

// The constants below come from SciPy 1.17.1, by the call that each test names, after
//
//	import numpy as np; from scipy import stats

const tolerance = 1e-12

func paired(baselinePass, baselineFail, candidatePass, candidateFail int) stats.Paired {
	return stats.Paired{
		Baseline:  stats.Tally{Pass: baselinePass, Fail: baselineFail},
		Candidate: stats.Tally{Pass: candidatePass, Fail: candidateFail},
	}
}

func copies(n int, p stats.Paired) []stats.Paired {
	return slices.Repeat([]stats.Paired{p}, n)
}

// stats.binomtest(passes, cases).proportion_ci(method="wilson")
func TestWilsonAgreesWithSciPy(t *testing.T) {
	for _, c := range []struct {
		passes, cases int
		want          stats.Interval
	}{
		{12, 12, stats.Interval{0.7575059933447592, 1}},
		{10, 12, stats.Interval{0.5519691377470266, 0.953034857816146}},
		{0, 25, stats.Interval{0, 0.1331922509390485}},
		{1, 1, stats.Interval{0.20654931437723745, 1}},
		{81, 263, stats.Interval{0.2552885198782742, 0.36620957698280004}},
	} {
		got := stats.Wilson(float64(c.passes)/float64(c.cases), c.cases)
		require.InDeltaSlice(t, c.want[:], got[:], tolerance)
	}
}

func TestWilsonHoldsItsMeanAndHasWidth(t *testing.T) {
	for cases := 1; cases <= 500; cases++ {
		for _, mean := range []float64{0, 0.37, 1} {
			got := stats.Wilson(mean, cases)
			require.True(t, 0 <= got[0] && got[0] <= mean && mean <= got[1] && got[1] <= 1 && got[0] < got[1], "%v of %d: %v", mean, cases, got)
		}
	}
}

// x = np.array(differences + [1, -1.]); np.clip(stats.norm.interval(.95, x.mean(), stats.sem(x, ddof=0)), -1, 1)
func TestPairedIntervalAgreesWithSciPy(t *testing.T) {
	for _, c := range []struct {
		differences []float64
		want        stats.Interval
	}{
		{append([]float64{-1, -1, 1}, make([]float64, 9)...), stats.Interval{-0.38222826566471346, 0.23937112280757059}},
		{make([]float64, 30), stats.Interval{-0.08661898902185486, 0.08661898902185486}},
		{[]float64{-0.4, 0, -0.4, 0, 0.2, -0.4}, stats.Interval{-0.5041498276482042, 0.25414982764820415}},
		{[]float64{1}, stats.Interval{-0.7335359280789577, 1}},
	} {
		got := stats.PairedInterval(c.differences)
		require.InDeltaSlice(t, c.want[:], got[:], tolerance)
	}
}

// Unless a row names another call:
//
//	pmf = np.array([1.])
//	for bp, bf, cp, cf in cases: pmf = np.convolve(pmf, stats.hypergeom.pmf(range(cp+cf+1), bp+bf+cp+cf, bp+cp, cp+cf))
//	t = sum(c[2] for c in cases); pmf[:t+1].sum(), pmf[t:].sum()
func TestExactTestAgreesWithSciPy(t *testing.T) {
	for name, c := range map[string]struct {
		cases         []stats.Paired
		worse, better float64
	}{
		`stats.fisher_exact([[3, 7], [9, 3]], alternative="less"), and "greater"`: {
			copies(1, paired(9, 3, 3, 7)), 0.045606096689688014, 0.9952199503283095,
		},
		`stats.binomtest(2, 11, alternative="less"), and "greater"`: {
			slices.Concat(copies(9, paired(1, 0, 0, 1)), copies(2, paired(0, 1, 1, 0)), copies(20, paired(1, 0, 1, 0))),
			0.03271484375, 0.994140625,
		},
		"five repeats": {
			[]stats.Paired{paired(5, 0, 3, 2), paired(4, 1, 4, 1), paired(2, 3, 0, 5), paired(5, 0, 5, 0), paired(0, 5, 1, 4), paired(3, 2, 1, 4)},
			0.08865699915082635, 0.979913776210073,
		},
		"unequal repeats": {
			[]stats.Paired{paired(10, 0, 1, 1), paired(9, 1, 0, 2), paired(7, 2, 2, 0), paired(3, 7, 0, 1)},
			0.039105935386927144, 0.9966566491359884,
		},
		"so many cases that far tails are dropped": {
			slices.Concat(copies(200, paired(4, 1, 3, 2)), copies(170, paired(3, 2, 4, 1))), 0.16179957132424788, 0.8543261817710083,
		},
		"a thousand repeats": {copies(1, paired(600, 400, 550, 450)), 0.013317768855220471, 0.9894821554712233},
		"nothing varies":     {copies(30, paired(5, 0, 5, 0)), 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			got := stats.ExactTest(c.cases)
			require.InDelta(t, c.worse, got.Worse, 1e-10)
			require.InDelta(t, c.better, got.Better, 1e-10)
			require.InDelta(t, min(1, 2*c.worse), got.TwoSided(), 1e-10)
		})
	}
}

func TestExactTestOfAnOverwhelmingDifference(t *testing.T) {
	require.Equal(t, stats.Tails{Worse: 0, Better: 1}, stats.ExactTest(copies(500, paired(5, 0, 0, 5))))
}

func TestOneInTwentyIsSignificant(t *testing.T) {
	require.True(t, stats.Significant(stats.ExactTest(copies(1, paired(3, 0, 0, 3))).Worse))
	require.False(t, stats.Significant(0.0501))
}

func TestSwappingSidesSwapsTails(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tally := rapid.Custom(func(t *rapid.T) stats.Tally {
			scored := rapid.IntRange(1, 10).Draw(t, "scored")
			pass := rapid.IntRange(0, scored).Draw(t, "pass")
			return stats.Tally{Pass: pass, Fail: scored - pass}
		})
		var forward, backward []stats.Paired
		for range rapid.IntRange(1, 40).Draw(t, "cases") {
			a, b := tally.Draw(t, "a"), tally.Draw(t, "b")
			forward, backward = append(forward, stats.Paired{Baseline: a, Candidate: b}), append(backward, stats.Paired{Baseline: b, Candidate: a})
		}
		require.InDelta(t, stats.ExactTest(forward).Worse, stats.ExactTest(backward).Better, 1e-10)
	})
}

// stats.hypergeom.sf(0, 10, passes, k), stats.hypergeom.pmf(k, 10, passes, k)
func TestPassKAgreesWithSciPy(t *testing.T) {
	for _, c := range []struct {
		passes, k        int
		anyPass, allPass float64
	}{{9, 5, 1, 0.5}, {3, 2, 0.5333333333333333, 0.06666666666666667}, {3, 4, 0.8333333333333334, 0}, {3, 7, 0.9916666666666667, 0}} {
		anyPass, allPass := stats.Tally{Pass: c.passes, Fail: 10 - c.passes}.PassK()
		require.InDelta(t, c.anyPass, anyPass[c.k-1], tolerance)
		require.InDelta(t, c.allPass, allPass[c.k-1], tolerance)
	}
}

func TestHolm(t *testing.T) {
	// Sorted, they are multiplied by 5, 4, 3, 2 and 1, and never fall or pass 1.
	require.InDeltaSlice(t, []float64{0.04, 1, 0.09, 0.025, 1}, stats.Holm([]float64{0.01, 0.6, 0.03, 0.005, 0.7}), tolerance)
}

func TestOneUnknownValueMakesASeriesUnknown(t *testing.T) {
	var series stats.Series
	require.Nil(t, series.Mean())
	require.Equal(t, new(0.0), series.Sum())
	for range 10 {
		series.Add(0.1)
	}
	require.Equal(t, new(1.0), series.Sum())
	series.AddOrUnknown(nil)
	require.Nil(t, series.Sum())
	require.Nil(t, series.Mean())
}

func TestTheRepeatsAskedForFindTheDifference(t *testing.T) {
	for name, cases := range map[string][]stats.Paired{
		"two broke and one was fixed": slices.Concat(copies(2, paired(1, 0, 0, 1)), copies(1, paired(0, 1, 1, 0)), copies(9, paired(1, 0, 1, 0))),
		"a third of the cases slip":   slices.Concat(copies(10, paired(4, 1, 3, 2)), copies(20, paired(4, 1, 4, 1))),
	} {
		t.Run(name, func(t *testing.T) {
			difference := 0.0
			for _, c := range cases {
				difference += c.Difference() / float64(len(cases))
			}
			repeats := stats.RepeatsToDetect(cases, difference, stats.Alpha)
			random := rand.New(rand.NewPCG(1, 2))
			power := func(repeats int) float64 {
				draw := func(truth stats.Tally) (drawn stats.Tally) {
					for range repeats {
						if random.Float64() < truth.Rate() {
							drawn.Pass++
						}
					}
					drawn.Fail = repeats - drawn.Pass
					return drawn
				}
				var found stats.Series
				for range 300 {
					var rerun []stats.Paired
					for _, c := range cases {
						rerun = append(rerun, stats.Paired{Baseline: draw(c.Baseline), Candidate: draw(c.Candidate)})
					}
					found.AddBool(stats.Significant(stats.ExactTest(rerun).Worse))
				}
				return *found.Mean()
			}
			require.Greater(t, power(repeats), 0.75, "at %d repeats", repeats)
			require.Less(t, power(repeats/3), 0.6, "a third of %d repeats should not be enough", repeats)
		})
	}
}

func BenchmarkExactTestOf200000Attempts(b *testing.B) {
	cases := copies(20000, paired(4, 1, 3, 2))
	for b.Loop() {
		stats.ExactTest(cases)
	}
}
