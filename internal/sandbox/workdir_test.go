package sandbox_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
)

// These tests do not run in parallel, because the end of any other test closes the idle sandboxes.
func eachModeInTurn(t *testing.T, test func(*testing.T, *sandbox.Sandbox)) {
	for _, mode := range []string{sandbox.ModeBubblewrap, sandbox.ModeLandlock} {
		t.Run(mode, func(t *testing.T) { test(t, ready.Mode(t, mode)) })
	}
}

func inWorkDir(t *testing.T, box *sandbox.Sandbox, command sandbox.Command) (result sandbox.Result, dir string) {
	t.Helper()
	work, err := box.WorkDir(command.ReadOnly, command.Writable)
	require.NoError(t, err)
	defer work.Close()
	result, err = work.Run(t.Context(), command)
	require.NoError(t, err)
	return result, work.Dir
}

func TestTheNextWorkDirMeetsNothingOfTheLast(t *testing.T) {
	const survey = `import resource
print([(os.listdir(d), os.stat(d).st_mode, os.listxattr(d), os.stat(d).st_mtime > 9) for d in (".", os.environ["HOME"]) if d != "/tmp"])
print([n for n in os.listdir(os.environ["HOME"]) if not n.startswith("ai-evals-run-")], os.stat(os.environ["HOME"]).st_mtime > 9)
print(os.nice(0), os.sched_getaffinity(0), resource.getrlimit(resource.RLIMIT_NOFILE), os.listdir("/proc/self/fd"))
if os.getppid() == 1: socket.socket().bind(("127.0.0.1", 8000))`
	eachModeInTurn(t, func(t *testing.T, box *sandbox.Sandbox) {
		first, _ := inWorkDir(t, box, python(t, survey))
		require.True(t, first.OK(), "%s", first.Stderr)
		for code, reused := range map[string]bool{
			`os.makedirs("a/b"); open("a/b/file", "w"); os.symlink("/", "link"); os.utime(".", (1, 1))`:                  true,
			`os.nice(5); os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); os.system("setsid sleep 600 &")`:       true,
			"for t in os.listdir(f'/proc/{os.getppid()}/task'):\n try: os.setpriority(0, int(t), 9)\n except OSError: 0": true,
			`open(os.environ["HOME"] + "/note", "w")`:                                                                    false,
			`os.utime(os.environ["HOME"], (1, 1))`:                                                                       false,
			`os.chmod(".", 0o777)`:                                                                                       false,
			"try: os.setxattr('.', 'user.note', b'x')\nexcept OSError: os.chmod('.', 0o777)":                             false,
			`if os.getppid() != 1: sys.exit(os.chmod(".", 0o777))
s = socket.create_server(("127.0.0.1", 8000)); c = socket.create_connection(("127.0.0.1", 8000)); s.accept()[0].close()`: false,
		} {
			result, dir := inWorkDir(t, box, python(t, code))
			require.True(t, result.OK(), "%s: %s", code, result.Stderr)
			next, nextDir := inWorkDir(t, box, python(t, survey))
			require.Equal(t, string(first.Stdout), string(next.Stdout)+string(next.Stderr), code)
			require.Equal(t, reused, dir == nextDir, code)
		}
	})
}

