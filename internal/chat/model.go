// Package chat talks to a model on an attempt's behalf.
package chat

import (
	"context"

	"aievals/internal/meter"
	"aievals/internal/provider"
	"aievals/internal/run"
)

// Model is a model as one attempt may use it. Every call goes on the tab.
type Model struct {
	Endpoint provider.Endpoint
	Settings run.Model
	Tab      *meter.Tab
}

// Complete takes one turn. A reply that came too late, or was a refusal, is returned beside its fault.
func (m Model) Complete(ctx context.Context, request provider.Request) (reply provider.Reply, err error) {
	err = m.Tab.Call(ctx, func(ctx context.Context) (*run.Usage, error) {
		reply, err = provider.Complete(ctx, m.Endpoint, m.Settings, request)
		return reply.Usage, err
	})
	return reply, err
}
