package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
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

	instance       *instance
	stdout, stderr *os.File
	listeners      []net.Listener
	limits         Limits
	output         atomic.Int64
	// killsBefore is what memoryKills gave at the start.
	killsBefore string
	// These are set by a timer. timedOut is the limit that it found reached.
	timedOut                atomic.Int64
	overloaded, diskWasFull atomic.Bool

	// mutex guards released, which is set once the instance may no longer be told to kill: it may serve another by then.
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
	if result.Stdout = stdout; err == nil && (result.Cap == "" || result.Cap == CapTime) {
		err = cmp.Or(result.Shortage(stdout), result.Shortage(result.Stderr), result.Shortage([]byte(result.Cause())))
	}
	return result, err
}

// Start starts a command that the caller talks to, and must Close. Errors are as for Run.
func (s *Sandbox) Start(ctx context.Context, command Command) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	in, err := s.openInstance(command.ReadOnly, command.Writable, false)
	if err != nil {
		return nil, fault(err)
	}
	return in.start(ctx, command, in.close)
}

// start calls after once the instance is free again, whether or not the command could be started.
func (in *instance) start(ctx context.Context, command Command, after func()) (*Process, error) {
	command.Limits = command.Limits.WithDefaults()
	in.spotless = false
	p := &Process{instance: in, limits: command.Limits, killsBefore: in.box.memoryKills(), done: make(chan struct{})}
	plan, err := in.plan(&command)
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
	stopTimer := func() ownTime { return ownTime{} }
	if p.limits.Time > 0 || command.OnStall != nil {
		stopTimer = p.startTimer(p.limits.Time, command.Timing, true)
	}
	go func() {
		defer close(p.done)
		defer after()
		p.result, p.err = p.finish(unread, logs, plan, stopTimer)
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
	control := p.instance.control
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

func (p *Process) finish(unread []byte, logs <-chan []byte, plan *supervisor.Plan, stopTimer func() ownTime) (Result, error) {
	var verdict supervisor.Verdict
	// The line break that ends the verdict is read too, or the instance's next command would find it.
	line, lost := bufio.NewReader(io.MultiReader(bytes.NewReader(unread), p.instance.control)).ReadBytes('\n')
	if lost == nil {
		lost = json.Unmarshal(line, &verdict)
	}
	own := stopTimer()
	p.mutex.Lock()
	killedByUs := p.released
	p.instance.spotless, p.released = verdict.Spotless && !p.released, true
	p.mutex.Unlock()
	if lost != nil {
		lost = p.instance.abandon()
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
		ExitCode: verdict.ExitCode, Cap: verdict.Cap, Refused: verdict.Refused,
		Elapsed: min(verdict.Elapsed, own.used+max(verdict.Spent-own.counted, 0)),
		limits:  p.limits, left: verdict.Left, Stderr: <-logs, landlocked: plan.NoteRefusals && plan.Landlock > 0,
	}
	if limit := time.Duration(p.timedOut.Load()); limit > 0 {
		result.limits.Time, result.Elapsed = limit, max(limit, result.Elapsed)
	}
	if result.limits.Time > 0 && result.Elapsed >= result.limits.Time {
		result.Cap = cmp.Or(result.Cap, CapTime)
	}
	switch {
	case lost != nil:
		return result, fault(lost)
	case verdict.Fault != "":
		return result, fault(errors.New(verdict.Fault))
	case plan.Self && result.ExitCode == 2 && goOutOfMemory.Match(result.Stderr):
		result.Cap = CapMemory
	case p.overloaded.Load():
		return result, fault(errOverloaded)
	}
	return result, p.shortage(result, verdict.Written, killedByUs)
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
		_ = p.instance.control.CloseWrite()
		_ = p.instance.control.SetReadDeadline(time.Now().Add(killGrace))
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
