package match

import "slices"

// Pair gives as many wanted items as possible a partner of their own, and returns each one's, or -1. Taking the first
// that fits would not do: under a tolerance or a subset, one item can fit two. This is Kuhn's augmenting-path method.
func Pair(wanted, got int, fits func(w, g int) bool) []int {
	partner, owner := slices.Repeat([]int{-1}, wanted), slices.Repeat([]int{-1}, got)
	candidates := make([][]int, wanted)
	var claim func(w int, seen []bool) bool
	claim = func(w int, seen []bool) bool {
		for _, g := range candidates[w] {
			if seen[g] {
				continue
			}
			if seen[g] = true; owner[g] < 0 || claim(owner[g], seen) {
				partner[w], owner[g] = g, w
				return true
			}
		}
		return false
	}
	for w := range wanted {
		for g := range got {
			if fits(w, g) {
				candidates[w] = append(candidates[w], g)
			}
		}
		claim(w, make([]bool, got))
	}
	return partner
}

// pairInOrder is Pair for partners that must keep the wanted order.
func pairInOrder(wanted, got int, fits func(w, g int) bool) []int {
	partner := slices.Repeat([]int{-1}, wanted)
	next := 0
	for w := range wanted {
		for g := next; g < got; g++ {
			if fits(w, g) {
				partner[w], next = g, g+1
				break
			}
		}
	}
	return partner
}
