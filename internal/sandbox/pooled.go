package sandbox

import (
	"context"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"aievals/internal/sandbox/supervisor"
)

// growthMax is how much memory a pooled child may have gained and still serve another question. More would count
// against the cap of a question that did not cause it.
const growthMax = 64 << 20

// turnTime is how long a question may keep others waiting. After that they get another child.
const turnTime = 250 * time.Millisecond

// Pooled is a long-lived child, taken for one question. It ends with Release or with Close.
type Pooled struct {
	*Process
	key     idleKey
	unwatch func()
	endTurn func()
}

// Acquire is Start for a program of ours that answers questions, keeps nothing from one to the next, and does nothing
// between them. It has no limit on time or output. The child may have served others before, and ctx does not end it.
func (s *Sandbox) Acquire(ctx context.Context, command Command) (*Pooled, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	command.Limits.Time, command.Limits.Output, command.pooled = NoTimeLimit, 1<<60, true
	key := idleKey{s, fmt.Sprint(command.Function, command.Argv, command.Env, command.ReadOnly, command.Limits)}
	endTurn, err := s.awaitTurn(ctx, key.kind)
	if err != nil {
		return nil, err
	}
	process, kept := reuse(key).(*Process)
	if !kept {
		if process, err = s.Start(context.WithoutCancel(ctx), command); err != nil {
			endTurn()
			return nil, err
		}
	}
	return &Pooled{Process: process, key: key, unwatch: process.watch(), endTurn: endTurn}, nil
}

// awaitTurn keeps a burst of questions from starting more children than there are processors. Starting one costs as
// much as some tens of questions.
func (s *Sandbox) awaitTurn(ctx context.Context, kind string) (end func(), err error) {
	entry, _ := s.turns.LoadOrStore(kind, make(chan struct{}, runtime.GOMAXPROCS(0)))
	turns := entry.(chan struct{})
	select {
	case turns <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	overdue := time.AfterFunc(turnTime, func() { <-turns })
	return func() {
		if overdue.Stop() {
			<-turns
		}
	}, nil
}

// watch has the caps looked at until stop is called. Most questions are answered before the first look.
func (p *Process) watch() (stop func()) {
	stopped := make(chan struct{})
	first := time.AfterFunc(supervisor.WatchInterval, func() {
		for {
			_, _ = p.instance.control.Write([]byte{supervisor.Look})
			select {
			case <-stopped:
				return
			case <-time.After(supervisor.WatchInterval):
			}
		}
	})
	return func() {
		first.Stop()
		close(stopped)
	}
}

// Release takes back a child whose whole answer has been read. grown comes from the child: see Growth.
func (p *Pooled) Release(grown bool) {
	if grown {
		p.Close()
		return
	}
	p.unwatch()
	keepIdle(p.key, p.Process)
	p.endTurn()
}

// Close ends the child.
func (p *Pooled) Close() {
	p.unwatch()
	p.endTurn()
	p.Process.Close()
}

func (p *Process) close() { p.Close() }

func (p *Process) alive() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return !p.released
}

// Growth is for a pooled Function to call as it starts. The function that it returns tells whether the child has since
// held too much memory to be used again.
func Growth() (grown func() bool) {
	before := peakMemory()
	return func() bool { return peakMemory()-before > growthMax }
}

func peakMemory() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}
