package meter

import "time"

// clock measures an attempt's own time: the wall time less its pauses. An agent's calls, and so its pauses, may overlap.
type clock struct {
	started time.Time
	// pauses are in the order they began.
	pauses []*pause
}

// pause covers a call's waits and failed tries. It is still growing while until is zero.
type pause struct {
	from, until time.Time
}

func (c *clock) pause() *pause {
	p := &pause{from: time.Now()}
	c.pauses = append(c.pauses, p)
	return p
}

func (c *clock) elapsed() time.Duration {
	now := time.Now()
	elapsed := now.Sub(c.started)
	covered := c.started
	for _, p := range c.pauses {
		until := p.until
		if until.IsZero() {
			until = now
		}
		if until.After(covered) {
			elapsed -= until.Sub(later(p.from, covered))
			covered = until
		}
	}
	return elapsed
}