func TestAWorkDirHasOnlyItsOwnGrants(t *testing.T) {
	eachModeInTurn(t, func(t *testing.T, box *sandbox.Sandbox) {
		folder := filepath.Join(t.TempDir(), "granted")
		read := shell(`cat "$1"`, secretFile(t, folder))
		granted := read
		granted.ReadOnly = []string{folder}
		for range 2 {
			result, _ := inWorkDir(t, box, granted)
			require.Equal(t, secret, string(result.Stdout))
			result, _ = inWorkDir(t, box, read)
			require.False(t, result.OK())
			// A kept sandbox must not go on showing a folder that has been replaced.
			require.NoError(t, os.RemoveAll(folder))
			secretFile(t, folder)
		}

		// The port comes and goes with the command, also in a sandbox that is used again.
		service := serve(t, box, "answer")
		idle := shell("true")
		idle.Services = []*sandbox.Service{service}
		_, dir := inWorkDir(t, box, idle)
		_, again := inWorkDir(t, box, idle)
		result, third := inWorkDir(t, box, shell(`curl -s "$1"`, service.URL))
		require.Equal(t, []string{dir, dir, ""}, []string{again, third, string(result.Stdout)})

		other, err := box.WorkDir(nil, nil)
		require.NoError(t, err)
		defer other.Close()
		result, _ = inWorkDir(t, box, shell(`cat "$1"`, secretFile(t, other.Dir)))
		require.False(t, result.OK())
	})
}

func TestCapsHoldInARoomThatIsUsedAgain(t *testing.T) {
	eachModeInTurn(t, func(t *testing.T, box *sandbox.Sandbox) {
		for script, want := range map[string]sandbox.Cap{
			"touch {1..300}":                              sandbox.CapDisk,
			"printf -v x %60000000s; sleep 600; :":        sandbox.CapMemory,
			"for i in {1..40}; do sleep 600 & done; wait": sandbox.CapProcesses,
			"yes": sandbox.CapOutput,
		} {
			_, before := inWorkDir(t, box, shell("true"))
			command := shell(script)
			command.Limits = sandbox.Limits{Disk: 1 << 20, Memory: 50 << 20, Processes: 16, Output: 1 << 20}
			result, dir := inWorkDir(t, box, command)
			require.Equal(t, []any{before, want}, []any{dir, result.Cap})
			require.NoDirExists(t, dir)
		}
		_, dir := inWorkDir(t, box, shell("true"))
		sandbox.CloseIdle()
		require.NoDirExists(t, filepath.Dir(dir))
	})
}

func TestLandlockNamesWhatOnlyBubblewrapAllows(t *testing.T) {
	t.Parallel()
	name := "/tmp/" + filepath.Base(filepath.Dir(t.TempDir())) + ".note"
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		for code, want := range map[string]string{
			"try: open(arg, 'w')\nexcept OSError: pass":                                        "create " + name,
			`os.chdir("/tmp"); os.makedirs(arg[5:] + "/inner")`:                                "create " + name,
			`os.system("touch a; mv a " + arg)`:                                                "create " + name,
			`import multiprocessing; multiprocessing.Lock()`:                                   "create /dev/shm/",
			`socket.create_server(("127.0.0.1", 0))`:                                           "listen on a port",
			`os.system("mkdir -p $PWD/a $TMPDIR/b; mktemp; touch /usr/a /tmp/no/such/folder")`: "",
		} {
			command := python(t, code, name)
			command.NoteRefusals = true
			result, _ := inWorkDir(t, box, command)
			if box.Mode() == sandbox.ModeBubblewrap || want == "" {
				require.True(t, result.OK(), "%s: %s", code, result.Stderr)
				require.Empty(t, result.Refused, code)
			} else {
				require.True(t, strings.HasPrefix(result.Refused, want), "%s: %q", code, result.Refused)
			}
			require.NoFileExists(t, name)
		}
	})
}

func TestAWorkDirInSharedMemoryIsCountedOnceAndUsedAgain(t *testing.T) {
	box := ready.Mode(t, sandbox.ModeBubblewrap)
	t.Setenv("TMPDIR", "/dev/shm")
	sandbox.CloseIdle()
	defer sandbox.CloseIdle()
	command := shell("head -c 700000 /dev/zero >file")
	command.Limits.Disk = 1 << 20
	result, dir := inWorkDir(t, box, command)
	require.True(t, result.OK(), result.Cause())
	require.True(t, strings.HasPrefix(dir, "/dev/shm/"), dir)
	_, next := inWorkDir(t, box, command)
	require.Equal(t, dir, next)
}
