package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// exitOverworked is how an Answerer's child says that a question used up its processor time. It is the code of a
// process that the timer ITIMER_PROF has ended.
const exitOverworked = 128 + int(syscall.SIGPROF)

// Answerer is a function of ours that untrusted input can make run for ever, as a few hundred bytes can esbuild.
// A goroutine cannot be killed, so it runs in a child.
type Answerer[Q, A any] struct {
	name    string
	command Command
}

// reply is a line that an Answerer's child prints.
type reply[A any] struct {
	Answer A
	Grown  bool
}

// ProgramAnswerer is an Answerer that is another program. Its last argument is the effort in seconds, after which it
// must die of SIGPROF. It reads each question from a line of JSON, and prints {"Answer": …, "Grown": …}: see Acquire.
func ProgramAnswerer[Q, A any](name string, command Command) Answerer[Q, A] {
	return Answerer[Q, A]{name, command}
}

// RegisterAnswerer is Register for a function whose question and answer travel as JSON. Its error is a fault of ours.
func RegisterAnswerer[Q, A any](name string, answer func(Q) (A, error)) Answerer[Q, A] {
	function := Register(name, func(stdin io.Reader, stdout io.Writer) error {
		effort, err := time.ParseDuration(os.Args[1] + "s")
		if err != nil {
			return err
		}
		grown := Growth()
		for questions, answers := json.NewDecoder(stdin), json.NewEncoder(stdout); questions.More(); {
			var question Q
			if err := questions.Decode(&question); err != nil {
				return err
			}
			answered := make(chan struct{})
			go exitAfter(processorTime()+effort, answered)
			given, err := answer(question)
			// It waits for the watch to end, which could otherwise still exit, and be laid to the next question.
			if answered <- struct{}{}; err != nil {
				return err
			}
			if err := answers.Encode(reply[A]{given, grown()}); err != nil {
				return err
			}
		}
		return nil
	})
	// Idle collectors on many processors would count as effort.
	return Answerer[Q, A]{name, Command{Function: function, Env: []string{"GOMAXPROCS=1"}}}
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

// Dialogue asks the questions of one artifact, each of a child that it acquires. It is safe for concurrent use.
type Dialogue[Q, A any] struct {
	Answerer[Q, A]
	box    *Sandbox
	effort time.Duration

	mutex sync.Mutex
	// overwhelmed answers every later question too, or each could take as long again.
	overwhelmed error
}

// Open starts nothing. effort is the processor time that one question may take, so that neither a busy machine nor the
// wait between questions counts against it.
func (a Answerer[Q, A]) Open(box *Sandbox, effort time.Duration) *Dialogue[Q, A] {
	a.command.Argv = append(slices.Clip(a.command.Argv), strconv.FormatFloat(effort.Seconds(), 'f', -1, 64))
	return &Dialogue[Q, A]{Answerer: a, box: box, effort: effort}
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
	child, err := d.box.Acquire(ctx, d.command)
	if err != nil {
		return answer, err
	}
	unwatch := context.AfterFunc(ctx, child.Kill)
	var got reply[A]
	answered := json.NewEncoder(child.Stdin).Encode(question) == nil && json.NewDecoder(child.Stdout).Decode(&got) == nil
	if !unwatch() {
		child.Close()
		return answer, context.Cause(ctx)
	}
	if answered {
		child.Release(got.Grown)
		return got.Answer, nil
	}
	defer child.Close()
	_ = child.Stdin.Close()
	switch result, err := child.Wait(); {
	case err != nil:
		return answer, err
	case result.Cap != "":
		d.overwhelmed = &OverwhelmedError{result.Cause()}
	case result.ExitCode == exitOverworked:
		d.overwhelmed = &OverwhelmedError{fmt.Sprintf("reached the time limit (%s of a processor)", d.effort)}
	default:
		return answer, fault(fmt.Errorf("%s %s: %.1000s", d.name, result.Cause(), result.Stderr))
	}
	return answer, d.overwhelmed
}
