package worker

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/queue"
)

func TestOnlyOneSuspectRunsAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s suspects
		beside := func(losses int) queue.Answer {
			return s.isolate(t.Context(), queue.Delivery{Losses: losses}, queue.Done)
		}
		answer := s.isolate(t.Context(), queue.Delivery{Losses: 3}, func() queue.Answer {
			require.Equal(t, queue.Wait(suspectPause), beside(4))
			require.Equal(t, queue.Done(), beside(2))
			require.Equal(t, queue.Done(), beside(5), "one that is given up runs nothing")
			return queue.Retry(0)
		})
		require.Equal(t, queue.Retry(0), answer)
		require.Equal(t, queue.Done(), beside(4))
	})
}
