package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// usage is what one or more processes took, with the children that they waited for.
type usage struct {
	WallSeconds float64 `json:"wall_seconds"`
	CPUSeconds  float64 `json:"cpu_seconds"`
	PeakMiB     float64 `json:"peak_mib"`
}

// beside adds a server that ran during u.
func (u usage) beside(server usage) usage {
	return usage{u.WallSeconds, u.CPUSeconds + server.CPUSeconds, u.PeakMiB + server.PeakMiB}
}

// program is the path of a main package that has been built.
func (b *bench) program(name string) string {
	return filepath.Join(b.work, "bin", name)
}

// build compiles each program in its own module, so that ai-evals has the libraries that it ships with.
func (b *bench) build(ctx context.Context, programs []string) error {
	for _, program := range slices.Compact(slices.Sorted(slices.Values(programs))) {
		if _, _, err := timed(exec.CommandContext(ctx, "go", "build", "-C", filepath.Join("../..", program), "-o", b.program("")+"/")); err != nil {
			return fmt.Errorf("build %s, from the folder tools/perf: %w", program, err)
		}
	}
	return nil
}

// folder makes a new, empty one in the scratch folder.
func (b *bench) folder() (string, error) {
	return os.MkdirTemp(b.work, "")
}

// command runs in dir, which is also its HOME, and inherits no variable but PATH.
func command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "LANG=C.UTF-8", keyVariable + "=dummy"}
	return cmd
}

// timed runs a command to its end. Exit codes other than 0 and those listed are errors.
func timed(cmd *exec.Cmd, expected ...int) (stdout []byte, used usage, err error) {
	p, err := start(cmd)
	if err != nil {
		return nil, usage{}, err
	}
	<-p.ended
	if code := cmd.ProcessState.ExitCode(); code != 0 && !slices.Contains(expected, code) {
		return nil, usage{}, p.failure(cmd.ProcessState.String())
	}
	return []byte(p.stdout.String()), p.used, nil
}

type process struct {
	cmd            *exec.Cmd
	stdout, stderr transcript
	ended          chan struct{}
	// used is set once ended is closed.
	used usage
}

func start(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// The kernel starts a child's peak at its parent's, so that of a small child is read while it lives.
	inherited := peakMiB("self")
	exited, sampled := make(chan struct{}), make(chan float64)
	go func() { sampled <- samplePeak(cmd.Process.Pid, exited) }()
	go func() {
		defer close(p.ended)
		_ = cmd.Wait() // ProcessState has the outcome.
		state := cmd.ProcessState
		p.used = usage{WallSeconds: time.Since(started).Seconds(), CPUSeconds: (state.UserTime() + state.SystemTime()).Seconds()}
		close(exited)
		p.used.PeakMiB = <-sampled
		if reported := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024; reported > inherited {
			p.used.PeakMiB = reported
		}
	}()
	return p, nil
}

func samplePeak(pid int, exited <-chan struct{}) (peak float64) {
	for started := time.Now(); ; {
		peak = max(peak, peakMiB(strconv.Itoa(pid)))
		select {
		case <-exited:
			return peak
		case <-time.After(min(time.Since(started)/20+time.Millisecond/2, 200*time.Millisecond)):
		}
	}
}

// peakMiB is 0 for a process that has ended.
func peakMiB(pid string) float64 {
	var kib float64
	_, _ = fmt.Sscan(procField(filepath.Join("/proc", pid, "status"), "VmHWM"), &kib)
	return kib / 1024
}

// procField reads a line of the form NAME: VALUE, and is empty if there is none.
func procField(path, name string) string {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// serve starts a server, and waits until it has printed ready.
func serve(cmd *exec.Cmd, ready string) (*process, error) {
	p, err := start(cmd)
	if err != nil {
		return nil, err
	}
	for !strings.Contains(p.stdout.String()+p.stderr.String(), ready) {
		select {
		case <-p.ended:
			return nil, p.failure("ended before it was ready")
		case <-time.After(5 * time.Millisecond):
		}
	}
	return p, nil
}

// stop may be called again.
func (p *process) stop() usage {
	_ = p.cmd.Process.Kill() // It fails only for one that has ended.
	<-p.ended
	return p.used
}

func (p *process) failure(what string) error {
	output := p.stdout.String() + p.stderr.String()
	return fmt.Errorf("%s: %s\n%s", filepath.Base(p.cmd.Path), what, output[max(0, len(output)-2000):])
}

// transcript is a buffer that may be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

// writeFiles fills dir from a map of relative paths.
func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
