package app

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/vectors"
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

// sighting is how something ended on one engine. Two agree if their endings do.
type sighting struct {
	ending, detail string
	// class is set if it has no ending.
	class run.Class
	// idle: the engine had no part in the ending.
	idle bool
}

// CompareEngines runs the vectors, and the selected cases' right and wrong answers, on the settings' engine and another.
func (p *Project) CompareEngines(ctx context.Context, selection config.Selection, against string) (*EngineComparison, error) {
	if !slices.Contains(run.Engines(), against) {
		return nil, input.Errorf("--against %s: expected embedded or windmill", against)
	}
	if against == p.Settings.Engine {
		return nil, input.Errorf("--against %s: that is the engine in use; compare two, as in --engine windmill --against embedded", against)
	}
	c := &EngineComparison{Engine: p.Settings.Engine, Against: against, Differences: []Difference{}}
	remote := run.Provenance{Engine: run.EngineWindmill}
	if err := p.stampEngine(ctx, &remote); err != nil {
		return nil, err
	}
	if err := p.Runtime().On(run.EngineWindmill).checkEngine(ctx); err != nil {
		return nil, err
	}
	c.ServerVersion = remote.EngineVersion

	var answers [2]*Verification
	var endings [2][]sighting
	for i, name := range []string{c.Engine, c.Against} {
		runtime := p.Runtime().On(name)
		runner, err := runtime.Engine()
		if err != nil {
			return nil, err
		}
		p.Notef("scoring the answers and running the vectors on the %s engine", name)
		if answers[i], err = p.verifyOn(ctx, runtime, selection); err != nil {
			return nil, err
		}
		if endings[i], err = p.runVectors(ctx, runner); err != nil {
			return nil, err
		}
	}
	for i, v := range vectors.All() {
		c.add(&c.Vectors, Difference{Kind: "vector", Name: v.ID, Note: v.Fact}, v.Differs, endings[0][i], endings[1][i])
	}
	for i, answer := range answers[0].Answers {
		c.add(&c.Answers, Difference{Kind: "answer", Name: answer.CaseID + "/" + answer.Name}, "", sightingOf(answer), sightingOf(answers[1].Answers[i]))
	}
	return c, nil
}

func (p *Project) runVectors(ctx context.Context, runner engine.Engine) ([]sighting, error) {
	seen := make([]sighting, len(vectors.All()))
	var group errgroup.Group
	group.SetLimit(p.Settings.Concurrency)
	for i, v := range vectors.All() {
		group.Go(func() error {
			if result, err := runner.Run(ctx, v.Request()); err != nil {
				seen[i] = sighting{ending: "error", detail: err.Error(), class: run.FaultOf(err).Class}
			} else {
				seen[i] = sighting{ending: v.Ending(result), detail: result.Error}
			}
			return ctx.Err()
		})
	}
	return seen, group.Wait()
}

// sightingOf names every check that failed, so that an answer which is wrong for different reasons does not agree.
func sightingOf(answer Answer) sighting {
	if !answer.Outcome.Scored() {
		return sighting{ending: string(answer.Outcome), detail: answer.Error, class: answer.Class}
	}
	seen := sighting{ending: string(answer.Outcome), idle: true}
	for _, check := range answer.Checks {
		if check.Stage == run.StageExecution && !check.NotReached {
			seen.idle = false
		}
		if check.Failed() {
			seen.ending += fmt.Sprintf(" [%s]", check.Name)
		}
	}
	if answer.FailedAt != nil {
		seen.detail = answer.FailedAt.Detail
	}
	return seen
}

func (c *EngineComparison) add(tally *Tally, d Difference, known string, ours, theirs sighting) {
	tally.Total++
	broke := func(s sighting) bool { return s.class != "" && s.class != run.ClassUnsupported }
	switch {
	case broke(ours) || broke(theirs):
		tally.Errors++
		d.Verdict = "error"
	case ours.class != "" || theirs.class != "":
		tally.Unsupported++
		d.Verdict = "unsupported"
	case ours.ending == theirs.ending && ours.idle && theirs.idle:
		tally.NotExecuted++
		return
	case ours.ending == theirs.ending:
		tally.Agreed++
		return
	case known != "":
		tally.Known++
		d.Verdict, d.Note = "known", known
	default:
		tally.Disagreed++
		d.Verdict = "disagreed"
	}
	d.Engine, d.Against = ours.String(), theirs.String()
	c.Differences = append(c.Differences, d)
}

func (s sighting) String() string {
	if s.detail == "" {
		return s.ending
	}
	return s.ending + " (" + s.detail + ")"
}
