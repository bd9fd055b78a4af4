package sandbox_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
)

// The code plays the kernel, since a test may not use up the machine's memory.
func TestAKillForTheMachinesMemoryIsNotTheCodesDoing(t *testing.T) {
	t.Parallel()
	box, dir := openMode(t, sandbox.ModeAuto), t.TempDir()
	box.CountKillsIn(filepath.Join(dir, "vmstat"))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "vmstat"), []byte("pgfault 1\noom_kill 4\n"), 0o644))

	byItself := mustRun(t, box, within(dir, shell(`printf 'pgfault 2\noom_kill 4\n' >vmstat; kill -9 $$`)))
	require.Equal(t, 137, byItself.ExitCode)
	beside := mustRun(t, box, within(dir, shell(`printf 'pgfault 2\noom_kill 5\n' >vmstat; exit 1`)))
	require.Equal(t, 1, beside.ExitCode)

	_, err := box.Run(t.Context(), within(dir, shell(`printf 'pgfault 2\noom_kill 6\n' >vmstat; kill -9 $$`)))
	require.ErrorContains(t, err, "the machine ran out of memory")
	require.Equal(t, run.ClassSandbox, run.FaultOf(err).Class)
}
