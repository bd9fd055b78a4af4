package program_test

import (
	"context"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/run"
)

var toySurface = &eval.Surface{
	Name: "shout", Doc: "Gives the prompt back in capitals, after the variant's text.", NoModel: true,
	Open: func(context.Context, *host.Host, []run.PlannedArm) (eval.Driver, error) { return shouter{}, nil },
}

type shouter struct{}

func (shouter) Generate(_ context.Context, task eval.Task) (run.Generation, error) {
	files, err := eval.KindOf(task.Case.Artifact.Kind).Reply.Read(task.Case, task.Variant.Text+strings.ToUpper(task.Case.UserPrompt))
	return run.Generation{Files: files}, err
}
