package sweep

import (
	"context"
	"sync"
	"time"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// checkScoring refuses to go on with a run that was begun under other rules.
func checkScoring(m *run.Manifest) error {
	if m.Provenance.ScoringVersion == run.ScoringVersion {
		return nil
	}
	return input.Errorf("run %[1]s was begun under scoring version %[2]s, and this ai-evals has version %[3]s: one run cannot mix them. "+
		"`ai-evals rescore %[1]s` scores the answers that it has by the new rules. For the rest, start a new run, "+
		"or first finish this one with the release that began it", m.RunID, m.Provenance.ScoringVersion, run.ScoringVersion)
}

// versionPeriod is how long a server's upgrade may go unnoticed.
const versionPeriod = 10 * time.Second

// admitter gives worker.Options.Admit, which keeps a run from being scored by two engines, or two versions of one.
func admitter(h *host.Host) func(context.Context, run.Provenance) error {
	var mutex sync.Mutex
	var version string
	var asked time.Time
	current := func(ctx context.Context) (string, error) {
		mutex.Lock()
		known, fresh := version, time.Since(asked) < versionPeriod
		mutex.Unlock()
		if fresh {
			return known, nil
		}
		known, err := eval.EngineVersion(ctx, h)
		if err == nil {
			mutex.Lock()
			defer mutex.Unlock()
			version, asked = known, time.Now()
		}
		return known, err
	}
	return func(ctx context.Context, planned run.Provenance) (err error) {
		ours := run.Provenance{Engine: h.Settings.Engine}
		if ours.EngineVersion, err = current(ctx); err != nil {
			return err
		}
		if ours.EngineName() != planned.EngineName() {
			return run.Faultf(run.ClassEngine, "the run is scored on %s, and this worker has %s: `rescore` it, or start a new one", planned.EngineName(), ours.EngineName())
		}
		return nil
	}
}
