package stats

import "math"

// z95 is the standard normal quantile at 0.975.
const z95 = 1.959963984540054

// Interval is [low, high].
type Interval [2]float64

// Wilson is the 95% score interval for a mean of n values between 0 and 1; n must be positive.
//
// Pass the number of cases, never of attempts: repeats of one case are not independent. The formula assumes the
// variance mean × (1 − mean), the most that such values can have, so it errs wide when cases pass only some of the time.
func Wilson(mean float64, n int) Interval {
	count := float64(n)
	centre := (count*mean + z95*z95/2) / (count + z95*z95)
	half := z95 * math.Sqrt(count*mean*(1-mean)+z95*z95/4) / (count + z95*z95)
	// At a mean of 0 or 1, rounding could leave the mean just outside.
	return Interval{max(0, min(mean, centre-half)), min(1, max(mean, centre+half))}
}

// PairedInterval is the 95% interval for the mean of per-case differences between two rates.
//
// It is Bonett and Price's adjusted Wald interval (2012), extended from outcomes to rates: one imagined case that got
// wholly better and one that got wholly worse join the real ones. Without them a small suite whose cases all agree
// would get an interval of no width.
func PairedInterval(differences []float64) Interval {
	sum, squares := 0.0, 2.0
	for _, difference := range differences {
		sum += difference
		squares += difference * difference
	}
	count := float64(len(differences) + 2)
	centre := sum / count
	half := z95 * math.Sqrt((squares/count-centre*centre)/count)
	return Interval{max(-1, centre-half), min(1, centre+half)}
}
