package target

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"

	"aievals/internal/run/clock"
)

const (
	// readyPatience is how long a program may take to turn to its input, as when it loads a model.
	readyPatience = 5 * time.Minute
	// oddPatience is how long one that reads again may take to follow a JSON line that is no answer with one that is.
	oddPatience = 3 * time.Second
	// stopPatience is how long it has to tidy up.
	stopPatience = 2 * time.Second
	keptBytes    = 16 << 10
)

// process is a running command.
//
// We keep the reading end of its input too, and so can see whether it has taken what was written. Before each question
// comes a space, which JSON allows. A program that takes the space has started, and is done with the question before.
type process struct {
	*pool
	cmd            *exec.Cmd
	input, unread  *os.File
	output         *os.File
	ended          chan struct{}
	other          tail
	hasSpace       bool
	partial, chunk []byte
	// id is that of the question last asked. answers holds the lines that could answer it, and odd the last JSON
	// object that could not.
	id      string
	answers [][]byte
	odd     []byte
}

type endedError struct{ how string }

func (e *endedError) Error() string { return "it ended with " + e.how }

func start(from *pool) (_ *process, err error) {
	p := &process{pool: from, cmd: exec.Command(from.command[0], from.command[1:]...), ended: make(chan struct{}), chunk: make([]byte, 64<<10)}
	var stdout *os.File
	if p.unread, p.input, err = os.Pipe(); err == nil {
		p.output, stdout, err = os.Pipe()
	}
	if err == nil {
		defer stdout.Close()
		p.cmd.Dir, p.cmd.Env, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = p.dir, p.env, p.unread, stdout, &p.other
		// A group of its own lets us stop its children too, and keeps Ctrl-C from looking like a crash.
		p.cmd.SysProcAttr, p.cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, 200*time.Millisecond
		err = p.cmd.Start()
	}
	if err != nil {
		p.closePipes()
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // ProcessState says the same.
		close(p.ended)
	}()
	return p, nil
}

func (p *process) closePipes() {
	_ = errors.Join(p.input.Close(), p.unread.Close(), p.output.Close())
}

func (p *process) stop() {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(stopPatience):
	}
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	<-p.ended
	p.closePipes()
}

// ask returns the first answer. If there is none and the program reads again, it returns a JSON line that may have been meant as one.
func (p *process) ask(ctx context.Context, q question) ([]byte, error) {
	p.id, p.odd, p.hasSpace = q["id"].(string), nil, false
	p.other.reset()
	// A long question does not fit in the pipe, and the program may print before it has read it all.
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = p.input.Write(append(q.encode(), '\n')) // Only stop makes it fail.
	}()
	var readsAgain *clock.Stopwatch
	err := p.until(ctx, 20*time.Millisecond, func() bool {
		if len(p.answers) > 0 {
			return isClosed(written)
		}
		if p.odd != nil && readsAgain == nil && isClosed(written) && p.wantsMore() {
			readsAgain = new(clock.Start())
		}
		return readsAgain != nil && (readsAgain.Elapsed() > oddPatience || p.isForQuestion(p.odd))
	})
	if len(p.answers) == 0 {
		return p.odd, err
	}
	answer := p.answers[0]
	if p.answers = p.answers[1:]; p.paths.reportsError(answer) {
		return nil, &crash{"the command reported an error: " + p.secrets.inFault(gjson.GetBytes(answer, "error").String())}
	}
	return answer, nil
}

// settle waits until the program turns to its input, and takes in all that it wrote before.
func (p *process) settle(ctx context.Context) error {
	ctx, cancel := clock.WithTimeoutCause(ctx, readyPatience, fmt.Errorf("%s passed", readyPatience))
	defer cancel()
	return p.until(ctx, time.Millisecond, p.wantsMore)
}

// wantsMore offers the space once all else has been taken, and reports whether that has been taken too.
func (p *process) wantsMore() bool {
	if hasData(p.unread, 0) {
		return false
	}
	if p.hasSpace {
		return true
	}
	_, err := p.input.WriteString(" ")
	p.hasSpace = err == nil
	return false
}

// until reads the output until done holds, and nothing that was written by then is left.
func (p *process) until(ctx context.Context, period time.Duration, done func() bool) error {
	for ctx.Err() == nil {
		isDone, hasEnded, wait := done(), isClosed(p.ended), period
		if isDone || hasEnded {
			wait = 0
		}
		if hasData(p.output, wait) {
			if count, _ := p.output.Read(p.chunk); count > 0 {
				if p.sort(p.chunk[:count]); len(p.partial) > maxAnswerBytes {
					return fmt.Errorf("the command wrote a line of over %d MiB", maxAnswerBytes>>20)
				}
				// A program that never stops printing has answered all the same.
				if !isDone || count == len(p.chunk) {
					continue
				}
			} else {
				time.Sleep(wait)
			}
		}
		if hasEnded {
			p.sort([]byte("\n"))
			return &endedError{p.cmd.ProcessState.String()}
		} else if isDone {
			return nil
		}
	}
	return context.Cause(ctx)
}

// sort files the lines that a piece of output completes.
func (p *process) sort(piece []byte) {
	for line := range bytes.Lines(piece) {
		if p.partial = append(p.partial, line...); line[len(line)-1] != '\n' {
			return
		}
		line, p.partial = bytes.TrimSpace(p.partial), nil
		parsed := gjson.ParseBytes(line)
		id := parsed.Get("id").Str
		isLog := first(parsed, "level", "levelname", "severity").Exists()
		switch {
		case !parsed.IsObject() || !gjson.ValidBytes(line), strings.HasPrefix(id, questionID) && id != p.id:
			_, _ = p.other.Write(append(line, '\n'))
		case parsed.Get(p.paths.of(partReply)).Exists(), !isLog && p.paths.reportsError(line):
			p.answers = append(p.answers, line)
		case !isLog:
			p.odd = line
		}
	}
}

func (p *process) isForQuestion(line []byte) bool {
	return gjson.GetBytes(line, "id").Str == p.id
}

// lastWords ends a message with what the program printed since its last question.
func (p *process) lastWords() string {
	said := p.secrets.oneLine(p.other.String())
	if said == "" {
		return ""
	}
	return "; it printed: " + strings.ToValidUTF8(said[max(0, len(said)-longestFault):], "")
}

// hasData also holds for a pipe whose writers are gone.
func hasData(pipe *os.File, wait time.Duration) bool {
	for {
		count, err := unix.Poll([]unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}, int(wait.Milliseconds()))
		if !errors.Is(err, unix.EINTR) {
			return count > 0
		}
	}
}

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, data...); len(t.data) > 2*keptBytes {
		t.data = bytes.Clone(t.data[len(t.data)-keptBytes:])
	}
	return len(data), nil
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
