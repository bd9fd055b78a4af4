package clock_test

import (
	"context"
	"errors"
	"os/exec"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run/clock"
)

var errLate = errors.New("late")

func TestAPauseOfTheProcessIsNotCounted(t *testing.T) {
	began, watch := time.Now(), clock.Start()
	ctx, cancel := clock.WithTimeoutCause(t.Context(), time.Second, errLate)
	defer cancel()
	require.NoError(t, exec.Command("sh", "-c", "kill -STOP $PPID; sleep 2; kill -CONT $PPID").Run())
	<-ctx.Done()
	require.Equal(t, errLate, context.Cause(ctx))
	require.GreaterOrEqual(t, watch.Elapsed(), time.Second, "the timeout waits for running time")
	require.Greater(t, watch.Paused(), 1500*time.Millisecond)
	require.Greater(t, -watch.Elapsed()+time.Since(began), 1500*time.Millisecond)
}

func TestWithoutAPauseItIsAnOrdinaryClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watch := clock.Start()
		clock.AfterFunc(time.Second, func() { t.Error("a stopped timer fired") })()
		ctx, cancel := clock.WithTimeoutCause(t.Context(), time.Hour, errLate)
		defer cancel()
		<-ctx.Done()
		require.Equal(t, time.Hour, watch.Elapsed())
	})
}

func BenchmarkElapsed(b *testing.B) {
	for watch := clock.Start(); b.Loop(); {
		watch.Elapsed()
	}
}
