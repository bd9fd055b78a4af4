package producer

import (
	"fmt"
	"maps"
	"slices"

	"aievals/internal/config"
	"aievals/internal/results"
	"aievals/internal/run"
	"aievals/internal/suite"
)

// Rescore plans a new run over a stored one's artifacts. A case is taken from the project as it is now, with its new
// checks, if it still sets the same task; otherwise the stored one is used.
func Rescore(settings *config.Settings, project *suite.Project, stored *results.Run, request Request) (*Plan, error) {
	packed, err := stored.Bundle()
	if err != nil {
		return nil, err
	}
	bundle, err := suite.Unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("the bundle of %s: %w", stored.Dir, err)
	}
	plan := newPlan(settings)
	m, old := plan.Manifest, stored.Manifest
	m.Arms, m.Repeat, m.Limits = old.Arms, old.Repeat, old.Limits
	// What was asked of the model, and from which commit, is a fact of the generation.
	m.Provenance.RescoreOf, m.Provenance.Offer, m.Provenance.Sources = old.RunID, old.Provenance.Offer, old.Provenance.Sources
	m.Provenance.GitSHA, m.Provenance.GitDirty = old.Provenance.GitSHA, old.Provenance.GitDirty
	m.ProjectCases = hashesByID(project.Cases)
	if len(project.Cases) == 0 {
		m.ProjectCases = maps.Clone(old.ProjectCases)
	}

	plan.Bundle.Variants = bundle.Variants
	for _, c := range bundle.Cases {
		i := slices.IndexFunc(project.Cases, func(current *suite.Case) bool { return current.ID == c.ID })
		switch {
		case i < 0:
		case project.Cases[i].TaskHash() != c.TaskHash():
			plan.Notes = append(plan.Notes, fmt.Sprintf("case %s now sets another task, so it is scored as it was stored", c.ID))
		case project.Cases[i].Hash() != c.Hash():
			plan.Notes = append(plan.Notes, fmt.Sprintf("case %s is scored as the project has it now", c.ID))
			c = project.Cases[i]
		}
		plan.Bundle.Cases = append(plan.Bundle.Cases, c)
	}
	return plan, plan.describeCases(settings, request)
}

// CarryOver copies into a rescore's folder the artifacts of the run that it scores again.
func CarryOver(stored *results.Run, rescore *results.Writer) error {
	attempts, err := stored.Attempts()
	if err != nil {
		return err
	}
	records := map[string]run.Attempt{}
	for _, attempt := range attempts {
		records[attempt.ID] = attempt
	}
	renamed := map[string]string{}
	for slot := range stored.Manifest.Slots() {
		renamed[slot.AttemptID] = run.AttemptID(rescore.Manifest.RunID, slot.CaseID, slot.Arm.Name, slot.Repetition)
	}
	err = stored.Generations(func(generation *run.Generation) error {
		// An attempt that two workers did has two generations; its record says which one counted.
		if record := records[generation.AttemptID]; generation.Aborted || (record.Outcome.Scored() && record.GenerationID != generation.ID) {
			return nil
		}
		generation.AttemptID = renamed[generation.AttemptID]
		return rescore.Apply(run.Event{Kind: run.EventGeneration, Generation: generation})
	})
	if err != nil {
		return err
	}
	return rescore.Flush()
}
