package script

import (
	"context"
	"encoding/json"
	"sync"

	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/windmill/engine"
)

type trial struct {
	runner   Runner
	language string
}

var passedTrials sync.Map

// Try shows that a language works in this sandbox and under these limits, or returns a *run.Fault. Run does so before it
// reports a language's first failure, since a runtime that cannot start would otherwise fail every answer.
func (r *Runner) Try(ctx context.Context, language string) error {
	key := trial{*r, language}
	key.runner.Limits.Time = sandbox.Limits{}.WithDefaults().Time
	if _, passed := passedTrials.Load(key); passed {
		return nil
	}
	session, err := key.runner.Open(ctx, World{Offer: run.Offer{Languages: []string{language}}})
	if err != nil {
		return err
	}
	defer session.Close()
	result, err := session.Run(ctx, Job{Language: language, Content: engine.TrialScripts[language], Args: json.RawMessage(`{"word": "ok"}`), trial: true})
	if err != nil {
		return err
	}
	if string(result.Value) != `"ok"` {
		return run.Faultf(run.ClassSandbox, "%s does not work in the sandbox (%s): a trial script gave %s", language, r.Sandbox.Mode(), result.Value)
	}
	passedTrials.Store(key, true)
	return nil
}
