package eval

import (
	"context"
	"errors"

	"aievals/internal/eval/host"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// Engine is a place where artifacts run.
type Engine struct {
	Name, Doc string
	// Version, if set, asks an engine that is released apart from ai-evals which one it is. It needs no secret.
	Version func(context.Context, *host.Host) (string, error)
	// Check, if set, finds before any model call that the engine is not set up, not there, or refuses us.
	Check func(context.Context, *host.Host) error
	// Probe runs fixed examples, the same on every engine, so that two can be compared.
	Probe func(context.Context, *host.Host) ([]Observation, error)
}

// Observation is how an example ended on one engine. Two engines agree if their endings do.
type Observation struct {
	// Name and Fact describe the example. Differs says why engines are known to differ on it, if they are.
	Name, Fact, Differs string
	Ending, Detail      string
	// Class is set if it has no ending.
	Class run.Class
	// Idle: the engine had no part in the ending.
	Idle bool
}

func (o Observation) String() string {
	if o.Detail == "" {
		return o.Ending
	}
	return o.Ending + " (" + o.Detail + ")"
}

// CheckEngine finds, before any model call, that the host's engine cannot be used.
func CheckEngine(ctx context.Context, h *host.Host) error {
	if check := EngineOf(h.Settings.Engine).Check; check != nil {
		return BeforeStart(check(ctx, h))
	}
	return nil
}

// EngineVersion is that of the host's engine, or nothing for one that is part of ai-evals.
func EngineVersion(ctx context.Context, h *host.Host) (string, error) {
	if version := EngineOf(h.Settings.Engine).Version; version != nil {
		return version(ctx, h)
	}
	return "", nil
}

// BeforeStart makes an engine's fault a mistake in the settings, as it most likely is when nothing has run yet.
func BeforeStart(err error) error {
	if fault, ok := errors.AsType[*run.Fault](err); ok {
		return input.Errorf("%s", fault.Message)
	}
	return err
}
