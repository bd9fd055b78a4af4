package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/suite"
	"aievals/internal/surface"
	"aievals/internal/worker"
)

// WorkerRequest narrows what a fleet's worker serves. An empty list means all that it is set up for.
type WorkerRequest struct {
	NATS      string
	Name      string
	Surfaces  []run.Surface
	Providers []string
}

// Work serves jobs until ctx ends, and then finishes those under way.
func (p *Project) Work(ctx context.Context, request WorkerRequest) error {
	if len(request.Surfaces) == 0 {
		request.Surfaces = slices.Sorted(maps.Keys(surfaces))
	}
	if len(request.Providers) == 0 {
		request.Providers = p.providersSetUp()
	}
	options, err := p.workerOptions(ctx, request, nil)
	if err != nil {
		return err
	}
	if err := p.Runtime().checkEngine(ctx); err != nil {
		return err
	}
	if options.Scorer, err = p.Runtime().Scorer(ctx, nil, p.Offer()); err != nil {
		return err
	}
	options.Ready = func() {
		p.Log.Info("serving", "worker", options.Name, "surfaces", request.Surfaces,
			"providers", append(slices.Sorted(maps.Keys(options.Providers)), run.ScriptedProvider), "concurrency", options.Concurrency)
	}
	defer context.AfterFunc(ctx, func() { p.Log.Info("finishing the attempts under way; a second signal stops at once") })()
	return p.serveFleet(ctx, request.NATS, func(broker *broker) error {
		return worker.Run(context.WithoutCancel(ctx), ctx, broker.Bus, broker.jobs, options)
	})
}

// providersSetUp lists those that the settings name, and the built-in ones whose key is in the environment.
func (p *Project) providersSetUp() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(p.Settings.Providers)) {
		provider := p.Settings.Providers[name]
		if provider.Declared || (provider.APIKeyEnv != "" && os.Getenv(provider.APIKeyEnv) != "") {
			names = append(names, name)
		}
	}
	return names
}

// localWorker sets up a worker for one run, and so finds what is missing before the first model call.
func (p *Project) localWorker(ctx context.Context, manifest *run.Manifest, packed []byte) (worker.Options, error) {
	request := WorkerRequest{Surfaces: []run.Surface{run.SurfaceOneshot}}
	if manifest.Provenance.RescoreOf == "" {
		request.Surfaces = surfacesOf(manifest)
		for _, arm := range manifest.Arms {
			request.Providers = append(request.Providers, arm.Provider)
		}
	}
	if manifest.Judge != nil {
		request.Providers = append(request.Providers, manifest.Judge.Provider)
	}
	slices.Sort(request.Providers)
	request.Providers = slices.Compact(request.Providers)
	options, err := p.workerOptions(ctx, request, manifest)
	if err != nil {
		return options, err
	}
	bundle, err := suite.Unpack(packed)
	if err != nil {
		return options, fmt.Errorf("the bundle of run %s: %w", manifest.RunID, err)
	}
	options.Scorer, err = p.runtimeFor(manifest).Scorer(ctx, bundle.Cases, manifest.Provenance.Offer)
	return options, err
}

func (p *Project) workerOptions(ctx context.Context, request WorkerRequest, manifest *run.Manifest) (options worker.Options, err error) {
	options = worker.Options{
		Name: request.Name, Surfaces: map[run.Surface]surface.Surface{},
		Retries: p.Settings.Retries, Concurrency: p.Settings.Concurrency, Log: p.Log,
	}
	runtime := p.runtimeFor(manifest)
	options.Engine, options.Admit = runtime.engine, runtime.admitter()
	if options.Name == "" {
		host, _ := os.Hostname()
		options.Name = fmt.Sprintf("%s-%d", host, os.Getpid())
	}
	if options.Providers, err = p.withKeys(request.Providers); err != nil {
		return options, err
	}
	for _, name := range request.Surfaces {
		wiring, ok := surfaces[name]
		if !ok {
			return options, input.Errorf("--surface %s: expected one of %v", name, slices.Sorted(maps.Keys(surfaces)))
		}
		if options.Surfaces[name], err = wiring.start(ctx, p, manifest); err != nil {
			return options, err
		}
	}
	return options, nil
}

func (p *Project) withKeys(names []string) (map[string]worker.Provider, error) {
	providers := map[string]worker.Provider{}
	var missing []error
	for _, name := range names {
		if name == run.ScriptedProvider {
			continue
		}
		settings, ok := p.Settings.Providers[name]
		if !ok {
			return nil, input.Errorf("provider %s is neither built in nor in the settings", name)
		}
		key, err := settings.Key(os.Getenv)
		providers[name], missing = worker.Provider{Provider: settings, Key: key}, append(missing, err)
	}
	return providers, errors.Join(missing...)
}
