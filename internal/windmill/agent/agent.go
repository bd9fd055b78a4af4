// Package agent is the cli surface: a real coding agent works in a fresh Windmill project, in the sandbox, and the
// files that it leaves are the artifact.
package agent

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"syscall"

	"aievals/internal/eval"
	"aievals/internal/model/gateway"
	"aievals/internal/model/provider"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
)

// caps leave room for the largest agent, which alone takes 700 MiB, and for what it runs. Time is the meter's business.
var caps = sandbox.Limits{Time: sandbox.NoTimeLimit, Memory: 4 << 30, Disk: 1 << 30, Output: 64 << 20, Processes: 256}

// Driver drives agents. It installs an agent, and tries it out, when the first attempt needs it.
type Driver struct {
	Toolchain *toolchain.Toolchain
	Sandbox   func() (*sandbox.Sandbox, error)
	// Custom holds the agents of the settings.
	Custom map[string]config.Agent

	// preflights holds a *preflight for each setUp.
	preflights sync.Map
}

// Generate implements eval.Driver.
func (s *Driver) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	turns, end := s.Session()
	defer end()
	return turns.Generate(ctx, task)
}

// Session implements eval.Resumer.
func (s *Driver) Session() (eval.Driver, func()) {
	session := &session{driver: s}
	return session, session.end
}

// session is one attempt. The agent's program runs once for each turn, in the same project and with the same HOME.
type session struct {
	driver    *Driver
	workspace *workspace
	// resume starts the meter's clock, which runs only while the agent does.
	resume func()
}

func (s *session) end() {
	if s.workspace != nil {
		s.workspace.remove()
	}
}

func (s *session) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	if s.resume == nil {
		s.resume = task.Model.Meter.Pause()
	}
	program, err := find(task.Agent, s.driver.Custom)
	if err != nil {
		return run.Generation{}, run.Faultf(run.ClassAgent, "on this worker, %v", err)
	}
	if task.Model.Settings.Provider == run.ScriptedProvider {
		task.Model.Endpoint.API = program.apis[0]
	}
	if err := program.checkSpeaks(task.Model.Settings.Provider, task.Model.Endpoint.API); err != nil {
		return run.Generation{}, run.Faultf(run.ClassAgent, "on this worker, %v", err)
	}
	if err := s.driver.preflight(ctx, program, task); err != nil {
		return run.Generation{}, err
	}
	return s.turn(ctx, program, task)
}

// turn runs the agent once.
func (s *session) turn(ctx context.Context, program program, task eval.Task) (run.Generation, error) {
	installed, err := program.locate(ctx, s.driver.Toolchain)
	if err != nil {
		return run.Generation{}, err
	}
	resumed := s.workspace != nil
	if !resumed {
		if s.workspace, err = s.driver.openWorkspace(ctx, task); err != nil {
			return run.Generation{}, err
		}
	}
	w, prompt := s.workspace, task.Case.UserPrompt
	if resumed && !program.builtIn {
		prompt = retold(task.Case.Conversation())
	}

	model := task.Model
	log := newLog(model.Endpoint.API, w)
	ctx, door := gateway.Open(ctx, gateway.Options{Endpoint: model.Endpoint, Model: model.Settings, Meter: model.Meter, OnCall: log.onCall})
	defer door.Close()
	service, err := w.box.Serve(door)
	if err != nil {
		return run.Generation{}, err
	}
	defer service.Close()
	command, err := program.command(launch{
		workspace: w, prompt: prompt, keepSession: task.FollowedUp, resumed: resumed,
		model: model.Settings, api: model.Endpoint.API, origin: service.URL, token: door.Token(),
	})
	if err != nil {
		return run.Generation{}, err
	}
	command.Argv = append([]string{installed.Path}, command.Argv...)
	command.ReadOnly, command.Services = installed.Files, []*sandbox.Service{service}

	s.resume()
	result, runErr := w.run(ctx, command)
	s.resume = model.Meter.Pause()
	// A reply that is still being written to the agent must not wait for a reader.
	service.Close()
	record := door.Close()

	g := log.generation()
	g.Trace.Sources = map[string]string{SourceName(task.Agent): program.version}
	if program.commands != nil {
		g.Trace.Commands = program.commands(result.Stdout)
	}
	if record.Calls == 0 {
		g.Reply = strings.ToValidUTF8(string(result.Stdout), "\uFFFD")
	}
	readErr := w.collect(&g)
	if readErr == nil {
		g.Trace.FilesChanged = g.Files.ChangedFrom(task.Case.Initial)
	}

	// The tools of a user's own agent may come and go.
	if program.builtIn && log.offered != nil {
		// The surface has no Missing of its own, which alone could fail.
		if missing, _ := task.Missing(ctx, log.offered); len(missing) > 0 {
			return g, run.Faultf(run.ClassUnsupported, "the case's checks demand %s, but %s offers only %s: name each agent's tool, as in write|apply_patch",
				strings.Join(missing, ", "), task.Agent, strings.Join(log.offered, ", "))
		}
	}
	switch {
	case record.Fault != nil:
		return g, record.Fault
	case runErr != nil:
		return g, runErr
	case result.Cap == "" && result.ExitCode > 128 && result.ExitCode <= 128+int(syscall.SIGTERM):
		return g, run.Faultf(run.ClassSandbox, "%s was killed (it %s), as when the machine runs out of memory or shuts down", task.Agent, result.Cause())
	case record.Calls == 0 && (!result.OK() || (len(g.Trace.FilesChanged) == 0 && readErr == nil)):
		// The model had no say in it.
		return g, run.Faultf(run.ClassAgent, "%s %s and never called the model: %s", task.Agent, result.Cause(), lastWords(result, record.Refused))
	case resumed && program.builtIn && !log.remembers:
		return g, run.Faultf(run.ClassAgent, "%s did not resume its session, so the model never saw the earlier turns", task.Agent)
	case result.Cap != "":
		return g, run.Faultf(run.ClassResourceLimit, "%s %s", task.Agent, result.Cause())
	case record.Unsent || (!result.OK() && record.Abandoned):
		return g, run.Faultf(run.ClassLostCall, "%s stopped waiting for the model and %s: %s", task.Agent, result.Cause(), lastWords(result, ""))
	case !result.OK() && record.Refused != "":
		return g, run.Faultf(run.ClassAgent, "%s %s for want of something that the gateway does not serve: %s", task.Agent, result.Cause(), lastWords(result, record.Refused))
	case !result.OK():
		// The agent is part of what is tested, so what it left is scored.
		g.Transcript = append(g.Transcript, run.Message{Role: run.RoleSystem, Text: fmt.Sprintf("%s %s: %s", task.Agent, result.Cause(), lastWords(result, ""))})
		if g.Trace.StopReason != provider.StopLength {
			g.Trace.StopReason = fmt.Sprintf("exit %d", result.ExitCode)
		}
	}
	return g, readErr
}

// lastWords is the end of what a program printed, and then what the gateway refused it.
func lastWords(result sandbox.Result, refused string) string {
	const most = 500
	var said []string
	for _, output := range [][]byte{result.Stdout, result.Stderr} {
		if text := strings.Join(strings.Fields(string(output[max(0, len(output)-most):])), " "); text != "" {
			said = append(said, strings.ToValidUTF8(text, ""))
		}
	}
	if refused != "" {
		said = append(said, "the gateway refused "+refused)
	}
	if len(said) == 0 {
		return "it printed nothing"
	}
	return strings.Join(said, "; ")
}
