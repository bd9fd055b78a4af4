package stats

import (
	"cmp"
	"math"
)

// HighestFirst orders figures for a ranking, with unknown ones last. Two means of the same rates may differ in their
// last bits with the order of the sum, which must not decide a rank.
func HighestFirst(a, b *float64) int {
	rounded := func(figure *float64) float64 {
		if figure == nil {
			return math.Inf(-1)
		}
		return math.Round(*figure * 1e9)
	}
	return cmp.Compare(rounded(b), rounded(a))
}
