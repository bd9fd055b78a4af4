package target

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"aievals/internal/eval/host"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

// pool holds the processes of a command. Each is asked one question at a time, so the program need not be safe for
// concurrent use, and a crash costs no other case its answer. There are as many as there have been calls at once.
type pool struct {
	dir          string
	command, env []string
	paths        paths
	secrets      *secrets

	mu   sync.Mutex
	idle []*process
}

func newPool(h *host.Host, t config.Target, values map[string]string, hidden *secrets) (*pool, error) {
	// Python would otherwise hold back what it prints to a pipe.
	p := &pool{dir: h.Settings.Dir, env: append(os.Environ(), "PYTHONUNBUFFERED=1"), paths: t.Paths, secrets: hidden}
	for _, word := range t.Command {
		p.command = append(p.command, expand(word, values))
	}
	for name, value := range t.Env {
		p.env = append(p.env, name+"="+expand(value, values))
	}
	if program := p.command[0]; strings.Contains(program, "/") && !filepath.IsAbs(program) {
		p.command[0] = filepath.Join(p.dir, program)
	}
	if _, err := exec.LookPath(p.command[0]); err != nil {
		return nil, fmt.Errorf("the command cannot start: %w", err)
	}
	return p, nil
}

func (p *pool) line() line { return &lease{pool: p} }

func (p *pool) take() (idle *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		idle, p.idle = p.idle[last], p.idle[:last]
	}
	return idle
}

func (p *pool) close() {
	var stopping sync.WaitGroup
	for idle := p.take(); idle != nil; idle = p.take() {
		stopping.Go(idle.stop)
	}
	stopping.Wait()
}

// lease is one question's hold on a process.
type lease struct {
	*pool
	held *process
}

// ready finds a process that has said all that it had to say, and waits for a question.
func (l *lease) ready(ctx context.Context) error {
	for {
		isNew := false
		if l.held == nil {
			l.held = l.take()
		}
		if l.held == nil {
			started, err := start(l.pool)
			if err != nil {
				return run.Faultf(run.ClassCannotStart, "the command cannot start: %s", l.secrets.inFault(err.Error()))
			}
			l.held, isNew = started, true
		}
		// One that speaks unasked might do so again when it is taken for an answer.
		err := l.held.settle(ctx)
		if err == nil && (isNew || len(l.held.answers) == 0) {
			l.held.answers = nil
			return nil
		}
		said := l.drop()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if isNew {
			return run.Faultf(run.ClassCannotStart, "the command cannot start: %v before it read its input%s", err, said)
		}
	}
}

// drop stops the process, and gives its last words for a message.
func (l *lease) drop() string {
	held := l.held
	l.held = nil
	held.stop()
	return held.lastWords()
}

func (l *lease) ask(ctx context.Context, q question) ([]byte, error) {
	answer, err := l.held.ask(ctx, q)
	_, reported := errors.AsType[*crash](err)
	switch _, ended := errors.AsType[*endedError](err); {
	case err == nil || reported:
		return answer, err
	case ctx.Err() != nil:
		l.drop()
		return nil, run.Faultf(run.ClassLostCall, "no answer came: %v", context.Cause(ctx))
	case ended:
		return nil, &crash{"the command crashed: " + err.Error() + l.drop()}
	}
	return nil, run.Faultf(run.ClassTarget, "%v%s", err, l.drop())
}

// hangUp waits until the process asks for more input, since only then is it known that its answer was the only one.
func (l *lease) hangUp(ctx context.Context) error {
	if l.held == nil {
		return nil
	}
	err := l.held.settle(ctx)
	if len(l.held.answers) > 0 {
		l.drop()
		return run.Faultf(run.ClassTarget, "the command wrote more than one answer to a question: print all else to stderr")
	} else if err != nil {
		l.drop()
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, l.held)
	return nil
}
