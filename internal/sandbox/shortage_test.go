package sandbox_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/testenv"
)

// The code plays the kernel, since a test may not use up the machine's memory.
func TestAKillForTheMachinesMemoryIsNotTheCodesDoing(t *testing.T) {
	t.Parallel()
	box, dir := openMode(t, sandbox.ModeAuto), t.TempDir()
	box.CountKillsIn(filepath.Join(dir, "vmstat"))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "vmstat"), []byte("pgfault 1\noom_kill 4\n"), 0o644))

	byItself := mustRun(t, box, within(dir, shell(`printf 'pgfault 2\noom_kill 4\n' >vmstat; kill -9 $$`)))
	require.Equal(t, 137, byItself.ExitCode)

	for _, ending := range []string{"5\\n' >vmstat; kill -9 $$", "6\\n' >vmstat; (kill -9 $BASHPID) || echo wrong"} {
		_, err := box.Run(t.Context(), within(dir, shell("printf 'oom_kill "+ending)))
		require.ErrorContains(t, err, "the machine ran out of memory")
		require.Equal(t, run.ClassSandbox, run.FaultOf(err).Class)
	}
}

// inChild reports whether this is the test's own process. If not, it has run that, under the wrapper, to its end.
func inChild(t *testing.T, wrapper ...string) bool {
	t.Helper()
	if os.Getenv("TEST_SANDBOX_CHILD") == t.Name() {
		return true
	}
	argv := append(wrapper, os.Args[0], "-test.run=^"+t.Name()+"$")
	child := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	child.Env = append(os.Environ(), "TEST_SANDBOX_CHILD="+t.Name())
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return false
}

func requireShortages(t *testing.T, scripts map[string]string) {
	t.Helper()
	box := openMode(t, sandbox.ModeAuto)
	for script, want := range scripts {
		result, err := box.Run(t.Context(), shell(script))
		if want == "" {
			require.NoError(t, err, script)
			require.Equal(t, 1, result.ExitCode, script)
		} else {
			require.ErrorContains(t, err, "the machine ran out of "+want, script)
		}
	}
}

func TestAFullDiskIsNotTheCodesDoing(t *testing.T) {
	t.Parallel()
	if err := exec.Command("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "small", t.TempDir()).Run(); err != nil {
		testenv.Missing(t, "unshare cannot make a private mount: %v", err)
	}
	const mount = `mount -t tmpfs -o size=5m,nr_inodes=200 small "$0" && TMPDIR=$0 exec "$@"`
	if inChild(t, "unshare", "--map-root-user", "--mount", "sh", "-c", mount, t.TempDir()) {
		requireShortages(t, map[string]string{
			"head -c 20M /dev/zero > big":                         "disk",
			"head -c 20M /dev/zero > big 2> /dev/null; rm big":    "disk",
			"touch {1..500} 2> /dev/null":                         "disk",
			"mkdir d; touch d/{1..500}; rm -r d":                  "disk",
			"head -c 1M /dev/zero > small; touch {1..50}; exit 1": "",
		})
	}
}

func TestALowUlimitIsNotTheCodesDoing(t *testing.T) {
	t.Parallel()
	if inChild(t, "bash", "-c", `ulimit -n 200 -f 1000 && exec "$@"`, "bash") {
		requireShortages(t, map[string]string{
			"for _ in {1..500}; do exec {fd}< /dev/null; done": "file descriptors",
			"head -c 2M /dev/zero > big":                       "room for large files",
			"exit 1":                                           "",
		})
	}
}
