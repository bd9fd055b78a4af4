package stats

import (
	"cmp"
	"math"
	"slices"
)

// Alpha is the level at which a difference counts as significant.
const Alpha = 0.05

// power is the chance of finding a true difference that advice on repeats and cases aims at.
const power = 0.8

// Paired is one case on the two sides of a comparison. Each side needs a scored attempt.
type Paired struct {
	Baseline, Candidate Tally
}

// Difference is the candidate's rate less the baseline's.
func (p Paired) Difference() float64 {
	return p.Candidate.Rate() - p.Baseline.Rate()
}

// Tails holds two one-sided p-values: the chance, if nothing changed, that the candidate passes this seldom or less
// (Worse), and this often or more (Better).
type Tails struct {
	Worse, Better float64
}

// TwoSided doubles the smaller tail.
func (t Tails) TwoSided() float64 {
	return min(1, 2*min(t.Worse, t.Better))
}

// Significant reports whether p is at most Alpha. An exact test can land on it: 3 of 3 against 0 of 3 is 1/20.
func Significant(p float64) bool {
	const rounding = 1e-12
	return p <= Alpha+rounding
}

// ExactTest permutes outcomes between the two sides within each case: the exact Cochran–Mantel–Haenszel test, which
// for one case is Fisher's and for one repeat is McNemar's. If nothing changed, the candidate's passes in a case are
// hypergeometric, and their total follows the convolution. The sides may have different numbers of repeats.
//
// It speaks of these cases alone. PairedInterval speaks of cases like them.
func ExactTest(cases []Paired) Tails {
	total, observed := distribution{chances: []float64{1}}, 0
	for _, c := range cases {
		total = total.plus(hypergeometric(c))
		observed += c.Candidate.Pass
	}
	return total.tails(observed)
}

// CaseTest takes the case as the unit: if a change is as likely to lift a case as to lower it, each difference could
// as well have had the other sign. Where no case is flaky it is McNemar's test, whatever the number of repeats.
func CaseTest(cases []Paired) Tails {
	// Differences are rounded up to twentieths, which keeps the distribution small and the test exact.
	const steps, rounding = 20, 1e-9
	total, observed := distribution{chances: []float64{1}}, 0
	for _, c := range cases {
		size := int(math.Ceil(steps*math.Abs(c.Difference()) - rounding))
		if size == 0 {
			continue
		}
		either := make([]float64, size+1)
		either[0], either[size] = 0.5, 0.5
		total = total.plus(distribution{chances: either})
		if c.Difference() > 0 {
			observed += size
		}
	}
	return total.tails(observed)
}

// Tarone is the level to which each group's ExactTest for a fall must be held, so that the chance of any false alarm
// stays at alpha. It is Bonferroni's, without counting groups that could never reach it (Tarone, 1990).
func Tarone(groups [][]Paired, alpha float64) float64 {
	least := make([]float64, len(groups))
	for i, cases := range groups {
		least[i] = 1
		for _, c := range cases {
			least[i] *= hypergeometric(c).chances[0]
		}
	}
	slices.Sort(least)
	counted := 1
	for counted < len(least) && least[counted] <= alpha/float64(counted) {
		counted++
	}
	return alpha / float64(counted)
}

// Churn adds up the squares of the cases' rises and of their falls.
type Churn struct {
	rises, falls float64
	cases        int
}

// ChurnOf measures cases.
func ChurnOf(cases []Paired) Churn {
	churn := Churn{cases: len(cases)}
	for _, c := range cases {
		rise, fall := max(0, c.Difference()), min(0, c.Difference())
		churn.rises, churn.falls = churn.rises+rise*rise, churn.falls+fall*fall
	}
	return churn
}

// Explains reports whether a group's mean fall is no more, at the one-sided level alpha, than it would get from moving
// both up and down as the other cases do. The group must be a proper part of the cases that c measured.
func (c Churn) Explains(group []Paired, fall, alpha float64) bool {
	own := ChurnOf(group)
	variance := 2 * max(0, min(c.rises-own.rises, c.falls-own.falls)) / float64(c.cases-own.cases)
	return fall < normalQuantile(1-alpha)*math.Sqrt(variance/float64(own.cases))
}

