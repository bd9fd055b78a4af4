package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// EngineComparison is what `verify --against --json` prints.
type EngineComparison struct {
	Engine  string `json:"engine"`
	Against string `json:"against"`
	// ServerVersion is the Windmill server's.
	ServerVersion string `json:"server_version"`
	Vectors       Tally  `json:"vectors"`
	Answers       Tally  `json:"answers"`
	// Differences holds all that did not agree: the vectors, then the answers.
	Differences []Difference `json:"differences"`
}

// Tally counts what was run on both engines. Each is in one of the other counts.
type Tally struct {
	Total     int `json:"total"`
	Agreed    int `json:"agreed"`
	Disagreed int `json:"disagreed"`
	Known     int `json:"known"`
	// Unsupported counts what one engine says that it cannot run, and Errors what failed to run.
	Unsupported int `json:"unsupported"`
	Errors      int `json:"errors"`
	// NotExecuted counts the answers that reached neither engine, and so could not have disagreed.
	NotExecuted int `json:"not_executed"`
}

// Difference is a vector or an answer on which the engines did not agree.
type Difference struct {
	// Kind is vector or answer. Name is a vector's id, or CASE/ANSWER.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Verdict is disagreed, known, unsupported or error.
	Verdict string `json:"verdict"`
	// Engine and Against say how it ended on each.
	Engine  string `json:"engine"`
	Against string `json:"against"`
	// Note is a vector's fact, or what is known of the difference.
	Note string `json:"note,omitempty"`
}

// CompareEngines runs the vectors, and the selected cases' right and wrong answers, on the settings' engine and another.
func CompareEngines(ctx context.Context, p *project.Project, selection config.Selection, against string) (*EngineComparison, error) {
	if !slices.Contains(run.Engines(), against) {
		return nil, input.Errorf("--against %s: expected embedded or windmill", against)
	}
	if against == p.Settings.Engine {
		return nil, input.Errorf("--against %s: that is the engine in use; compare two, as in --engine windmill --against embedded", against)
	}
	c := &EngineComparison{Engine: p.Settings.Engine, Against: against, Differences: []Difference{}}
	sides := [2]*host.Host{p.Host, p.On(against)}
	for _, h := range sides {
		version, err := eval.EngineVersion(ctx, h)
		if err != nil {
			return nil, eval.BeforeStart(err)
		}
		if err := eval.CheckEngine(ctx, h); err != nil {
			return nil, err
		}
		c.ServerVersion = cmp.Or(c.ServerVersion, version)
	}

	var answers [2]*Verification
	var endings [2][]eval.Observation
	for i, h := range sides {
		var err error
		p.Notef("scoring the answers and running the vectors on the %s engine", h.Settings.Engine)
		if answers[i], err = verifyOn(ctx, p, h, selection); err != nil {
			return nil, err
		}
		if endings[i], err = eval.EngineOf(h.Settings.Engine).Probe(ctx, h); err != nil {
			return nil, err
		}
	}
	for i, ours := range endings[0] {
		c.add(&c.Vectors, Difference{Kind: "vector", Name: ours.Name, Note: ours.Fact}, ours, endings[1][i])
	}
	for i, answer := range answers[0].Answers {
		c.add(&c.Answers, Difference{Kind: "answer", Name: answer.CaseID + "/" + answer.Name}, observe(answer), observe(answers[1].Answers[i]))
	}
	return c, nil
}

// observe names every check that failed, so that an answer which is wrong for different reasons does not agree.
func observe(answer Answer) eval.Observation {
	if !answer.Outcome.Scored() {
		return eval.Observation{Ending: string(answer.Outcome), Detail: answer.Error, Class: answer.Class}
	}
	seen := eval.Observation{Ending: string(answer.Outcome), Idle: true}
	for _, check := range answer.Checks {
		if check.Stage == run.StageExecution && !check.NotReached {
			seen.Idle = false
		}
		if check.Failed() {
			seen.Ending += fmt.Sprintf(" [%s]", check.Name)
		}
	}
	if answer.FailedAt != nil {
		seen.Detail = answer.FailedAt.Detail
	}
	return seen
}

func (c *EngineComparison) add(tally *Tally, d Difference, ours, theirs eval.Observation) {
	tally.Total++
	broke := func(s eval.Observation) bool { return s.Class != "" && s.Class != run.ClassUnsupported }
	switch {
	case broke(ours) || broke(theirs):
		tally.Errors++
		d.Verdict = "error"
	case ours.Class != "" || theirs.Class != "":
		tally.Unsupported++
		d.Verdict = "unsupported"
	case ours.Ending == theirs.Ending && ours.Idle && theirs.Idle:
		tally.NotExecuted++
		return
	case ours.Ending == theirs.Ending:
		tally.Agreed++
		return
	case ours.Differs != "":
		tally.Known++
		d.Verdict, d.Note = "known", ours.Differs
	default:
		tally.Disagreed++
		d.Verdict = "disagreed"
	}
	d.Engine, d.Against = ours.String(), theirs.String()
	c.Differences = append(c.Differences, d)
}
