package sandbox_test

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
)

const effort = 300 * time.Millisecond

var echo = sandbox.RegisterAnswerer("echo", func(question string) (string, error) {
	switch question {
	case "wait":
		time.Sleep(2 * effort)
	case "break":
		return "", errors.New("a fault of ours")
	case "work":
		for {
			runtime.Gosched()
		}
	}
	return question, nil
})

func TestADialogueChargesOnlyWork(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		dialogue := echo.Open(box, effort)
		_, err := dialogue.Ask(t.Context(), "break")
		require.ErrorContains(t, err, "a fault of ours")
		require.Equal(t, run.ClassSandbox, run.FaultOf(err).Class)

		// The child outlives the context of the question that started it.
		ctx, cancel := context.WithCancel(t.Context())
		_, err = dialogue.Ask(ctx, "first")
		require.NoError(t, err)
		cancel()
		answer, err := dialogue.Ask(t.Context(), "wait")
		require.NoError(t, err)
		require.Equal(t, "wait", answer)

		for _, question := range []string{"work", "after that"} {
			_, err = dialogue.Ask(t.Context(), question)
			require.Equal(t, &sandbox.OverwhelmedError{Cause: "reached the time limit (300ms of a processor)"}, err)
		}
	})
}

var (
	asked   int
	counter = sandbox.RegisterAnswerer("counter", func(mebibytes int) (int, error) {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, mebibytes<<20))
		asked++
		return asked, nil
	})
)

func TestAChildServesDialoguesUntilItHasGrown(t *testing.T) {
	eachModeInTurn(t, func(t *testing.T, box *sandbox.Sandbox) {
		var counts []int
		for _, mebibytes := range []int{0, 0, 80, 0} {
			count, err := counter.Open(box, time.Minute).Ask(t.Context(), mebibytes)
			require.NoError(t, err)
			counts = append(counts, count)
		}
		require.Equal(t, []int{1, 2, 3, 1}, counts)

		process, err := box.Acquire(t.Context(), sandbox.Command{Function: hog, Limits: sandbox.Limits{Memory: 100 << 20}})
		require.NoError(t, err)
		defer process.Close()
		result, err := process.Wait()
		require.NoError(t, err)
		require.Equal(t, sandbox.CapMemory, result.Cap)
	})
}
