package checks

import (
	"regexp"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/run"
	"aievals/internal/windmill/engine"
)

// Evidence is part of every attempt's record, which travels in an event and is held in memory, so it stays small.
const (
	evidenceStepBytes = 240
	evidenceSteps     = 40
)

func (c *execute) resultEvidence(result *engine.Result) *run.Evidence {
	if c.Result == nil || c.Result.diff("result", result.Value) == "" {
		return nil
	}
	return check.Mismatch(string(c.Result.Value), string(result.Value))
}

var stepIndex = regexp.MustCompile(`\[\d+\]`)

// stepEvidence is nil unless the case's own flow ran: the steps of any other would be taken for its own.
func (c *execute) stepEvidence(result *engine.Result) *run.Evidence {
	if result == nil || len(result.Steps) == 0 || c.Target != nil || c.Runnable != "" {
		return nil
	}
	evidence, places := &run.Evidence{}, map[string]int{}
	for _, step := range result.Steps {
		path := strings.TrimPrefix(stepIndex.ReplaceAllString(step.Within, "")+"/"+step.ID, "/")
		if _, seen := places[path]; !seen {
			if len(places) == evidenceSteps || len(path) > evidenceStepBytes {
				evidence.StepsCut = true
				continue
			}
			places[path], evidence.Steps = len(places), append(evidence.Steps, run.StepEvidence{Path: path})
		}
		sum := &evidence.Steps[places[path]]
		if sum.Failed == 0 {
			sum.Result = ""
			if !step.Trimmed {
				sum.Result = check.Clipped(string(step.Value), evidenceStepBytes)
			}
		}
		sum.Runs++
		sum.Mocked = step.Mocked
		switch {
		case !step.Success:
			sum.Failed++
		case step.Skipped:
			sum.Skipped++
		}
	}
	return evidence
}
