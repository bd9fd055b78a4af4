package producer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"aievals/internal/analysis/results"
	"aievals/internal/eval"
	"aievals/internal/eval/reply"
	"aievals/internal/project"
	"aievals/internal/project/suite"
	"aievals/internal/run"
)

// Rescore plans a new run over a stored one's artifacts. A case is taken from the project as it is now, with its new
// checks, if it still sets the same task; otherwise the stored one is used, as all are with storedCases.
func Rescore(ctx context.Context, p *project.Project, stored *results.Run, request Request, storedCases bool) (*Plan, error) {
	settings, project := p.Settings, &suite.Project{}
	if _, err := os.Stat(filepath.Join(settings.Dir, suite.CasesDir)); err == nil && !storedCases {
		if project, err = p.Suite(); err != nil {
			return nil, err
		}
	}
	if request.Judge == "" {
		// Unless told otherwise it is judged as it was, so that the same checks give the same outcomes.
		request.NoJudge = request.NoJudge || stored.Manifest.Provenance.JudgeSkipped
		request.Judge = cmp.Or(string(stored.Manifest.Provenance.JudgeModel), settings.Judge)
	}
	bundle, err := bundleOf(stored)
	if err != nil {
		return nil, err
	}
	plan := newPlan(settings)
	m, old := plan.Manifest, stored.Manifest
	m.Arms, m.Repeat, m.Limits = slices.Clone(old.Arms), old.Repeat, old.Limits
	if m.Only = old.Only; old.Scheduler != "" {
		ledger, err := stored.Ledger()
		if err != nil {
			return nil, err
		}
		m.Only = ledger.Released()
	}
	for i, arm := range m.Arms {
		// This is a rule of scoring, and no fact of the generation.
		if now, err := settings.Model(arm.Settings.Name); err == nil {
			m.Arms[i].Settings.AllowCutReplies = now.AllowCutReplies
		}
	}
	// What was asked of the model, and from which commit, is a fact of the generation.
	m.Provenance.RescoreOf, m.Provenance.Offer, m.Provenance.Sources = old.RunID, old.Provenance.Offer, old.Provenance.Sources
	m.Provenance.GitSHA, m.Provenance.GitDirty = old.Provenance.GitSHA, old.Provenance.GitDirty
	m.ProjectCases = hashesByID(project.Cases)
	if len(project.Cases) == 0 {
		m.ProjectCases = maps.Clone(old.ProjectCases)
	}

	plan.Bundle.Variants = bundle.Variants
	for _, c := range bundle.Cases {
		i := slices.IndexFunc(project.Cases, func(current *eval.Case) bool { return current.ID == c.ID })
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
	// A run that does not say what it left out does not say which tags it was selected by either.
	if len(old.Unselected) > 0 {
		plan.describeScope(project, old.SelectedTags)
	}
	if err := plan.describeCases(settings, request); err != nil {
		return nil, err
	}
	return plan, plan.finish(ctx, p.Host, request)
}

// CarryOver copies into a rescore's folder the generations of the run that it scores again, each read by today's rules.
func CarryOver(stored *results.Run, rescore *results.Writer) error {
	attempts, err := stored.Attempts()
	if err != nil {
		return err
	}
	records := map[string]run.Attempt{}
	for _, attempt := range attempts {
		records[attempt.ID] = attempt
	}
	bundle, err := bundleOf(rescore.Run)
	if err != nil {
		return err
	}
	slots := map[string]run.Slot{}
	for slot := range rescore.Manifest.Slots() {
		slots[run.AttemptID(stored.Manifest.RunID, slot.CaseID, slot.Arm.Name, slot.Repetition)] = slot
	}
	err = stored.Generations(func(generation *run.Generation) error {
		// An attempt that two workers did has two generations; its record says which one counted.
		if record := records[generation.AttemptID]; generation.Aborted || (record.Outcome.Scored() && record.GenerationID != generation.ID) {
			return nil
		}
		slot, planned := slots[generation.AttemptID]
		if !planned {
			return nil
		}
		generation.AttemptID = slot.AttemptID
		c, stored := bundle.Case(slot.CaseID), generation.Turns
		generation.ReviseTurns(func(index int, turn *run.Generation) {
			brief := c.Turn(index).Brief()
			brief.Initial = c.StartOf(index, stored)
			reread(turn, brief, slot.Arm)
		})
		return rescore.Apply(run.Event{Kind: run.EventGeneration, Generation: generation})
	})
	if err != nil {
		return err
	}
	return rescore.Flush()
}

// reread finds the artifact in a stored reply again, since which part of a reply is the answer is a rule of scoring too.
func reread(g *run.Generation, c eval.Brief, arm *run.PlannedArm) {
	switch {
	case g.Reply == "", g.Failure != nil && g.Failure.Class != run.ClassNoArtifact && g.Failure.Class != run.ClassCutOff:
	case eval.SurfaceOf(arm.Surface).Reread != nil:
		eval.SurfaceOf(arm.Surface).Reread(c, g)
	case c.Artifact.Kind == run.KindText && string(g.Files[run.ReplyFile]) == g.Reply:
		g.Files[run.ReplyFile] = []byte(reply.Answer(g.Reply, g.Transcript...))
	}
	g.FailIfCutOff(arm.Settings)
}

func bundleOf(folder *results.Run) (*eval.Bundle, error) {
	packed, err := folder.Bundle()
	if err != nil {
		return nil, err
	}
	bundle, err := eval.Unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("the bundle of %s: %w", folder.Dir, err)
	}
	return bundle, nil
}
