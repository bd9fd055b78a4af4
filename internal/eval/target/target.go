// Package target holds the surfaces on which something of the user's own answers: an HTTP service, a long-lived command,
// or a file of replies that were made elsewhere.
package target

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/host"
	"aievals/internal/model/meter"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Surface is the target surface. A target takes the place of the model in its arms.
var Surface = &eval.Surface{
	Name:      run.SurfaceTarget,
	Doc:       "Your own application, chosen with `--target`. Every text case runs on it, and its reply is checked whole.",
	Converses: true, NoModel: true, Whole: true,
	Makes:   func(kind *eval.Kind) bool { return kind.Name == run.KindText },
	Check:   checkPlan,
	Open:    open,
	Missing: missingReport,
	Reread:  func(eval.Brief, *run.Generation) {},
}

// missingReport keeps tool_not_used from passing merely because nothing says which tools were used.
func missingReport(_ context.Context, _ *host.Host, c *eval.Case, _ run.Offer, reported []string) ([]string, error) {
	if check.ReadsCalls(c.AllChecks()) && !slices.Contains(reported, partCalls) {
		return []string{partCalls}, nil
	}
	return nil, nil
}

// checkPlan makes every case's first request, so that none fails to be made once the run has begun.
func checkPlan(h *host.Host, arms []run.PlannedArm, bundle *eval.Bundle) (notes []string, _ error) {
	for _, arm := range arms {
		settings := h.Settings.Targets[arm.Model]
		if settings.HTTP == nil {
			continue
		}
		s, noted := &service{HTTPTarget: settings.HTTP, values: map[string]string{}}, false
		for _, name := range settings.Variables {
			s.values[name] = name
		}
		variant, _ := bundle.Variant(arm.Surface, arm.Variant)
		if variant.Text != "" && !s.sends("system") {
			return nil, settings.Mistake(fmt.Sprintf("nothing sends {{ system }}, so the text of %s would not reach it", variant.Source))
		}
		sendsMessages, sendsSession := s.sends("messages"), s.sends("session")
		for _, id := range arm.CaseIDs {
			c := bundle.Case(id)
			task := eval.Task{Case: c.Brief()}
			err := task.Fill(variant)
			if err == nil {
				_, _, _, err = s.fill(questionOf(task, ""))
			}
			if err != nil {
				return nil, settings.Mistake(fmt.Sprintf("with the case %s (%s): %v", c.ID, c.Source, err))
			}
			if !noted && !sendsMessages && (len(c.Messages) > 0 || len(c.FollowUps) > 0 && !sendsSession) {
				noted = true
				notes = append(notes, fmt.Sprintf("the target %s is not sent {{ messages }}, so it gets only the last message of a conversation such as %s", arm.Model, c.ID))
			}
		}
	}
	return notes, nil
}

// application is a target that this process can call.
type application interface {
	// line opens the way for one question, which may be asked several times.
	line() line
	close()
}

type line interface {
	// ready does, before each try, what is no part of the time that an answer takes.
	ready(ctx context.Context) error
	// ask returns the answer's JSON or text. A crash is a *crash, and any other error a *run.Fault.
	ask(ctx context.Context, q question) ([]byte, error)
	// hangUp says why the last answer cannot be trusted after all, if so.
	hangUp(ctx context.Context) error
}

// crash is the application's own failure on one question. It is tried again like an outage, and is a fail if it lasts.
type crash struct{ what string }

func (c *crash) Error() string { return c.what }

type opened struct {
	application
	paths   paths
	secrets *secrets
}

// driver calls the targets in the worker's own settings. A job only names one.
type driver struct {
	host    *host.Host
	mu      sync.Mutex
	targets map[string]*opened
}

