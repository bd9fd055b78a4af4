package sandbox_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
)

func TestAPauseIsNotTheCodesTime(t *testing.T) {
	t.Parallel()
	if !inChild(t) {
		return
	}
	box, runs := openMode(t, sandbox.ModeAuto), 0
	result, err := sandbox.Undisturbed(func() (sandbox.Result, error) {
		command := shell("read -r line")
		command.Limits.Time = 3 * time.Second
		process, err := box.Start(t.Context(), command)
		require.NoError(t, err)
		defer process.Close()
		if runs++; runs == 1 {
			require.NoError(t, exec.Command("sh", "-c", fmt.Sprintf("kill -STOP %d; sleep 4; kill -CONT %[1]d", os.Getpid())).Run())
		}
		_, _ = io.WriteString(process.Stdin, "go on\n")
		result, err := process.Wait()
		require.True(t, result.OK(), result.Cause())
		return result, err
	}, func(result sandbox.Result) bool { return result.Cap == sandbox.CapTime })
	require.NoError(t, err)
	require.Less(t, result.Elapsed, 3*time.Second)
	require.Equal(t, 2, runs, "the code's own timeouts may have expired in the pause")
}

func TestWhatNeverEndsRunsOutOfTime(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		for _, script := range []string{
			"while :; do :; done", "while :; do /bin/true; done", "while :; do sleep 0.01; done", "kill -STOP $$",
			"for _ in {1..8}; do while :; do :; done & done; wait",
		} {
			command := shell(script)
			command.Limits.Time = 100 * time.Millisecond
			require.Equal(t, sandbox.CapTime, mustRun(t, box, command).Cap, script)
		}
	})
}
