package queue

import (
	"encoding/json"
	"iter"

	"aievals/internal/run"
)

// JobsOf yields an epoch's jobs in queueing order, without the attempts that skip names. They follow from the manifest
// alone, so any process can queue them again. skip may be nil.
func JobsOf(m *run.Manifest, epoch int, skip func(attemptID string) bool) iter.Seq[Job] {
	return func(yield func(Job) bool) {
		size := SizeOf(m.Planned())
		for slot := range m.Slots() {
			if skip != nil && skip(slot.AttemptID) {
				continue
			}
			lane := Lane{ScoringVersion: m.Provenance.Scoring(), Surface: slot.Arm.Surface, Provider: slot.Arm.Provider, Size: size}
			if m.Provenance.RescoreOf != "" {
				// Nothing is generated, so any worker will do, with or without a key or an agent.
				lane.Surface, lane.Provider = run.SurfaceOneshot, run.ScriptedProvider
			}
			// Strings and integers always encode.
			body, _ := json.Marshal(run.Job{
				Format: run.Format, RunID: m.RunID, Epoch: epoch, Bundle: m.Bundle,
				AttemptID: slot.AttemptID, CaseID: slot.CaseID, Arm: slot.Arm.Name, Repetition: slot.Repetition,
			})
			if !yield(Job{Lane: lane, RunID: m.RunID, Epoch: epoch, ID: slot.AttemptID, Body: body}) {
				return
			}
		}
	}
}
