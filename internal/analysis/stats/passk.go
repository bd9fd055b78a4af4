package stats

// Tally is one case's scored attempts on one arm.
type Tally struct {
	Pass, Fail int
}

// Scored counts the attempts.
func (t Tally) Scored() int {
	return t.Pass + t.Fail
}

// Rate is the share that passed. The tally must not be empty.
func (t Tally) Rate() float64 {
	return float64(t.Pass) / float64(t.Scored())
}

// PassK returns pass@k (some of k tries passes) and pass^k (all do) at index k−1, for every k up to the number scored.
//
// These are the unbiased estimators 1 − C(fail,k)/C(scored,k) and C(pass,k)/C(scored,k), as in
// https://arxiv.org/abs/2406.12045. The shortcut rate^k runs high.
func (t Tally) PassK() (anyPass, allPass []float64) {
	anyPass, allPass = make([]float64, t.Scored()), make([]float64, t.Scored())
	some, every := 0.0, 1.0
	for drawn := range t.Scored() {
		left := float64(t.Scored() - drawn)
		some += (1 - some) * min(1, float64(t.Pass)/left)
		every *= float64(max(0, t.Pass-drawn)) / left
		anyPass[drawn], allPass[drawn] = some, every
	}
	return anyPass, allPass
}
