// Package evaluator runs a flow's JavaScript on goja in a sandboxed child of our own binary. goja has no memory cap,
// and one large allocation kills its process in spite of recover.
package evaluator

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/memo"
	"aievals/internal/windmill/engine"
)

// Limits cap the evaluator.
type Limits struct {
	// Memory is for the child, and Value is the longest JSON of one value that must get through; both are in bytes.
	Memory int64
	Value  int
}

// Lookup is a kind of question that a program asks of its Scope.
type Lookup string

// The lookups. Their key is a global's name, a step's id, a path or a key of the flow's user state.
const (
	LookupGlobal   Lookup = "global"
	LookupResult   Lookup = "result"
	LookupVariable Lookup = "variable"
	LookupResource Lookup = "resource"
	LookupState    Lookup = "state"
)

// Scope is what a program can see beside variable, resource and flow_user_state. Values cross to the child only when
// they are read.
type Scope struct {
	Globals    []string
	HasResults bool
	// Answer's error is thrown in the program.
	Answer func(kind Lookup, key string) (json.RawMessage, error)
}

// ThrownError is a program's own failure: it threw, or did not parse.
type ThrownError struct{ Message string }

func (e *ThrownError) Error() string { return e.Message }

// CapError is a program's reaching one of the Limits.
type CapError struct {
	Cap string
	// Cause completes a sentence about the program.
	Cause string
}

func (e *CapError) Error() string { return e.Cause }

// task goes to the child, which sends questions and then one outcome. Each is a line of JSON.
type task struct {
	Program    string
	Globals    []string
	HasResults bool
}

// message is a question if Ask is set, and else an answer or an outcome.
type message struct {
	Ask Lookup `json:",omitempty"`
	Key string `json:",omitempty"`
	// Value is JSON inside a string, so that a value of any depth can cross.
	Value  string  `json:",omitempty"`
	Thrown *string `json:",omitempty"`
	// Grown comes with an outcome: see sandbox.Growth.
	Grown bool `json:",omitempty"`
}

// Evaluator serves one execution, with a child that it acquires for each program. It is safe for concurrent use.
type Evaluator struct {
	box    *sandbox.Sandbox
	limits Limits
	// mu holds an execution to one child, and so to its cap on memory.
	mu sync.Mutex
}

// New starts nothing.
func New(box *sandbox.Sandbox, limits Limits) *Evaluator {
	return &Evaluator{box: box, limits: limits}
}

// Evaluate runs a program whose value is a promise, for at most limit. It returns the JSON of what that resolves to,
// and the time that counted. Any error but a *ThrownError ends the child.
func (e *Evaluator) Evaluate(ctx context.Context, program string, scope Scope, limit time.Duration) (json.RawMessage, time.Duration, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	first, known, started := task{program, scope.Globals, scope.HasResults}, memo.From(ctx), time.Now()
	var said []message
	hear := func(message) {}
	if known != nil {
		if past, found := recall(known, first, scope); found && past.took < limit && ctx.Err() == nil {
			return past.conclude(past.took)
		}
		hear = func(m message) { said = append(said, m) }
	}
	process, err := e.box.Acquire(ctx, sandbox.Command{
		Function: child,
		// The soft limit makes the collector work before garbage alone reaches the cap.
		Env:    []string{fmt.Sprintf("GOMEMLIMIT=%d", e.limits.Memory/2), "GOMAXPROCS=1"},
		Limits: sandbox.Limits{Memory: e.limits.Memory},
	})
	if err != nil {
		return nil, 0, err
	}
	stopTimer := process.Limit(limit, sandbox.Timing{})
	unwatch := context.AfterFunc(ctx, process.Kill)
	outcome, err := e.converse(process, first, scope, hear)
	took := stopTimer()
	if !unwatch() {
		err = context.Cause(ctx)
	} else if err != nil || took >= limit {
		err = e.diagnose(process, err)
	}
	if err != nil {
		process.Close()
		return nil, took, err
	}
	process.Release(outcome.Grown)
	if known != nil {
		note(known, first, said, started, took)
	}
	return outcome.conclude(took)
}

func (m message) conclude(took time.Duration) (json.RawMessage, time.Duration, error) {
	if m.Thrown != nil {
		return nil, took, &ThrownError{*m.Thrown}
	}
	return json.RawMessage(m.Value), took, nil
}

func (s Scope) reply(question message) message {
	value, err := s.Answer(question.Ask, question.Key)
	if err != nil {
		return message{Thrown: new(err.Error())}
	}
	return message{Value: string(value)}
}

var errChildEnded = errors.New("the child ended")

func (e *Evaluator) converse(process *sandbox.Pooled, first task, scope Scope, hear func(message)) (message, error) {
	encoder, lines := newEncoder(process.Stdin), bufio.NewScanner(process.Stdout)
	// Quoting the JSON can double it.
	lines.Buffer(nil, 2*e.limits.Value)
	for next := any(first); encoder.Encode(next) == nil && lines.Scan(); {
		var got message
		if err := json.Unmarshal(lines.Bytes(), &got); err != nil {
			break // A line that was cut off by the child's death.
		}
		if hear(got); got.Ask == "" {
			return got, nil
		}
		answer := scope.reply(got)
		hear(answer)
		next = answer
	}
	return message{}, errors.Join(errChildEnded, lines.Err())
}

// diagnose says why a conversation broke off.
func (e *Evaluator) diagnose(process *sandbox.Pooled, broken error) error {
	if errors.Is(broken, bufio.ErrTooLong) {
		return &CapError{engine.CapOutput, fmt.Sprintf("gave a value of more than %d MiB", e.limits.Value>>20)}
	}
	_ = process.Stdin.Close()
	result, err := process.Wait()
	switch {
	case err != nil:
		return err
	case result.Cap != "":
		return &CapError{string(result.Cap), result.Cause()}
	case bytes.Contains(result.Stderr, []byte("fatal error: stack overflow")):
		return &CapError{engine.CapMemory, "overflowed the stack"}
	default:
		said, _, _ := bytes.Cut(result.Stderr, []byte("\n"))
		return run.Faultf(run.ClassSandbox, "the evaluator of expressions %s: %s", result.Cause(), said)
	}
}
