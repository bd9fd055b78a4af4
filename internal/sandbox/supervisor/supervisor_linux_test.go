package supervisor

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// caller plays ai-evals to a supervisor, which the test's own binary becomes under that name.
type caller struct {
	t       *testing.T
	process *exec.Cmd
	control *os.File
	answers *bufio.Reader
}

func call(t *testing.T) *caller {
	t.Parallel()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	ours, theirs := os.NewFile(uintptr(pair[0]), "ours"), os.NewFile(uintptr(pair[1]), "theirs")
	defer theirs.Close()
	process := &exec.Cmd{Path: "/proc/self/exe", Args: []string{Name}, ExtraFiles: []*os.File{theirs}}
	require.NoError(t, process.Start())
	t.Cleanup(func() {
		ours.Close()
		require.NoError(t, process.Wait())
	})
	return &caller{t, process, ours, bufio.NewReader(ours)}
}

// order returns the code's output, which ends when the last of its processes has.
func (c *caller) order(script string, adjust func(*Plan)) io.Reader {
	dir := c.t.TempDir()
	plan := &Plan{
		Path: "/bin/sh", Argv: []string{"sh", "-c", script}, Env: []string{"PATH=/usr/bin:/bin"}, Dir: dir, Writable: []string{dir},
		Memory: 1 << 30, Processes: 16, Disk: 1 << 20,
	}
	if adjust != nil {
		adjust(plan)
	}
	output, theirs, err := os.Pipe()
	require.NoError(c.t, err)
	defer theirs.Close()
	c.t.Cleanup(func() { output.Close() })
	message, rights := Order(plan, []*os.File{theirs, theirs})
	require.NoError(c.t, syscall.Sendmsg(int(c.control.Fd()), message, rights, nil, 0))
	return output
}

func (c *caller) verdict() (verdict Verdict) {
	line, err := c.answers.ReadString('\n')
	require.NoError(c.t, err)
	require.NoError(c.t, json.Unmarshal([]byte(strings.TrimPrefix(line, string(Started))), &verdict))
	return verdict
}

func TestEachPlanGetsAVerdictOfItsOwn(t *testing.T) {
	c := call(t)
	for script, want := range map[string]Verdict{
		"exit 3":                      {ExitCode: 3},
		"kill -TERM $$":               {ExitCode: 143},
		"setsid sleep 600 & exit 0":   {},
		"touch $(seq 300); sleep 600": {ExitCode: 137, Cap: CapDisk},
		"for _ in $(seq 20); do sleep 600 & done; wait": {ExitCode: 137, Cap: CapProcesses},
	} {
		output := c.order(script, nil)
		got := c.verdict()
		require.Equal(t, want, Verdict{ExitCode: got.ExitCode, Cap: got.Cap, Fault: got.Fault}, script)
		_, err := io.ReadAll(output)
		require.NoError(t, err)
	}
	c.order("", func(plan *Plan) { plan.Path = "/no/such/program" })
	require.Contains(t, c.verdict().Fault, "start /no/such/program")
	c.order("sleep 600", func(plan *Plan) { plan.Memory = 1 })
	require.Equal(t, CapMemory, c.verdict().Cap)
}

func TestWhatWasWrittenCountsThoughItIsGone(t *testing.T) {
	c := call(t)
	for range 2 {
		c.order("head -c 500000 /dev/zero > file; rm file", nil)
		require.InDelta(t, 500000, c.verdict().Written, 1000)
	}
}

func TestCodeThatTouchesItsTemporaryFolderIsNotSpotless(t *testing.T) {
	c, dir := call(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kept"), nil, 0o644))
	reuse := func(plan *Plan) { plan.Reuse, plan.Dir, plan.Writable = true, dir, []string{dir} }
	c.order("cat kept", reuse)
	require.True(t, c.verdict().Spotless)
	c.order("chmod +x kept", reuse)
	require.False(t, c.verdict().Spotless)
}

func TestHangingUpKillsTheCode(t *testing.T) {
	c := call(t)
	output := bufio.NewReader(c.order("setsid sleep 600 & echo up; while :; do :; done", nil))
	_, err := output.ReadString('\n')
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		now := Observe(c.process.Process.Pid, false)
		return now.Working > 0 && now.Spent > 0
	}, time.Minute, WatchInterval)

	require.NoError(t, syscall.Shutdown(int(c.control.Fd()), syscall.SHUT_WR))
	require.Equal(t, 137, c.verdict().ExitCode)
	require.Zero(t, Observe(c.process.Process.Pid, false))
}
