package producer

import (
	"context"
	"encoding/json"
	"fmt"

	"aievals/internal/bus"
	"aievals/internal/queue"
	"aievals/internal/results"
	"aievals/internal/run"
)

// Epoch is one pass over a run's attempts that have no score yet.
type Epoch struct {
	Bus      *bus.Bus
	Queue    queue.Queue
	Manifest *run.Manifest
	Number   int
	// Scored says which attempts to leave out; nil leaves out none.
	Scored func(attemptID string) bool
}

// Begin stores the plan and opens the epoch, which voids the jobs of earlier ones.
func (e Epoch) Begin(ctx context.Context, bundle []byte) error {
	if err := e.Bus.PutPlan(ctx, e.Manifest, bundle); err != nil {
		return err
	}
	return e.publish(ctx, run.Event{Kind: run.EventBegin})
}

// OfferGenerations shows workers the answers in a run's folder that still lack a score, so that none is drawn again.
func (e Epoch) OfferGenerations(ctx context.Context, folder *results.Run) error {
	offered := map[string]bool{}
	return folder.Generations(func(generation *run.Generation) error {
		if generation.Aborted || offered[generation.AttemptID] || e.Scored(generation.AttemptID) {
			return nil
		}
		offered[generation.AttemptID] = true
		return e.publish(ctx, run.Event{Kind: run.EventGeneration, Generation: generation})
	})
}

// Replay tells a broker of the scores and calls that a folder gathered elsewhere. Without them, that broker's
// aggregator would wait for attempts that nobody queues.
func (e Epoch) Replay(ctx context.Context, folder *results.Writer) error {
	if err := folder.Flush(); err != nil {
		return err
	}
	err := folder.Calls(func(call *run.Call) error { return e.publish(ctx, run.Event{Kind: run.EventCall, Call: call}) })
	if err != nil {
		return err
	}
	index, err := folder.Index()
	if err != nil {
		return err
	}
	defer index.Close()
	scored := results.Filter{Outcomes: []run.Outcome{run.OutcomePass, run.OutcomeFail}}
	return index.Each(scored, func(attempt *run.Attempt, generation *run.Generation) error {
		return e.publish(ctx, run.Event{Kind: run.EventResult, Attempt: attempt, Generation: generation})
	})
}

// Enqueue queues a job for each attempt that is due.
func (e Epoch) Enqueue(ctx context.Context) error {
	m := e.Manifest
	size := queue.SizeOf(m.Planned())
	return e.Queue.Enqueue(ctx, func(yield func(queue.Job) bool) {
		for slot := range m.Slots() {
			if e.Scored != nil && e.Scored(slot.AttemptID) {
				continue
			}
			lane := queue.Lane{ScoringVersion: m.Provenance.ScoringVersion, Surface: slot.Arm.Surface, Provider: slot.Arm.Provider, Size: size}
			if m.Provenance.RescoreOf != "" {
				// Nothing is generated, so any worker will do, with or without a key or an agent.
				lane.Surface, lane.Provider = run.SurfaceOneshot, run.ScriptedProvider
			}
			// Strings and integers always encode.
			body, _ := json.Marshal(run.Job{
				Format: run.Format, RunID: m.RunID, Epoch: e.Number, Bundle: m.Bundle,
				AttemptID: slot.AttemptID, CaseID: slot.CaseID, Arm: slot.Arm.Name, Repetition: slot.Repetition,
			})
			// The broker swallows an id that it has seen lately, so a resume's ids must differ.
			if !yield(queue.Job{Lane: lane, ID: fmt.Sprintf("%s/%s/%d", m.RunID, slot.AttemptID, e.Number), Body: body}) {
				return
			}
		}
	})
}

func (e Epoch) publish(ctx context.Context, event run.Event) error {
	event.RunID, event.Epoch = e.Manifest.RunID, e.Number
	return e.Bus.Publish(ctx, event)
}
