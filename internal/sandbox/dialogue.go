package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
	"time"
)

// exitOverworked is how an Answerer's child says that a question used up its processor time.
const exitOverworked = 97

// Answerer is a function of ours that untrusted input can make run for ever, as a few hundred bytes can esbuild.
// A goroutine cannot be killed, so it runs in a child.
type Answerer[Q, A any] struct{ function Function }

// RegisterAnswerer is Register for a function whose question and answer travel as JSON. Its error is a fault of ours.
func RegisterAnswerer[Q, A any](name string, answer func(Q) (A, error)) Answerer[Q, A] {
	return Answerer[Q, A]{Register(name, func(stdin io.Reader, stdout io.Writer) error {
		effort, err := time.ParseDuration(os.Args[1])
		if err != nil {
			return err
		}
		for questions, answers := json.NewDecoder(stdin), json.NewEncoder(stdout); questions.More(); {
			var question Q
			if err := questions.Decode(&question); err != nil {
				return err
			}
			answered := make(chan struct{})
			go exitAfter(processorTime()+effort, answered)
			reply, err := answer(question)
			if close(answered); err != nil {
				return err
			}
			if err := answers.Encode(reply); err != nil {
				return err
			}
		}
		return nil
	})}
}

func exitAfter(limit time.Duration, answered <-chan struct{}) {
	for processorTime() < limit {
		select {
		case <-answered:
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
	syscall.Exit(exitOverworked)
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// OverwhelmedError says that a question took the child to a limit.
type OverwhelmedError struct {
	// Cause completes a sentence about the child, as Result.Cause does.
	Cause string
}

func (e *OverwhelmedError) Error() string { return e.Cause }

// Dialogue talks to one child, started on first need. It is safe for concurrent use.
type Dialogue[Q, A any] struct {
	box      *Sandbox
	function Function
	effort   time.Duration

	mutex   sync.Mutex
	process *Process
	answers *json.Decoder
	// overwhelmed answers every later question too, or each could take as long again.
	overwhelmed error
}

// Open returns a Dialogue, which the caller closes. effort is the processor time that one question may take, so that
// neither a busy machine nor the wait between questions counts against it.
func (a Answerer[Q, A]) Open(box *Sandbox, effort time.Duration) *Dialogue[Q, A] {
	return &Dialogue[Q, A]{box: box, function: a.function, effort: effort}
}

// Ask returns an *OverwhelmedError for what is the doing of a question. Other errors are as for Run.
func (d *Dialogue[Q, A]) Ask(ctx context.Context, question Q) (answer A, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if ctx.Err() != nil {
		return answer, context.Cause(ctx)
	}
	if d.overwhelmed != nil {
		return answer, d.overwhelmed
	}
	if d.process == nil {
		// The child outlives the question that starts it. Idle collectors on many processors would count as effort.
		d.process, err = d.box.Start(context.WithoutCancel(ctx), Command{
			Function: d.function, Argv: []string{d.effort.String()}, Env: []string{"GOMAXPROCS=2"},
			Limits: Limits{Time: NoTimeLimit, Output: 1 << 40},
		})
		if err != nil {
			return answer, err
		}
		d.answers = json.NewDecoder(d.process.Stdout)
	}
	unwatch := context.AfterFunc(ctx, d.process.Kill)
	answered := json.NewEncoder(d.process.Stdin).Encode(question) == nil && d.answers.Decode(&answer) == nil
	if !unwatch() {
		d.stop()
		return answer, context.Cause(ctx)
	}
	if answered {
		return answer, nil
	}
	defer d.stop()
	_ = d.process.Stdin.Close()
	switch result, err := d.process.Wait(); {
	case err != nil:
		return answer, err
	case result.Cap != "":
		d.overwhelmed = &OverwhelmedError{result.Cause()}
	case result.ExitCode == exitOverworked:
		d.overwhelmed = &OverwhelmedError{fmt.Sprintf("reached the time limit (%s of a processor)", d.effort)}
	default:
		return answer, fault(fmt.Errorf("%s %s: %.1000s", d.function.name, result.Cause(), result.Stderr))
	}
	return answer, d.overwhelmed
}

// Close ends the child.
func (d *Dialogue[Q, A]) Close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.stop()
}

func (d *Dialogue[Q, A]) stop() {
	if d.process != nil {
		d.process.Close()
		d.process = nil
	}
}
