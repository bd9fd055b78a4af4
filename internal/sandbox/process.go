package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"aievals/internal/run"
	"aievals/internal/sandbox/supervisor"
)

// killGrace is how long a supervisor has to clean up and answer, once told to.
const killGrace = 30 * time.Second

// goOutOfMemory is how a Function dies when it asks for more at once than the kernel will map.
var goOutOfMemory = regexp.MustCompile(`(?m)^fatal error: (runtime: )?(out of memory|cannot allocate memory)`)

// Process is a running Command.
type Process struct {
	// Stdin and Stdout are pipes. Stdout ends when the program has, and stays readable until Close.
	Stdin  io.WriteCloser
	Stdout io.Reader

	cmd            *exec.Cmd
	control        *net.UnixConn
	stdout, stderr *os.File
	listeners      []net.Listener
	limits         Limits
	output         atomic.Int64
	kill           sync.Once

	done   chan struct{}
	result Result
	err    error
}

// Run runs a command to its end. An error is the context's, or else a *run.Fault of ClassSandbox: never the program's
// doing, which is in the Result.
func (s *Sandbox) Run(ctx context.Context, command Command) (Result, error) {
	process, err := s.Start(ctx, command)
	if err != nil {
		return Result{}, err
	}
	defer process.Close()
	go func() {
		if command.Stdin != nil {
			_, _ = io.Copy(process.Stdin, command.Stdin)
		}
		_ = process.Stdin.Close()
	}()
	stdout, _ := io.ReadAll(process.Stdout)
	result, err := process.Wait()
	result.Stdout = stdout
	return result, err
}

// Start starts a command that the caller talks to, and must Close. Errors are as for Run.
func (s *Sandbox) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	command.Limits = command.Limits.WithDefaults()
	scratch, err := os.MkdirTemp("", "ai-evals-run-")
	if err != nil {
		return nil, fault(err)
	}
	p := &Process{limits: command.Limits, done: make(chan struct{})}
	plan, err := p.spawn(s, &command, scratch)
	if err != nil {
		_ = RemoveAll(scratch)
		return nil, fault(err)
	}
	unwatch := context.AfterFunc(ctx, p.Kill)
	logs := make(chan []byte, 1)
	go func() {
		defer p.stderr.Close()
		data, _ := io.ReadAll(cappedReader{p, p.stderr})
		logs <- data
	}()
	unread, startErr := p.awaitStart(plan, command.Services)
	go func() {
		defer close(p.done)
		defer func() { _ = RemoveAll(scratch) }()
		p.result, p.err = p.finish(unread, logs, plan.Self)
		if !unwatch() {
			p.err = context.Cause(ctx)
		}
	}()
	if startErr != nil {
		p.Close()
		if p.err != nil {
			return nil, p.err
		}
		return nil, fault(startErr)
	}
	return p, nil
}

