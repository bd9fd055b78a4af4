package program_test

import (
	"context"

	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/run"
)

var toyCheck = check.Define(
	func(s check.Source) *atMost { return &atMost{Bytes: s.Value.Int(1, 100)} },
	check.Def{Name: "at_most_bytes", Doc: "The text is no longer than this.", Schema: schema.Count},
)

type atMost struct {
	Bytes int `json:"bytes"`
}

func (*atMost) Plan() []run.Check { return []run.Check{{Name: "short enough"}} }

func (c *atMost) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	if size := len(env.Generation.Files[env.Main]); size > c.Bytes {
		return check.Failf("it has %d bytes", size), nil
	}
	return check.Pass(), nil
}
