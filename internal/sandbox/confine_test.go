package sandbox_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
	"aievals/internal/testenv"
	"aievals/internal/testenv/ready"
)

// Each probe here aims at a file, process or listener that the test made. It is also run unconfined, where it must
// succeed: a probe that could never work would prove nothing.

const secret = "the-secret"

func secretFile(t *testing.T, dir string) string {
	t.Helper()
	file := filepath.Join(dir, "secret")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	require.NoError(t, os.WriteFile(file, []byte(secret), 0o600))
	return file
}

func openMode(t *testing.T, mode string, hidden ...string) *sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.New(mode, hidden...)
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	return box
}

// eachKernel adds the oldest Landlock, where the filter has most to make up for.
func eachKernel(t *testing.T, test func(*testing.T, *sandbox.Sandbox)) {
	t.Parallel()
	ready.EachSandbox(t, test)
	t.Run("landlock 1", func(t *testing.T) {
		box := openMode(t, sandbox.ModeLandlock)
		box.AsLandlock(1)
		test(t, box)
	})
}

func python(t *testing.T, code string, args ...string) sandbox.Command {
	t.Helper()
	program, err := ready.Toolchain(t).Python(t.Context())
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	argv := []string{program.Path, "-I", "-S", "-c", "import os, socket, sys; arg = sys.argv[-1]\n" + code}
	return sandbox.Command{Argv: append(argv, args...), ReadOnly: program.Files}
}

func requireDenied(t *testing.T, box *sandbox.Sandbox, command sandbox.Command) {
	t.Helper()
	result := mustRun(t, box, command)
	require.False(t, result.OK(), "%q was allowed: %s", command.Argv, result.Stdout)
	require.Empty(t, result.Cap)
	stdout(t, unconfined(t), command)
}

func TestFilesAreClosed(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		for _, script := range []string{`cat "$1"`, `ls "${1%/*}"`, `ln -s "$1" link; cat link`, `ln -f "$1" hard`, `chmod 644 "$1"`} {
			requireDenied(t, box, within(t.TempDir(), shell(script, secretFile(t, t.TempDir()))))
		}
		for _, code := range []string{
			`open(arg, "a")`, `os.remove(arg)`, `os.truncate(arg, 0)`, `os.open(arg, os.O_RDONLY | os.O_TRUNC)`, `open(arg + "2", "w")`,
			`os.fchmod(os.open(arg, os.O_RDONLY), 0o644)`, `os.symlink(arg, "link"); os.chmod("link", 0o644)`,
		} {
			file := secretFile(t, t.TempDir())
			command := python(t, fmt.Sprintf("assert open(arg).read() == %q; print('read')\n%s", secret, code), file)
			command.ReadOnly = append([]string{filepath.Dir(file)}, command.ReadOnly...)
			require.Equal(t, "read\n", string(mustRun(t, box, command).Stdout))
			requireDenied(t, box, command)
		}
	})
}

func TestOrdinaryWorkIsPossible(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		require.Equal(t, "ran\n750\n143", stdout(t, box, within(t.TempDir(), shell(`set -e
			echo 'echo run' >tool; chmod 750 tool; sed -i s/run/ran/ tool; cp -p tool "$HOME/copy"; "$HOME/copy"; stat -c %a "$HOME/copy"
			mkdir -p a/b; tar -cf all.tar tool; tar -C a/b -xf all.tar; cat <(echo >/dev/null)
			sleep 600 & kill $!; wait $! || echo $?`))))
	})
}

func TestHiddenInsideAGrantedFolder(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		share := t.TempDir()
		open, lone := secretFile(t, filepath.Join(share, "open")), secretFile(t, filepath.Join(share, "bin"))
		project := filepath.Join(share, "deep", "project")
		hidden, cached := secretFile(t, project), secretFile(t, filepath.Join(project, "cache"))
		require.NoError(t, os.Symlink(project, filepath.Join(share, "link")))
		box = openMode(t, box.Mode(), project, lone)
		read := func(file string) sandbox.Command {
			command := shell(`grep -q `+secret+` "$1"`, file)
			command.ReadOnly = []string{share, filepath.Dir(cached)}
			return command
		}
		stdout(t, box, read(open))
		stdout(t, box, read(cached))
		for _, file := range []string{hidden, lone, filepath.Join(share, "link", "secret")} {
			requireDenied(t, box, read(file))
		}
	})
}