// spawn starts the supervisor.
func (p *Process) spawn(s *Sandbox, command *Command, scratch string) (plan *supervisor.Plan, err error) {
	if p.cmd, plan, err = s.prepare(command, scratch); err != nil {
		return nil, err
	}
	var ours, theirs []io.Closer
	defer func() {
		if err != nil {
			theirs = append(theirs, ours...)
		}
		for _, file := range theirs {
			_ = file.Close()
		}
	}()
	var pipes [3]struct{ read, write *os.File }
	for i := range pipes {
		if pipes[i].read, pipes[i].write, err = os.Pipe(); err != nil {
			return nil, err
		}
		near, far := pipes[i].read, pipes[i].write
		if i == 0 {
			near, far = far, near
		}
		ours, theirs = append(ours, near), append(theirs, far)
	}
	control, remote, err := controlPair()
	if err != nil {
		return nil, err
	}
	ours, theirs = append(ours, control), append(theirs, remote)
	p.cmd.ExtraFiles = []*os.File{remote}
	if s.mode == ModeBubblewrap {
		binary, err := os.Open(s.ownBinary())
		if err != nil {
			return nil, err
		}
		theirs = append(theirs, binary)
		p.cmd.ExtraFiles = append(p.cmd.ExtraFiles, binary)
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = pipes[0].read, pipes[1].write, pipes[2].write
	p.control, p.stdout, p.stderr = control, pipes[1].read, pipes[2].read
	p.Stdin, p.Stdout = pipes[0].write, cappedReader{p, p.stdout}
	return plan, p.cmd.Start()
}

// awaitStart hands over the plan. If the answer is already the verdict, it returns the byte that it took from that.
func (p *Process) awaitStart(plan *supervisor.Plan, services []*Service) (unread []byte, err error) {
	if err := json.NewEncoder(p.control).Encode(plan); err != nil {
		return nil, err
	}
	first, rights := make([]byte, 1), make([]byte, syscall.CmsgSpace(4*len(services)))
	n, rightsLength, _, _, err := p.control.ReadMsgUnix(first, rights)
	if err != nil || n != 1 || first[0] != supervisor.Started {
		return first[:max(n, 0)], errors.New("the program did not start")
	}
	if p.listeners, err = listenersIn(rights[:rightsLength]); err != nil {
		return nil, err
	}
	if len(p.listeners) != len(plan.Listen) {
		return nil, errors.New("the sockets of its services did not arrive")
	}
	for i, listener := range p.listeners {
		services[i].accept(listener)
	}
	return nil, nil
}

func (p *Process) finish(unread []byte, logs <-chan []byte, self bool) (Result, error) {
	var verdict supervisor.Verdict
	lost := json.NewDecoder(io.MultiReader(bytes.NewReader(unread), p.control)).Decode(&verdict)
	_ = p.control.Close()
	if lost != nil {
		// Under bubblewrap the group holds the namespace's first process, which takes all others with it.
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	}
	_ = p.cmd.Wait()
	if lost != nil || runtime.GOOS != "linux" {
		// Only then can a survivor hold the pipes open.
		deadline := time.Now().Add(5 * time.Second)
		_, _ = p.stdout.SetReadDeadline(deadline), p.stderr.SetReadDeadline(deadline)
	}
	for _, listener := range p.listeners {
		_ = listener.Close()
	}
	result := Result{ExitCode: verdict.ExitCode, Cap: verdict.Cap, Elapsed: verdict.Elapsed, limits: p.limits, left: verdict.Left, Stderr: <-logs}
	switch {
	case lost != nil:
		said := bytes.TrimSpace(result.Stderr[max(0, len(result.Stderr)-1000):])
		return result, fault(fmt.Errorf("its supervisor ended with %s: %s", p.cmd.ProcessState, said))
	case verdict.Fault != "":
		return result, fault(errors.New(verdict.Fault))
	case self && result.ExitCode == 2 && goOutOfMemory.Match(result.Stderr):
		result.Cap = CapMemory
	}
	return result, nil
}

// Wait returns once the program and all that it started are gone. Read Stdout first, or it may never end.
func (p *Process) Wait() (Result, error) {
	<-p.done
	result := p.result
	if p.output.Load() > p.limits.Output {
		result.Cap = CapOutput
	}
	return result, p.err
}

// Kill ends the program and all that it started, without waiting for that.
func (p *Process) Kill() {
	p.kill.Do(func() {
		_ = p.control.CloseWrite()
		_ = p.control.SetReadDeadline(time.Now().Add(killGrace))
	})
}

// Close kills the program if it still runs, waits, and frees the pipes. Wait can still be called.
func (p *Process) Close() {
	p.Kill()
	<-p.done
	_ = p.Stdin.Close()
	_ = p.stdout.Close()
}

// cappedReader ends the program, and the stream, at the output limit.
type cappedReader struct {
	process *Process
	pipe    io.Reader
}

func (r cappedReader) Read(buffer []byte) (int, error) {
	n, err := r.pipe.Read(buffer)
	if over := r.process.output.Add(int64(n)) - r.process.limits.Output; over > 0 {
		r.process.Kill()
		return max(0, n-int(over)), io.EOF
	}
	return n, err
}

func fault(err error) error {
	return run.Faultf(run.ClassSandbox, "sandbox: %v", err)
}
