package app

import (
	"context"

	"aievals/internal/bus"
	"aievals/internal/queue"
	"aievals/internal/queue/natsq"
)

// broker is a run's transport. A laptop and a cluster differ only in how it is made.
type broker struct {
	*bus.Bus
	jobs queue.Queue
}

func (p *Project) connect(ctx context.Context, url string) (*broker, error) {
	b, err := bus.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	b.Watch(p.Log)
	return p.withQueue(ctx, b)
}

// serveFleet runs a long-lived role, and starts it afresh when the broker has lost its store.
func (p *Project) serveFleet(ctx context.Context, url string, serve func(*broker) error) error {
	for {
		broker, err := p.connect(ctx, url)
		if err != nil {
			return err
		}
		err = serve(broker)
		broker.Close()
		if !broker.StoreLost() || ctx.Err() != nil {
			return err
		}
	}
}

func (p *Project) embed(ctx context.Context, dir string) (*broker, error) {
	b, err := bus.Embed(ctx, dir)
	if err != nil {
		return nil, err
	}
	return p.withQueue(ctx, b)
}

func (p *Project) withQueue(ctx context.Context, b *bus.Bus) (*broker, error) {
	jobs, err := natsq.Open(ctx, b, natsq.DefaultLease, p.Log)
	if err != nil {
		b.Close()
		return nil, err
	}
	return &broker{b, jobs}, nil
}
