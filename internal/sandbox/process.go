package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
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

	cell           *cell
	stdout, stderr *os.File
	listeners      []net.Listener
	limits         Limits
	output         atomic.Int64
	// killsBefore is what memoryKills gave at the start.
	killsBefore string

	// mutex guards released, which is set once the cell may no longer be told to kill: it may serve another by then.
	mutex    sync.Mutex
	released bool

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
	return process.complete(command.Stdin)
}

func (p *Process) complete(stdin io.Reader) (Result, error) {
	defer p.Close()
	go func() {
		if stdin != nil {
			_, _ = io.Copy(p.Stdin, stdin)
		}
		_ = p.Stdin.Close()
	}()
	stdout, _ := io.ReadAll(p.Stdout)
	result, err := p.Wait()
	result.Stdout = stdout
	return result, err
}

// Start starts a command that the caller talks to, and must Close. Errors are as for Run.
func (s *Sandbox) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	c, err := s.openCell(command.ReadOnly, command.Writable, false)
	if err != nil {
		return nil, fault(err)
	}
	return c.start(ctx, command, c.close)
}

// start calls after once the cell is free again, whether or not the command could be started.
func (c *cell) start(ctx context.Context, command Command, after func()) (*Process, error) {
	command.Limits = command.Limits.WithDefaults()
	c.spotless = false
	p := &Process{cell: c, limits: command.Limits, killsBefore: c.box.memoryKills(), done: make(chan struct{})}
	plan, err := c.plan(&command)
	var theirs []*os.File
	if err == nil {
		theirs, err = p.openStreams(command.MergeOutput)
	}
	if err != nil {
		after()
		return nil, fault(err)
	}
	unwatch := context.AfterFunc(ctx, p.Kill)
	logs := make(chan []byte, 1)
	go func() { logs <- p.readStderr() }()
	unread, startErr := p.awaitStart(plan, theirs, command.Services)
	closeAll(theirs)
	go func() {
		defer close(p.done)
		defer after()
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

// openStreams returns the program's ends of its pipes.
func (p *Process) openStreams(merged bool) (theirs []*os.File, err error) {
	var ours []*os.File
	for len(ours) < 2 || (len(ours) < 3 && !merged) {
		near, far, err := os.Pipe()
		if err != nil {
			closeAll(append(ours, theirs...))
			return nil, err
		}
		if len(ours) == 0 {
			near, far = far, near
		}
		ours, theirs = append(ours, near), append(theirs, far)
	}
	p.Stdin, p.stdout, p.Stdout = ours[0], ours[1], cappedReader{p, ours[1]}
	if !merged {
		p.stderr = ours[2]
	}
	return theirs, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func (p *Process) readStderr() []byte {
	if p.stderr == nil {
		return nil
	}
	defer p.stderr.Close()
	data, _ := io.ReadAll(cappedReader{p, p.stderr})
	return data
}

// awaitStart hands over the plan. If the answer is already the verdict, it returns the byte that it took from that.
func (p *Process) awaitStart(plan *supervisor.Plan, streams []*os.File, services []*Service) (unread []byte, err error) {
	control := p.cell.control
	order, attached := supervisor.Order(plan, streams)
	sent, _, err := control.WriteMsgUnix(order, attached, nil)
	if err == nil && sent < len(order) {
		_, err = control.Write(order[sent:])
	}
	if err != nil {
		return nil, err
	}
	first, rights := make([]byte, 1), make([]byte, syscall.CmsgSpace(4*len(services)))
	n, rightsLength, _, _, err := control.ReadMsgUnix(first, rights)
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
	// The line break that ends the verdict is read too, or the cell's next command would find it.
	line, lost := bufio.NewReader(io.MultiReader(bytes.NewReader(unread), p.cell.control)).ReadBytes('\n')
	if lost == nil {
		lost = json.Unmarshal(line, &verdict)
	}
	p.mutex.Lock()
	killedByUs := p.released
	p.cell.spotless, p.released = verdict.Spotless && !p.released, true
	p.mutex.Unlock()
	if lost != nil {
		lost = p.cell.abandon()
	}
	if lost != nil || runtime.GOOS != "linux" {
		// Only then can a survivor hold the pipes open.
		deadline := time.Now().Add(5 * time.Second)
		_, _ = p.stdout.SetReadDeadline(deadline), p.stderr.SetReadDeadline(deadline)
	}
	for _, listener := range p.listeners {
		_ = listener.Close()
	}
	result := Result{
		ExitCode: verdict.ExitCode, Cap: verdict.Cap, Elapsed: verdict.Elapsed, Refused: verdict.Refused,
		limits: p.limits, left: verdict.Left, Stderr: <-logs,
	}
	switch {
	case lost != nil:
		return result, fault(lost)
	case verdict.Fault != "":
		return result, fault(errors.New(verdict.Fault))
	case self && result.ExitCode == 2 && goOutOfMemory.Match(result.Stderr):
		result.Cap = CapMemory
	case result.ExitCode == exitKilled && result.Cap == "" && !killedByUs && p.cell.box.memoryKills() != p.killsBefore:
		return result, fault(errShortage)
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
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.released {
		p.released = true
		_ = p.cell.control.CloseWrite()
		_ = p.cell.control.SetReadDeadline(time.Now().Add(killGrace))
	}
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
