package app

import (
	"context"
	"slices"

	"aievals/internal/eval"
	"aievals/internal/project/config"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/sweep/producer"
)

// surfaceWiring ties a surface to the producer and the worker.
type surfaceWiring struct {
	// prepare, if set, runs on the producer of a plan that uses the surface, before anything is queued. It refuses what
	// cannot work, and gathers what workers need with Plan.LayOver.
	prepare func(ctx context.Context, p *Project, plan *producer.Plan) error
	// start runs on a worker. manifest is the one run that a local worker will serve, and nil on a fleet, where a
	// worker may never get a job for the surface and so should install nothing yet.
	start func(ctx context.Context, p *Project, manifest *run.Manifest) (eval.Surface, error)
	// check, if set, refuses a plan that cannot work. It also runs on --dry-run, so it installs and runs nothing.
	check func(p *Project, plan *producer.Plan) error
	// draft gives what `variants new` starts from: a variant that behaves as the surface's baseline does. Without it,
	// that is the baseline as the project has it.
	draft func(ctx context.Context, p *Project) (suite.Variant, error)
}

// surfaces holds the wiring by surface. Each adds itself from its own file.
var surfaces = map[run.Surface]surfaceWiring{}

func whyLeftOut(name run.Surface, selection config.Selection) string {
	if name == run.SurfaceCLI && len(selection.Agents) == 0 {
		return "it needs an agent, chosen with --agent"
	}
	return ""
}

func surfacesOf(manifest *run.Manifest) (names []run.Surface) {
	for _, arm := range manifest.Arms {
		if !slices.Contains(names, arm.Surface) {
			names = append(names, arm.Surface)
		}
	}
	return names
}

// pack finishes a plan: it lets each surface add its part, and fixes the bundle.
func (p *Project) pack(ctx context.Context, plan *producer.Plan) ([]byte, error) {
	for _, name := range surfacesOf(plan.Manifest) {
		if prepare := surfaces[name].prepare; prepare != nil {
			if err := prepare(ctx, p, plan); err != nil {
				return nil, err
			}
		}
	}
	return plan.Pack()
}