func (d distribution) tails(observed int) Tails {
	var below, at, above float64
	for i, chance := range d.chances {
		switch passes := d.least + i; {
		case passes < observed:
			below += chance
		case passes > observed:
			above += chance
		default:
			at = chance
		}
	}
	all := below + at + above
	return Tails{Worse: min(1, (below+at)/all), Better: min(1, (at+above)/all)}
}

// distribution gives the chance of each count from least upward.
type distribution struct {
	least   int
	chances []float64
}

// hypergeometric is the distribution of the candidate's passes when the case's outcomes are dealt out at random.
func hypergeometric(c Paired) distribution {
	passes, fails := c.Baseline.Pass+c.Candidate.Pass, c.Baseline.Fail+c.Candidate.Fail
	drawn := c.Candidate.Scored()
	least, most := max(0, drawn-fails), min(drawn, passes)
	if least == most {
		return distribution{least, []float64{1}}
	}
	chances := make([]float64, most-least+1)
	for i := range chances {
		chances[i] = math.Exp(logChoose(passes, least+i) + logChoose(fails, drawn-least-i) - logChoose(passes+fails, drawn))
	}
	return distribution{least, chances}
}

func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

// plus is the distribution of the sum of two independent counts.
func (d distribution) plus(other distribution) distribution {
	if len(other.chances) == 1 {
		return distribution{d.least + other.least, d.chances}
	}
	sum := distribution{d.least + other.least, make([]float64, len(d.chances)+len(other.chances)-1)}
	for j, chance := range other.chances {
		if chance == 0 {
			continue
		}
		shifted := sum.chances[j:][:len(d.chances)]
		for i, own := range d.chances {
			shifted[i] += own * chance
		}
	}
	// Dropping the far tails keeps the width near the square root of the number of attempts. A p-value that small
	// comes out as 0.
	const negligible = 1e-60
	for sum.chances[0] < negligible {
		sum.least, sum.chances = sum.least+1, sum.chances[1:]
	}
	for sum.chances[len(sum.chances)-1] < negligible {
		sum.chances = sum.chances[:len(sum.chances)-1]
	}
	return sum
}

// Holm adjusts p-values so that the chance of any false alarm among them stays at Alpha, however they depend on each
// other (Holm, 1979). The result is in the order given.
func Holm(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	adjusted, floor := make([]float64, len(values)), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(values)-rank)*values[i]))
		adjusted[i] = floor
	}
	return adjusted
}

// RepeatsToDetect estimates how many repeats a side would give ExactTest four chances in five of finding a true
// difference of this size, which must not be 0, at the one-sided level alpha.
//
// It is the normal approximation with a continuity correction. Each case's noise is taken from its rate over both
// sides, but is no less in all than the difference itself would bring.
func RepeatsToDetect(cases []Paired, difference, alpha float64) int {
	shift, variance := math.Abs(difference)*float64(len(cases)), 0.0
	for _, c := range cases {
		rate := (c.Baseline.Rate() + c.Candidate.Rate()) / 2
		variance += rate * (1 - rate)
	}
	spread := (normalQuantile(1-alpha) + normalQuantile(power)) * math.Sqrt(2*max(variance, shift/4))
	// Solves repeats × shift − 1 = spread × √repeats.
	root := (spread + math.Sqrt(spread*spread+4*shift)) / (2 * shift)
	return int(math.Ceil(root * root))
}

// CasesToDetect is RepeatsToDetect for CaseTest: it estimates how many cases like these would be needed.
func CasesToDetect(cases []Paired, difference, alpha float64) int {
	churn := ChurnOf(cases)
	variance := max((churn.rises+churn.falls)/float64(len(cases)), math.Abs(difference))
	z := normalQuantile(1-alpha) + normalQuantile(power)
	return int(math.Ceil(z * z * variance / (difference * difference)))
}

func normalQuantile(p float64) float64 {
	return math.Sqrt2 * math.Erfinv(2*p-1)
}
