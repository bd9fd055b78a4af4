package sandbox_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
)

var (
	shout = sandbox.Register("shout", func(stdin io.Reader, stdout io.Writer) error {
		for lines := bufio.NewScanner(stdin); lines.Scan(); {
			fmt.Fprintln(stdout, strings.ToUpper(lines.Text())+os.Args[1])
		}
		return errors.New("no more input")
	})
	hog = sandbox.Register("hog", func(_ io.Reader, stdout io.Writer) error {
		held := strings.Repeat("x", 300<<20)
		time.Sleep(time.Hour)
		_, err := io.WriteString(stdout, held)
		return err
	})
)

func shell(script string, args ...string) sandbox.Command {
	return sandbox.Command{Argv: append([]string{"bash", "-c", script, "bash"}, args...)}
}

func within(dir string, command sandbox.Command) sandbox.Command {
	command.Dir, command.Writable = dir, []string{dir}
	return command
}

func mustRun(t *testing.T, box *sandbox.Sandbox, command sandbox.Command) sandbox.Result {
	t.Helper()
	result, err := box.Run(t.Context(), command)
	require.NoError(t, err)
	return result
}

func stdout(t *testing.T, box *sandbox.Sandbox, command sandbox.Command) string {
	t.Helper()
	result := mustRun(t, box, command)
	require.True(t, result.OK(), "%s: %s%s", result.Cause(), result.Stdout, result.Stderr)
	return strings.TrimSpace(string(result.Stdout))
}

func unconfined(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.New(sandbox.ModeNone)
	require.NoError(t, err)
	return box
}

// eachMode adds no sandbox at all, under which caps and clean-up hold too.
func eachMode(t *testing.T, test func(*testing.T, *sandbox.Sandbox)) {
	t.Parallel()
	ready.Sandbox(t)
	ready.EachSandbox(t, test)
	t.Run(sandbox.ModeNone, func(t *testing.T) { test(t, unconfined(t)) })
}

func TestStreamsAndExitCodes(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		command := shell(`cat; echo "$WORD" >&2; echo end; exit 7`)
		command.Env, command.Stdin = []string{"WORD=err"}, strings.NewReader("in\n")
		result := mustRun(t, box, command)
		require.Equal(t, []any{"in\nend\n", "err\n", "exited with code 7"}, []any{string(result.Stdout), string(result.Stderr), result.Cause()})

		command.MergeOutput = true
		require.Equal(t, "err\nend\n", string(mustRun(t, box, command).Stdout))
		require.Equal(t, 128+9, mustRun(t, box, shell("kill -9 $$")).ExitCode)
	})
}

func TestCaps(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		script string
		limits sandbox.Limits
		cause  string
	}{
		"time":                  {"sleep 600", sandbox.Limits{Time: 100 * time.Millisecond}, "time limit (timeout after 100ms)"},
		"memory of all summed":  {`for i in 1 2 3 4 5 6; do (printf -v x %8000000s; sleep 600; :) & done; wait`, sandbox.Limits{Memory: 40 * mib}, "memory limit of 40 MiB"},
		"processes":             {"for i in {1..40}; do setsid sleep 600 & done; sleep 600", sandbox.Limits{Processes: 16}, "limit of 16 processes"},
		"stdout":                {"yes", sandbox.Limits{Output: mib}, "output limit of 1 MiB"},
		"stderr":                {"yes >&2", sandbox.Limits{Output: mib}, "output limit of 1 MiB"},
		"output of a quick end": {"echo 0123456789", sandbox.Limits{Output: 10}, "output limit of 10 bytes"},
		"one file":              {"head -c 9M /dev/zero >big; true", sandbox.Limits{Disk: mib}, "disk limit of 1 MiB"},
		"files in its TMPDIR":   {"for i in 1 2 3; do head -c 500K /dev/zero >$TMPDIR/$i; done; sleep 600", sandbox.Limits{Disk: mib}, "disk limit"},
		"empty files":           {"touch {1..300}", sandbox.Limits{Disk: mib}, "disk limit"},
		"files without a name":  {"for i in 1 2 3; do exec {fd}>$i; rm $i; head -c 500K /dev/zero >&$fd; done; sleep 600", sandbox.Limits{Disk: mib}, "disk limit"},
	} {
		t.Run(name, func(t *testing.T) {
			eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
				command := within(t.TempDir(), shell(c.script))
				command.Limits = c.limits
				result := mustRun(t, box, command)
				require.False(t, result.OK())
				require.Contains(t, result.Cause(), c.cause)
				require.LessOrEqual(t, int64(len(result.Stdout)+len(result.Stderr)), c.limits.WithDefaults().Output)
			})
		})
	}
}

func TestWhatIsSharedOrReadOnlyIsNotCharged(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		large := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(large, "file"), make([]byte, 2<<20), 0o600))
		command := shell(`printf -v x %8000000s; for i in {1..20}; do (sleep 0.3; :) & done; wait; echo done`)
		command.ReadOnly, command.Limits = []string{large}, sandbox.Limits{Memory: 100 << 20, Disk: 1 << 20}
		require.Equal(t, "done", stdout(t, box, command))
	})
}

// leaveChild starts a process in a session of its own, without our pipes, that holds a lock for as long as it lives.
const leaveChild = `setsid flock lock sleep 600 <&- >&- 2>&- & until ! flock -n lock true; do sleep 0.01; done; echo locked; `

func lock(t *testing.T, dir string, how int) error {
	file, err := os.Open(filepath.Join(dir, "lock"))
	require.NoError(t, err)
	defer file.Close()
	return syscall.Flock(int(file.Fd()), how)
}

