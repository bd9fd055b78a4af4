package worker

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyOneDeliveryOfAnAttemptIsTheFirst(t *testing.T) {
	var attempts taken
	var firsts atomic.Int64
	var deliveries sync.WaitGroup
	for range 8 {
		for _, id := range []string{"00000000000000a1", "00000000000000a2"} {
			deliveries.Go(func() {
				if begun, _ := attempts.begin(id); !begun {
					firsts.Add(1)
				}
			})
		}
	}
	deliveries.Wait()
	require.EqualValues(t, 2, firsts.Load())
}

func TestAFinishedAttemptStaysFinishedHoweverOftenItIsDelivered(t *testing.T) {
	var attempts taken
	attempts.begin("a")
	attempts.begin("b")
	attempts.finish("a")
	for range 2 {
		_, finished := attempts.begin("a")
		require.True(t, finished)
		_, finished = attempts.begin("b")
		require.False(t, finished)
	}
}
