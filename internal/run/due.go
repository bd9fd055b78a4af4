package run

import "math/bits"

// AtMost counts the attempts that a run can come to. It is below Planned if Only leaves some out.
func (m *Manifest) AtMost() (count int) {
	if m.Only == nil {
		return m.Planned()
	}
	for _, places := range m.Only {
		count += bits.OnesCount8(places)
	}
	return count
}
