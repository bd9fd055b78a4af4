// Package deploy_test holds the manifests to a real API server, and runs their containers' commands as processes.
package deploy_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"aievals/internal/parts/program"
	"aievals/internal/testenv"
)

// patience ends a hang, and measures nothing.
const patience = 4 * time.Minute

// TestMain puts the images' programs on the PATH, as copies of the test binary.
func TestMain(m *testing.M) {
	program.Add()
	testscript.Main(m, map[string]func(){
		"ai-evals":    func() { program.Main(os.Args[0]) },
		"producer":    func() { program.Main(os.Args[0]) },
		"worker":      func() { program.Main(os.Args[0]) },
		"aggregator":  func() { program.Main(os.Args[0]) },
		"nats-server": natsServer,
	})
}

func natsServer() {
	check := func(err error) {
		if err != nil {
			server.PrintAndDie(err.Error())
		}
	}
	options, err := server.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil)
	check(err)
	node, err := server.NewServer(options)
	check(err)
	node.ConfigureLogger()
	node.Start()
	node.WaitForShutdown()
}

// installed finds a file that scripts/setup-deploy-tests leaves.
func installed(t *testing.T, name string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		testenv.Missing(t, "Kubernetes' servers need Linux")
	}
	cache, err := os.UserCacheDir()
	path := filepath.Join(cache, "ai-evals-ci", "deploy", name)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		testenv.Missing(t, "%s is not installed: run scripts/setup-deploy-tests", filepath.Base(name))
	}
	return path
}

func needPrograms(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			testenv.Missing(t, "%s is not on the PATH", name)
		}
	}
}

// bare makes a command that knows nothing of the user's clusters, engines or git settings.
func bare(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", cmd, stderr.String())
	return string(stdout)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// poll is for what gives no signal, such as a probe.
func poll(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "never happened: %s", what)
	}
}

// process is a program under way, in a group of its own. Its log is shown if the test fails.
type process struct {
	t     *testing.T
	cmd   *exec.Cmd
	ended chan struct{}

	mutex   sync.Mutex
	written strings.Builder
}

func launch(t *testing.T, name string, cmd *exec.Cmd) *process {
	p := &process{t: t, cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p, p, &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.kill()
		if log := p.log(); t.Failed() {
			t.Logf("%s:\n%s", name, log[max(0, len(log)-3000):])
		}
		require.NotContains(t, p.log(), "DATA RACE")
	})
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.written.Write(data)
}

func (p *process) log() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.written.String()
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) kill() {
	if p.running() {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	}
	<-p.ended
}

// await fails at once if the process ends first.
func (p *process) await(what string, done func() bool) {
	p.t.Helper()
	poll(p.t, what, func() bool {
		require.True(p.t, p.running(), "%s ended before: %s", p.cmd, what)
		return done()
	})
}

func (p *process) exits(code int) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		require.FailNow(p.t, "it never ended", p.cmd.String())
	}
	require.Equal(p.t, code, p.cmd.ProcessState.ExitCode(), p.cmd.String())
}
