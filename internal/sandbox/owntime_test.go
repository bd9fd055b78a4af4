package sandbox

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox/supervisor"
)

func TestOnlyWorkAndSleepCount(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		working                      int
		spent, awaited, used, stalls time.Duration
	}{
		"asleep":                           {used: 10 * second},
		"at work on an idle machine":       {working: 1, spent: second, used: 10 * second},
		"with a tenth of a processor":      {working: 1, spent: second / 10, used: second, stalls: 9 * second},
		"asleep on a query that is slowed": {awaited: second / 2, used: 5 * second, stalls: 5 * second},
		"on many processors":               {working: 64, spent: 64 * second, used: 10 * second},
	} {
		var own ownTime
		var stalls time.Duration
		for i := time.Duration(1); i <= 10; i++ {
			stalls += own.look(supervisor.Activity{Working: c.working, Spent: i * c.spent}, i*second, 0, c.awaited)
		}
		require.Equal(t, []time.Duration{c.used, c.stalls}, []time.Duration{own.used, stalls}, name)
	}
}
