package worker

import (
	"context"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"aievals/internal/eval"
	"aievals/internal/fleet/bus"
	"aievals/internal/run"
)

const plansKept = 16

// plans fetches each run's manifest and bundle once.
type plans struct {
	bus      *bus.Bus
	cache    *lru.Cache[string, *plan]
	fetching singleflight.Group
}

type plan struct {
	manifest *run.Manifest
	bundle   *eval.Bundle
}

func newPlans(b *bus.Bus) *plans {
	cache, _ := lru.New[string, *plan](plansKept) // It fails only for a size below 1.
	return &plans{bus: b, cache: cache}
}

func (p *plans) of(ctx context.Context, job run.Job) (*plan, error) {
	if cached, ok := p.cache.Get(job.RunID); ok {
		return cached, nil
	}
	fetched, err, _ := p.fetching.Do(job.RunID, func() (any, error) {
		// A fetch may have ended since the look above.
		if cached, ok := p.cache.Get(job.RunID); ok {
			return cached, nil
		}
		manifest, err := p.bus.Manifest(ctx, job.RunID)
		if err != nil {
			return nil, err
		}
		packed, err := p.bus.Bundle(ctx, job.RunID, manifest.Bundle)
		if err != nil {
			return nil, err
		}
		bundle, err := eval.Unpack(packed)
		if err != nil {
			return nil, fmt.Errorf("the bundle of run %s: %w", job.RunID, bus.Damaged(err))
		}
		fetched := &plan{manifest: manifest, bundle: bundle}
		p.cache.Add(job.RunID, fetched)
		return fetched, nil
	})
	if err != nil {
		return nil, err
	}
	return fetched.(*plan), nil
}
