package app

import (
	"context"
	"os"

	"aievals/internal/aggregator"
	"aievals/internal/bus"
	"aievals/internal/input"
)

// AggregateRequest says where a fleet's aggregator reads and writes.
type AggregateRequest struct {
	NATS    string
	Results string
}

// Aggregate folds every run on a broker until ctx ends.
func (p *Project) Aggregate(ctx context.Context, request AggregateRequest) error {
	b, err := bus.Connect(ctx, request.NATS)
	if err != nil {
		return err
	}
	defer b.Close()
	service := &aggregator.Service{Bus: b, Results: p.path(request.Results), Log: p.Log}
	if err := os.MkdirAll(service.Results, 0o755); err != nil {
		return input.Errorf("--results: %v", err)
	}
	p.Log.Info("serving", "results", service.Results)
	return service.Run(ctx)
}
