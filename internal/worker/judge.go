package worker

import (
	"context"

	"aievals/internal/judge"
	"aievals/internal/run"
)

// judge adds layer 3 to a score that has passed layers 1 and 2. Its only error is the end of ctx.
func (a *attempt) judge(ctx context.Context, scored run.Score) (run.Score, error) {
	settings := *a.manifest.Judge
	if _, ok := a.Providers[settings.Provider]; !ok {
		return judge.Failed(scored, run.Faultf(run.ClassJudge, "worker %s is not set up for the provider %s", a.Name, settings.Provider)), nil
	}
	if death := a.epoch.deathOf(settings); death != nil {
		return judge.Failed(scored, death), nil
	}
	asking, model := a.openModel(ctx, settings, run.PurposeJudge, run.Limits{})
	defer model.Tab.Close()
	verdict, err := judge.Ask(asking, model, judge.Question{Case: a.task, Files: a.generation.Files, Reference: a.task.Reference})
	scored.JudgeReplies = verdict.Unreadable
	if err != nil {
		a.noteDeath(ctx, settings, run.FaultOf(err))
		return judge.Failed(scored, err), ctx.Err()
	}
	return verdict.AddTo(scored), nil
}