func TestNothingSurvives(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		dir := t.TempDir()
		require.Equal(t, "locked", stdout(t, box, within(dir, shell(leaveChild))))
		require.NoError(t, lock(t, dir, syscall.LOCK_EX|syscall.LOCK_NB), "after an exit")

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		process, err := box.Start(ctx, within(dir, shell(leaveChild+"sleep 600")))
		require.NoError(t, err)
		defer process.Close()
		_, err = bufio.NewReader(process.Stdout).ReadString('\n')
		require.NoError(t, err)
		require.Error(t, lock(t, dir, syscall.LOCK_EX|syscall.LOCK_NB))
		cancel()
		_, err = process.Wait()
		require.ErrorIs(t, err, context.Canceled)
		require.NoError(t, lock(t, dir, syscall.LOCK_EX|syscall.LOCK_NB), "after a cancellation")
	})
}

func TestNothingSurvivesAKilledWorker(t *testing.T) {
	if mode := os.Getenv("TEST_WORKER_MODE"); mode != "" {
		box, err := sandbox.New(mode)
		require.NoError(t, err)
		command := within(os.Getenv("TMPDIR"), shell(leaveChild+"sleep 600"))
		command.Limits.Time = sandbox.NoTimeLimit
		process, err := box.Start(t.Context(), command)
		require.NoError(t, err)
		_, _ = io.Copy(os.Stdout, process.Stdout)
		return
	}
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		dir := t.TempDir()
		worker := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestNothingSurvivesAKilledWorker$")
		worker.Env = []string{"TEST_WORKER_MODE=" + box.Mode(), "TMPDIR=" + dir, "PATH=" + os.Getenv("PATH")}
		said, err := worker.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, worker.Start())
		line, _ := bufio.NewReader(said).ReadString('\n')
		require.Equal(t, "locked\n", line)
		require.NoError(t, worker.Process.Kill())
		require.Error(t, worker.Wait())
		freed := make(chan error, 1)
		go func() { freed <- lock(t, dir, syscall.LOCK_EX) }()
		select {
		case err := <-freed:
			require.NoError(t, err)
		case <-time.After(time.Minute):
			t.Fatal("the detached child outlived its worker")
		}
	})
}

func TestFunction(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		process, err := box.Start(t.Context(), sandbox.Command{Function: shout, Argv: []string{"!"}})
		require.NoError(t, err)
		defer process.Close()
		replies := bufio.NewScanner(process.Stdout)
		for _, word := range []string{"one", "two"} {
			fmt.Fprintln(process.Stdin, word)
			require.True(t, replies.Scan())
			require.Equal(t, strings.ToUpper(word)+"!", replies.Text())
		}
		require.NoError(t, process.Stdin.Close())
		result, err := process.Wait()
		require.NoError(t, err)
		require.Equal(t, []any{1, "no more input\n"}, []any{result.ExitCode, string(result.Stderr)})

		require.Equal(t, sandbox.CapMemory, mustRun(t, box, sandbox.Command{Function: hog, Limits: sandbox.Limits{Memory: 100 << 20}}).Cap)
	})
}

func TestServicesServeAnyNumberOfRuns(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		first, second := serve(t, box, "first"), serve(t, box, "second")
		command := shell(`curl -sS "$1" "$2"`, first.URL, second.URL)
		command.Services = []*sandbox.Service{first, second}
		for range 2 {
			require.Equal(t, "firstsecond", stdout(t, box, command))
		}
	})
}

func serve(t *testing.T, box *sandbox.Sandbox, answer string) *sandbox.Service {
	t.Helper()
	service, err := box.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }))
	require.NoError(t, err)
	t.Cleanup(service.Close)
	return service
}

func TestOurOwnFaultIsNeverTheProgramsFailure(t *testing.T) {
	eachMode(t, func(t *testing.T, box *sandbox.Sandbox) {
		gone := filepath.Join(t.TempDir(), "gone")
		for _, command := range []sandbox.Command{
			{Argv: []string{gone}}, {Argv: []string{"gone"}}, {Argv: []string{"true"}, Dir: gone}, {Argv: []string{"true"}, ReadOnly: []string{gone}},
		} {
			_, err := box.Run(t.Context(), command)
			require.Error(t, err)
			require.Equal(t, run.ClassSandbox, run.FaultOf(err).Class, "%v", err)
		}
	})
}

func TestChoiceOfMechanism(t *testing.T) {
	_, err := sandbox.New("docker")
	require.ErrorContains(t, err, "not one of auto")

	// This is how bubblewrap fails in a container.
	bin := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(bin, "bwrap"), []byte("#!/bin/sh\necho no namespaces >&2; exit 1"), 0o700))
	t.Setenv("PATH", bin)
	_, err = sandbox.New(sandbox.ModeBubblewrap)
	require.ErrorAs(t, err, new(*input.Error))
	require.ErrorContains(t, err, "--sandbox none")

	landlock := openMode(t, sandbox.ModeLandlock)
	require.ErrorContains(t, err, "no namespaces")
	require.Equal(t, landlock.Mode(), openMode(t, sandbox.ModeAuto).Mode())
	require.NotEmpty(t, landlock.Gaps())
}

func TestReadFileStaysInItsFolder(t *testing.T) {
	dir, secret := t.TempDir(), secretFile(t, t.TempDir())
	require.NoError(t, os.Symlink(secret, filepath.Join(dir, "link")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "file"), []byte("four"), 0o600))
	for _, name := range []string{"link", "pipe", "."} {
		_, err := sandbox.ReadFile(dir, name, 100)
		require.Error(t, err, name)
	}
	_, err := sandbox.ReadFile(dir, "file", 3)
	require.ErrorIs(t, err, sandbox.ErrTooLarge)
	data, err := sandbox.ReadFile(dir, "file", 4)
	require.NoError(t, err)
	require.Equal(t, "four", string(data))
}