func TestOurBinaryIsClosed(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		binary, err := os.Executable()
		require.NoError(t, err)
		for _, path := range []string{binary, "/proc/" + strconv.Itoa(os.Getpid()) + "/exe"} {
			command := shell(`head -c 4 "$1" | grep -q ELF`, path)
			command.ReadOnly = []string{filepath.Dir(binary)}
			requireDenied(t, box, command)
		}
		// Its parent is the supervisor, which is that binary too. A duplicate stays open across exec.
		inherited, err := syscall.Dup(0)
		require.NoError(t, err)
		defer syscall.Close(inherited)
		require.Equal(t, "0 1 2 3", stdout(t, box, shell(`for f in /proc/$PPID/exe /proc/$PPID/fd/4 /proc/$PPID/task/*/exe; do head -c 4 $f; done; echo $(ls /proc/self/fd)`)))
	})
}

func TestOtherProcessesAreClosed(t *testing.T) {
	eachKernel(t, func(t *testing.T, box *sandbox.Sandbox) {
		other := exec.CommandContext(t.Context(), "sleep", "600")
		other.Env = []string{"KEY=" + secret}
		require.NoError(t, other.Start())
		defer func() { _, _ = other.Process.Kill(), other.Wait() }()
		for _, code := range []string{
			`assert "` + secret + `" in open(f"/proc/{arg}/environ").read()`,
			`import signal; os.kill(int(arg), signal.SIGCONT)`,
			`import resource; resource.prlimit(int(arg), resource.RLIMIT_CORE, (0, 0))`,
			`os.setpriority(os.PRIO_PROCESS, int(arg), 19)`,
		} {
			requireDenied(t, box, python(t, code, strconv.Itoa(other.Process.Pid)))
		}
		require.Equal(t, "alive", stdout(t, box, shell(`for s in TERM SEGV STOP KILL; do kill -$s $PPID; done; sleep 0.1; echo alive`)))
		require.Contains(t, stdout(t, box, shell("grep CapPrm /proc/self/status")), "0000000000000000")
		require.ElementsMatch(t, strings.Fields("PATH HOME TMPDIR LANG TZ"), strings.Fields(stdout(t, box, shell(`tr '\0' '\n' </proc/$$/environ | cut -d= -f1`))))
	})
}

func TestNetworkIsClosed(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		tcp, err := net.Listen("tcp4", "127.0.0.1:0")
		require.NoError(t, err)
		defer tcp.Close()
		udp, err := net.ListenPacket("udp4", "127.0.0.1:0")
		require.NoError(t, err)
		defer udp.Close()
		dir, err := os.MkdirTemp("", "socket")
		require.NoError(t, err)
		defer os.RemoveAll(dir)
		byPath, err := net.Listen("unix", filepath.Join(dir, "stream"))
		require.NoError(t, err)
		defer byPath.Close()
		datagrams, err := net.ListenPacket("unixgram", filepath.Join(dir, "datagram"))
		require.NoError(t, err)
		defer datagrams.Close()
		abstract, err := net.Listen("unix", "@"+dir)
		require.NoError(t, err)
		defer abstract.Close()

		address := fmt.Sprintf(`("127.0.0.1", %d)`, tcp.Addr().(*net.TCPAddr).Port)
		for _, code := range []string{
			`socket.create_connection(` + address + `)`,
			`socket.socket().sendto(b"x", socket.MSG_FASTOPEN, ` + address + `)`,
			// With nobody listening, the second send fails.
			fmt.Sprintf(`s = socket.socket(type=socket.SOCK_DGRAM); s.connect(("127.0.0.1", %d))
for _ in range(20): s.send(b"x"); os.sched_yield()`, udp.LocalAddr().(*net.UDPAddr).Port),
			`socket.socket(socket.AF_UNIX).connect(arg + "/stream")`,
			`socket.socket(socket.AF_UNIX).connect("\0" + arg)`,
			`socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", arg + "/datagram")`,
		} {
			requireDenied(t, box, python(t, code, dir))
		}

		mine, others := serve(t, box, "mine"), serve(t, box, "others")
		command := shell(`curl -s "$1" "$2"; true`, mine.URL, others.URL)
		command.Services = []*sandbox.Service{mine}
		require.Equal(t, "mine", stdout(t, box, command))
	})
}

func TestLandlockSocketsCannotLeaveLoopback(t *testing.T) {
	t.Parallel()
	require.Equal(t, "lo held", stdout(t, openMode(t, sandbox.ModeLandlock), python(t, `
s = socket.socket()
print(s.getsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, 16).rstrip(b"\0").decode(), end=" ")
try: s.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"")
except PermissionError: print("held")`)))
}
