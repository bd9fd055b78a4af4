package meter

import (
	"time"

	"aievals/internal/run/clock"
)

// attemptClock measures an attempt's own time. It stands still for the whole of a call, and afterwards is given the time
// that the provider took to answer. So no wait of ours and no failed try can ever be on it.
type attemptClock struct {
	watch clock.Stopwatch
	// stops counts the calls and pauses under way. While there is none, the clock has been running from since.
	stops        int
	since, total time.Duration
	// answers holds the spans that total includes, in order. An agent's calls may overlap, and time counts once.
	answers []span
}

// span is in the stopwatch's time.
type span struct {
	from, until time.Duration
}

func (c *attemptClock) stop() {
	c.total = c.elapsed()
	c.stops++
}

func (c *attemptClock) restart() {
	if c.stops--; c.stops == 0 {
		c.since = c.watch.Elapsed()
	}
}

// add counts a span that ends no earlier than those before it.
func (c *attemptClock) add(s span) {
	for n := len(c.answers); n > 0 && c.answers[n-1].until >= s.from; n-- {
		last := c.answers[n-1]
		c.total -= last.until - last.from
		s.from, c.answers = min(s.from, last.from), c.answers[:n-1]
	}
	c.total += s.until - s.from
	c.answers = append(c.answers, s)
}

func (c *attemptClock) elapsed() time.Duration {
	if c.stops > 0 {
		return c.total
	}
	return c.total + c.watch.Elapsed() - c.since
}
