package queue

import (
	"encoding/json"
	"iter"

	"aievals/internal/run"
)

// AnySurface stands for the surface in the lanes of jobs that begin with scoring. Every worker serves them.
const AnySurface run.Surface = "any"

// LaneOf is where an arm's jobs are first queued.
func LaneOf(m *run.Manifest, arm *run.PlannedArm) Lane {
	lane := Lane{ScoringVersion: m.Provenance.Scoring(), Surface: arm.Surface, Provider: arm.Provider, Size: SizeOf(m.Planned())}
	if m.Provenance.RescoreOf != "" {
		lane.Surface, lane.Provider = AnySurface, run.ScriptedProvider
	}
	return lane
}

// JobsOf yields an epoch's jobs in queueing order, without the attempts that skip names. They follow from the manifest
// alone, so any process can queue them again. skip may be nil.
func JobsOf(m *run.Manifest, epoch int, skip func(attemptID string) bool) iter.Seq[Job] {
	return func(yield func(Job) bool) {
		lanes := map[*run.PlannedArm]Lane{}
		for i := range m.Arms {
			lanes[&m.Arms[i]] = LaneOf(m, &m.Arms[i])
		}
		var stage run.JobStage
		if m.Provenance.RescoreOf != "" {
			stage = run.JobScore
		}
		for slot := range m.Slots() {
			if skip != nil && skip(slot.AttemptID) {
				continue
			}
			// Strings and integers always encode.
			body, _ := json.Marshal(run.Job{
				Format: run.Format, RunID: m.RunID, Epoch: epoch, Bundle: m.Bundle,
				AttemptID: slot.AttemptID, CaseID: slot.CaseID, Arm: slot.Arm.Name, Repetition: slot.Repetition, Stage: stage,
			})
			if !yield(Job{Lane: lanes[slot.Arm], RunID: m.RunID, Epoch: epoch, ID: slot.AttemptID, Body: body}) {
				return
			}
		}
	}
}
