package app

import (
	"cmp"
	"context"
	"time"

	"aievals/internal/bus"
	"aievals/internal/queue"
	"aievals/internal/queue/natsq"
	"aievals/internal/queue/redisq"
	"aievals/internal/run"
)

// Connections says how to reach the brokers, beside a fleet's URL.
type Connections struct {
	NATS bus.Options
	// Redis holds the job queue if it has a URL.
	Redis redisq.Options
}

// broker is a run's transport. A laptop and a cluster differ only in how it is made.
type broker struct {
	*bus.Bus
	jobs queue.Queue
	// closeJobs is nil if the queue shares the bus's connection.
	closeJobs func()
}

// Close disconnects from the queue and the bus.
func (b *broker) Close() {
	if b.closeJobs != nil {
		b.closeJobs()
	}
	b.Bus.Close()
}

// canLoseJobs is false when the queue cannot fail without this process.
func (b *broker) canLoseJobs() bool {
	return !b.Embedded() || b.jobs.Kind() != run.QueueJetStream
}

// connectBus is connect for those who need no queue.
func (p *Project) connectBus(ctx context.Context, url string) (*bus.Bus, error) {
	return bus.Connect(ctx, url, p.Connections.NATS)
}

func (p *Project) connect(ctx context.Context, url string) (*broker, error) {
	b, err := p.connectBus(ctx, url)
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
		err = cmp.Or(broker.Refusal(), err)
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

func (p *Project) withQueue(ctx context.Context, b *bus.Bus) (_ *broker, err error) {
	opened := &broker{Bus: b}
	if p.Connections.Redis.URL == "" {
		opened.jobs, err = natsq.Open(ctx, b, p.Log)
	} else {
		err = p.openRedis(ctx, opened)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return opened, nil
}

// erasePatience is how long a finished local run waits for a Redis that is away.
const erasePatience = 10 * time.Second

func (p *Project) openRedis(ctx context.Context, b *broker) error {
	jobs, err := redisq.Open(ctx, p.Connections.Redis, b.StoreID(), b.Lease(), p.Log)
	if err != nil {
		return err
	}
	b.jobs, b.closeJobs = jobs, func() {
		defer jobs.Close()
		if !b.Embedded() {
			return
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), erasePatience)
		defer cancel()
		if err := jobs.Erase(ctx); err != nil {
			p.Log.Warn("cannot remove this run's keys from Redis", "error", err)
		}
	}
	return nil
}

// checkRedis finds a wrong --redis before a local run has made its folder.
func (p *Project) checkRedis(ctx context.Context) error {
	if p.Connections.Redis.URL == "" {
		return nil
	}
	jobs, err := redisq.Open(ctx, p.Connections.Redis, "", bus.DefaultLease, p.Log)
	if err == nil {
		jobs.Close()
	}
	return err
}
