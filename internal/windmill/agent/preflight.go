package agent

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"aievals/internal/eval"
	"aievals/internal/model/chat"
	"aievals/internal/model/meter"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const (
	// setUpTime bounds a step that takes seconds on an idle machine.
	setUpTime = 5 * time.Minute
	// failureMemory spares a sweep a failing preflight for each attempt, and lets a fleet's worker recover.
	failureMemory = time.Minute

	trialSkill = "---\nname: write-flow\ndescription: A trial.\n---\n" + trialWords + "\n"
	trialWords = "This skill has reached the model."
)

// setUp is what a preflight vouches for. Agents choose their tools by the model's name.
type setUp struct {
	agent, model string
	api          run.API
}

type preflight struct {
	mu       sync.Mutex
	passed   bool
	failure  error
	failedAt time.Time
}

// preflight shows once that the agent can work in this sandbox. Agents exit 0 when their tools are broken, which would
// otherwise score as a model that never writes anything.
func (s *Driver) preflight(ctx context.Context, program program, task eval.Task) error {
	stored, _ := s.preflights.LoadOrStore(setUp{task.Agent, task.Model.Settings.ID, task.Model.Endpoint.API}, &preflight{})
	p := stored.(*preflight)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.passed || time.Since(p.failedAt) < failureMemory {
		return p.failure
	}
	err := s.tryShell(ctx)
	if err == nil && program.builtIn {
		err = s.tryAgent(ctx, program, task.Model)
	}
	if err != nil && (ctx.Err() != nil || run.FaultOf(err).Class == run.ClassSandbox) {
		return err
	}
	if p.passed, p.failure = err == nil, nil; err != nil {
		// Whatever its class was, it says nothing of the model.
		p.failure, p.failedAt = run.Faultf(run.ClassAgent, "the preflight of %s failed: %v", task.Agent, err), time.Now()
	}
	return p.failure
}

func (s *Driver) tryShell(ctx context.Context) error {
	w, err := s.newWorkspace(ctx)
	if err != nil {
		return err
	}
	defer w.remove()
	return w.shell(ctx, "write a file with wmill", "rg --version && wmill flow new f/trial/flow && test -d f/trial")
}

// tryAgent has a script, which costs nothing, load a skill, add a file and edit another through the agent.
func (s *Driver) tryAgent(ctx context.Context, program program, arm chat.Model) error {
	answer := filetree.Tree{"edited.txt": []byte("after\n"), "folder/added.txt": []byte("added\n")}
	task := eval.Task{
		Agent:   program.name,
		Missing: func(context.Context, []string) ([]string, error) { return nil, nil },
		Case:    eval.Brief{UserPrompt: "This is a trial.", Artifact: run.Artifact{Kind: run.KindFlow}, Initial: filetree.Tree{"edited.txt": []byte("before\n")}},
		Variant: eval.Variant{Files: filetree.Tree{"skills/write-flow/" + skillFile: []byte(trialSkill)}},
	}
	model := run.Model{Provider: run.ScriptedProvider, ID: arm.Settings.ID}
	ctx, callMeter := meter.New([]config.Provider{{Name: model.Provider}}, config.Retries{}).Open(ctx, meter.Account{
		Model: model, Limits: run.Limits{Turns: 10, Seconds: setUpTime.Seconds()}, Record: func(context.Context, run.Call) error { return nil },
	})
	defer callMeter.Close()
	script := s.Script(task, &eval.Case{Artifact: task.Case.Artifact, Initial: task.Case.Initial}, answer)
	task.Model = chat.Model{Settings: model, Meter: callMeter, Endpoint: scripted.Endpoint(arm.Endpoint.API, script)}
	trial := &session{driver: s, resume: callMeter.Pause()}
	defer trial.end()
	g, err := trial.turn(ctx, program, task)
	if err != nil {
		return err
	}
	var heard []string
	for _, message := range g.Transcript {
		if message.Role == run.RoleTool {
			heard = append(heard, message.Text)
		}
	}
	if wrong := g.Files.ChangedFrom(answer); len(wrong) > 0 {
		return run.Faultf(run.ClassAgent, "it did not write %s as it was told to; its tools said %.600q", strings.Join(wrong, " and "), heard)
	}
	if !slices.ContainsFunc(g.Transcript, func(message run.Message) bool { return strings.Contains(message.Text, trialWords) }) {
		return run.Faultf(run.ClassAgent, "it could not load a skill; its tools said %.600q", heard)
	}
	return nil
}
