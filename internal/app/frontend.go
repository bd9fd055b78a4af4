package app

import (
	"context"

	"aievals/internal/eval"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/sweep/producer"
	"aievals/internal/windmill/frontend"
)

func init() {
	for _, name := range []run.Surface{run.SurfaceFrontendScript, run.SurfaceFrontendFlow, run.SurfaceFrontendApp} {
		surfaces[name] = surfaceWiring{
			check: func(p *Project, _ *producer.Plan) error { return frontend.CheckCheckout(p.Settings.WindmillSource) },
			prepare: func(ctx context.Context, p *Project, plan *producer.Plan) error {
				source, err := p.windmillChat(ctx)
				if err != nil {
					return err
				}
				assets, sources := source.Assets(name)
				plan.LayOver(name, assets, sources)
				return nil
			},
			draft: func(ctx context.Context, p *Project) (suite.Variant, error) {
				source, err := p.windmillChat(ctx)
				if err != nil {
					return suite.Variant{}, err
				}
				return source.Variant(name), nil
			},
			start: func(ctx context.Context, p *Project, manifest *run.Manifest) (eval.Surface, error) {
				driver := frontend.Surface{Name: name, Runtime: p.runtimeFor(manifest)}
				if manifest == nil {
					return driver, nil
				}
				if _, err := p.Runtime().Sandbox(); err != nil {
					return nil, err
				}
				_, err := p.Runtime().Toolchain().Install(ctx, toolchain.Bun)
				return driver, err
			},
		}
	}
}

func (p *Project) windmillChat(ctx context.Context) (*frontend.Source, error) {
	return frontend.Load(ctx, p.Runtime().Toolchain(), p.Settings.WindmillSource)
}
