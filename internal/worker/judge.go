package worker

import (
	"context"
	"errors"

	"aievals/internal/judge"
	"aievals/internal/run"
)

var errForTheJudge = errors.New("the attempt belongs in the judge's lane")

// judge adds layer 3 to a score that has passed layers 1 and 2. Its only errors are errForTheJudge and the end of ctx.
func (a *attempt) judge(ctx context.Context, scored run.Score) (run.Score, error) {
	settings := *a.manifest.Judge
	if _, ok := a.Providers[settings.Provider]; !ok {
		return judge.Failed(scored, run.Faultf(run.ClassJudge, "worker %s is not set up for the provider %s", a.Name, settings.Provider)), nil
	}
	if death := a.epoch.deathOf(settings); death != nil {
		return judge.Failed(scored, death), nil
	}
	if a.post.Provider != settings.Provider && a.share.Spent() == nil {
		return scored, errForTheJudge
	}
	asking, model := a.openModel(ctx, settings, run.PurposeJudge, run.Limits{})
	defer model.Tab.Close()
	verdict, err := judge.Ask(asking, model, judge.Question{Case: a.task, Files: a.generation.Files, Reference: a.task.Reference})
	scored.JudgeReplies = verdict.Unreadable
	if err == nil {
		return verdict.AddTo(scored), nil
	}
	fault := run.FaultOf(err)
	a.noteDeath(ctx, settings, fault)
	if scored = judge.Failed(scored, err); fault.Class == run.ClassBudget {
		scored.Outcome, scored.Class = fault.Class.Outcome(), fault.Class
	}
	return scored, ctx.Err()
}
