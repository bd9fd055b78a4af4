package natsq_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
)

func TestEnqueueOutlastsARestart(t *testing.T) {
	const count = 5000
	server := bustest.Start(t)
	b := bustest.Connect(t, server.URL)
	jobs, err := natsq.Open(t.Context(), b, nil)
	require.NoError(t, err)

	underWay, done := make(chan struct{}), make(chan error)
	go func() {
		done <- jobs.Enqueue(t.Context(), func(yield func(queue.Job) bool) {
			for i := 0; i < count && yield(queue.Job{RunID: "r", ID: strconv.Itoa(i)}); i++ {
				if i == count/5 {
					close(underWay)
				}
			}
		})
	}()
	<-underWay
	server.Stop()
	server.Restart()
	require.NoError(t, <-done)

	stream, err := b.JetStream().Stream(t.Context(), "AIEVALS_JOBS")
	require.NoError(t, err)
	require.EqualValues(t, count, stream.CachedInfo().State.Msgs)
}