func open(_ context.Context, h *host.Host, arms []run.PlannedArm) (eval.Driver, error) {
	d := &driver{host: h, targets: map[string]*opened{}}
	for _, arm := range arms {
		if _, err := d.find(arm.Model); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Try says what this process lacks to call a target. It starts and sends nothing.
func Try(ctx context.Context, h *host.Host, name string) error {
	_, err := open(ctx, h, []run.PlannedArm{{Arm: run.Arm{Model: name}}})
	return err
}

func (d *driver) find(name string) (*opened, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t := d.targets[name]; t != nil {
		return t, nil
	}
	settings, err := d.host.Settings.Target(name)
	if err != nil {
		return nil, err
	}
	values, err := settings.Values()
	if err != nil {
		return nil, err
	}
	t := &opened{paths: settings.Paths, secrets: secretsOf(settings, values)}
	if settings.HTTP != nil {
		t.application, err = newService(settings.HTTP, values, t.secrets)
	} else {
		t.application, err = newPool(d.host, settings, values, t.secrets)
	}
	if err != nil {
		return nil, settings.Mistake(t.secrets.inFault(err.Error()))
	}
	d.targets[name] = t
	return t, nil
}

// Close stops the commands. No attempt may be under way.
func (d *driver) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, t := range d.targets {
		t.close()
	}
	return nil
}

func (d *driver) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	turns, _ := d.Session()
	return turns.Generate(ctx, task)
}

// Session implements eval.Resumer. The id is new each time, or an attempt that is made again would go on from its last try.
func (d *driver) Session() (eval.Driver, func()) {
	return session{d, rand.Text()}, func() {}
}

type session struct {
	driver *driver
	id     string
}

func (s session) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	g := run.Generation{Transcript: task.Case.Conversation()}
	t, err := s.driver.find(task.Model.Settings.ID)
	if err != nil {
		return g, run.Faultf(run.ClassCannotStart, "%v", err)
	}
	a, err := t.call(ctx, task, questionOf(task, s.id))
	if err != nil {
		return g, err
	}
	// Where the settings give a path, an answer may leave it out when there were no calls, as OpenAI's does.
	if missing, _ := task.Missing(ctx, nil); len(missing) > 0 && !a.HasCalls && (t.paths[partCalls] == "" || a.strayCalls) {
		return g, run.Faultf(run.ClassTarget, "the case checks tools, and the answer has nothing at %s: set the target's tool_calls to their path, or list none as []", t.paths.of(partCalls))
	}
	if i := slices.IndexFunc(task.CheckedTools, a.names); i >= 0 {
		return g, run.Faultf(run.ClassTarget, "the answer has no calls at %s, but names the tool %s elsewhere: set the target's tool_calls to their path, or list none as []",
			t.paths.of(partCalls), task.CheckedTools[i])
	}
	a.addTo(&g, task.Case)
	g.Files = a.withContext(filetree.Tree{run.ReplyFile: []byte(a.Reply)})
	if a.leaked {
		// The checks see the reply without the secret, so one that forbids it would pass.
		return g, run.Faultf(run.ClassLeak, "the reply holds one of the target's secrets, where it now reads %s", run.Redacted)
	}
	return g, nil
}

// call asks one question within the attempt's limits and retries.
func (t *opened) call(ctx context.Context, task eval.Task, q question) (a answer, err error) {
	l, crashed := t.line(), false
	request := meter.Request{Ready: l.ready, CostUSD: func() *float64 { return a.costUSD }}
	err = task.Model.Meter.Call(ctx, request, func(ctx context.Context) (*run.Usage, error) {
		data, err := l.ask(ctx, q)
		if err == nil && t.paths[partReply] != "." && t.paths.reportsError(data) {
			err = &crash{"the target reported an error: " + t.secrets.inFault(string(data))}
		}
		if _, crashed = errors.AsType[*crash](err); crashed {
			return nil, run.Faultf(run.ClassProvider, "%v", err)
		} else if err != nil {
			return nil, err
		}
		if a, err = t.paths.read(data, task.Case.Tools); err != nil {
			return nil, run.Faultf(run.ClassTarget, "%v; it answered: %s", err, t.secrets.inFault(string(data)))
		}
		said := a.Reply
		a.scrub(t.secrets.inAnswer)
		a.leaked = a.Reply != said
		return a.usage, nil
	})
	defer task.Model.Meter.Pause()()
	if doubt := l.hangUp(ctx); err == nil {
		err = doubt
	} else if fault := run.FaultOf(err); crashed && fault.Class == run.ClassProvider {
		err = run.Faultf(run.ClassCrash, "%s", fault.Message)
	}
	return a, err
}
