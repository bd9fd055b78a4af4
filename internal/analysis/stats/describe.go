// Package stats holds the formulas behind every reported number. It does no I/O and knows nothing of runs.
package stats

import "math"

// Series adds up values, any of which may be unknown. One unknown value makes the sum and the mean unknown, since a
// mean over the rest would pass for the whole. The zero Series is empty.
//
// The sum is compensated (Neumaier), so ten times 0.1 is 1. Its last bit can still depend on the order of the values.
type Series struct {
	sum, lost float64
	count     int
	unknown   bool
}

// Add adds a known value.
func (s *Series) Add(value float64) {
	next := s.sum + value
	if math.Abs(s.sum) >= math.Abs(value) {
		s.lost += (s.sum - next) + value
	} else {
		s.lost += (value - next) + s.sum
	}
	s.sum = next
	s.count++
}

// AddOrUnknown adds a value that is nil when unknown.
func (s *Series) AddOrUnknown(value *float64) {
	if value == nil {
		s.unknown = true
		s.count++
		return
	}
	s.Add(*value)
}

// AddBool adds 1 or 0, so that the mean is a share.
func (s *Series) AddBool(value bool) {
	if value {
		s.Add(1)
	} else {
		s.Add(0)
	}
}

// AddMean adds the mean of inner as one value, unless inner is empty. This is how a case becomes the unit.
func (s *Series) AddMean(inner Series) {
	if inner.count > 0 {
		s.AddOrUnknown(inner.Mean())
	}
}

// Count is the number of values, unknown ones included.
func (s Series) Count() int {
	return s.count
}

// Sum is nil if a value is unknown, and 0 if there is none.
func (s Series) Sum() *float64 {
	return s.Per(1)
}

// Mean is nil if a value is unknown or there is none.
func (s Series) Mean() *float64 {
	return s.Per(s.count)
}

// Per divides the sum by n. It is nil if a value is unknown or n is 0.
func (s Series) Per(n int) *float64 {
	if s.unknown || n == 0 {
		return nil
	}
	return new((s.sum + s.lost) / float64(n))
}

// Quantile interpolates linearly between the nearest of the sorted values, as NumPy does by default (Hyndman and Fan's
// type 7). It is nil if there are none.
func Quantile(sorted []float64, q float64) *float64 {
	if len(sorted) == 0 {
		return nil
	}
	position := q * float64(len(sorted)-1)
	below := int(position)
	above := min(below+1, len(sorted)-1)
	return new(sorted[below] + (position-float64(below))*(sorted[above]-sorted[below]))
}
