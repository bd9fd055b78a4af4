package studio

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/eval"
	"aievals/internal/run"
)

// mostNodes bounds a drawing, whatever a model wrote.
const mostNodes = 300

// flowGraph is a flow with the results of one of the checks that ran it.
type flowGraph struct {
	Summary string
	Inputs  []string
	Steps   []*flowNode
	// Failure is the module that handles errors.
	Failure    *flowNode
	Executions []execution
	// Note says why results or steps are missing.
	Note string

	evidence *run.Evidence
	nodes    int
}

type execution struct {
	choice
	Passed bool
}

type flowNode struct {
	ID, Summary, Kind string
	// Status is a class of the style sheet, and Words say the same.
	Status, Words, Result string
	// Lanes are a loop's body, or the branches.
	Lanes  []flowLane
	IsLoop bool
}

type flowLane struct {
	Label string
	Steps []*flowNode
}

// graphOf is nil unless the attempt left a flow that can be read. Its checks say what is wrong with any other.
func graphOf(r *http.Request, artifact run.Artifact, a *shownAttempt) *flowGraph {
	draw := eval.KindOf(artifact.Kind).Outline
	if draw == nil {
		return nil
	}
	flow := draw(a.Generation.Files, artifact)
	if flow == nil {
		return nil
	}
	g := &flowGraph{Summary: flow.Summary, Inputs: flow.Inputs}
	g.chooseExecution(r, a.Checks)
	g.Steps = g.chain(flow.Steps, "")
	if failure := g.chain(flow.Failure, ""); len(failure) > 0 {
		g.Failure = failure[0]
	}
	switch {
	case g.nodes > mostNodes:
		g.Note = fmt.Sprintf("Only the first %d steps are drawn.", mostNodes)
	case g.evidence == nil:
		g.Note = "No check recorded a step of this flow, so it is drawn without results."
	}
	return g
}

// chooseExecution shows the first that went wrong, unless the URL names another.
func (g *flowGraph) chooseExecution(r *http.Request, checks []run.Check) {
	var evidence []*run.Evidence
	chosen, firstFailed := 0, 0
	for i, check := range checks {
		if check.Evidence == nil || len(check.Evidence.Steps) == 0 {
			continue
		}
		evidence = append(evidence, check.Evidence)
		number := len(evidence)
		passed := check.Passed && (i+1 == len(checks) || checks[i+1].Stage != run.StageOutputMatch || checks[i+1].Passed)
		target := link(r.URL.RequestURI(), "execution", number) + "#flow"
		g.Executions = append(g.Executions, execution{choice{Label: strings.TrimPrefix(check.Name, "execute "), URL: target}, passed})
		if !passed {
			firstFailed = cmp.Or(firstFailed, number)
		}
		if r.FormValue("execution") == strconv.Itoa(number) {
			chosen = number
		}
	}
	if len(evidence) > 0 {
		place := cmp.Or(chosen, firstFailed, 1) - 1
		g.evidence, g.Executions[place].Current = evidence[place], true
	}
}

func (g *flowGraph) chain(steps []eval.OutlineStep, within string) (nodes []*flowNode) {
	for _, step := range steps {
		if g.nodes++; g.nodes > mostNodes {
			break
		}
		n := &flowNode{ID: step.ID, Summary: step.Summary, Kind: step.Kind, IsLoop: step.IsLoop}
		n.Status, n.Words, n.Result = g.resultAt(within + step.ID)
		for _, lane := range step.Lanes {
			n.Lanes = append(n.Lanes, flowLane{lane.Label, g.chain(lane.Steps, within+step.ID+"/")})
		}
		nodes = append(nodes, n)
	}
	return nodes
}

func (g *flowGraph) resultAt(path string) (status, words, result string) {
	if g.evidence == nil {
		return "", "", ""
	}
	for _, step := range g.evidence.Steps {
		// The failure module is recorded inside whichever loop or branch called it.
		if step.Path != path && (path != "failure" || !strings.HasSuffix(step.Path, "/failure")) {
			continue
		}
		status, words, count := "pass", "ran", step.Runs-step.Skipped
		switch {
		case step.Failed > 0:
			status, words, count = "fail", "failed", step.Failed
		case step.Skipped == step.Runs:
			status, words, count = "skipped", "skipped", step.Skipped
		case step.Mocked:
			words = "mocked"
		}
		if count < step.Runs {
			words += fmt.Sprintf(" %d of %d", count, step.Runs)
		} else if count > 1 {
			words += fmt.Sprintf(" %d times", count)
		}
		// The stack that follows would push the message out of sight.
		if message := gjson.Get(step.Result, "error.message"); step.Failed > 0 && message.Exists() {
			return status, words, strings.TrimPrefix(gjson.Get(step.Result, "error.name").String()+": "+message.String(), ": ")
		}
		return status, words, step.Result
	}
	if g.evidence.StepsCut {
		return "", "not recorded", ""
	}
	return "idle", "not run", ""
}
