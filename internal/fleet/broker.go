// Package fleet is a fleet as a whole: its broker, its members, and the status of its runs. A local run has a broker of its own.
package fleet

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/fleet/queue/redisq"
	"aievals/internal/project"
	"aievals/internal/run"
)

// Client reaches brokers for a project.
type Client struct {
	*project.Project
	Connections Connections
}

// Connections says how to reach the brokers, beside a fleet's URL.
type Connections struct {
	NATS bus.Options
	// Redis holds the job queue if it has a URL.
	Redis redisq.Options
}

// Broker is a run's transport.
type Broker struct {
	*bus.Bus
	// Registry is nil on a local run's broker.
	*bus.Registry
	Jobs queue.Queue
	// closeJobs is nil if the queue shares the bus's connection.
	closeJobs func()
}

// Local reports whether the broker is embedded in this process, for one run.
func (b *Broker) Local() bool {
	return b.Registry == nil
}

// Close disconnects from the queue and the bus.
func (b *Broker) Close() {
	if b.closeJobs != nil {
		b.closeJobs()
	}
	b.Bus.Close()
}

// Connect reaches a fleet's broker.
func (p *Client) Connect(ctx context.Context, url string) (*Broker, error) {
	b, err := bus.Connect(ctx, url, p.Connections.NATS)
	if err != nil {
		return nil, err
	}
	b.Watch(p.Log)
	broker, err := p.withQueue(ctx, b, natsq.Open)
	if err != nil {
		return nil, err
	}
	if broker.Registry, err = b.OpenRegistry(ctx); err != nil {
		broker.Close()
		return nil, err
	}
	return broker, nil
}

// Serve runs a long-lived role, and starts it afresh when the broker has lost its store.
func (p *Client) Serve(ctx context.Context, url string, serve func(*Broker) error) error {
	for {
		broker, err := p.Connect(ctx, url)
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

// erasePatience is how long a finished local run waits for a Redis that is away.
const erasePatience = 10 * time.Second

// Embed makes a local run's broker. Its stream is only a log in front of the folder, and its queue ends with it.
func (p *Client) Embed(ctx context.Context, dir string) (*Broker, error) {
	b, err := bus.Embed(ctx, dir, p.Connections.NATS.Lease)
	if err != nil {
		return nil, err
	}
	local, err := p.withQueue(ctx, b, natsq.OpenEmbedded)
	if err != nil {
		return nil, err
	}
	if redis, ok := local.Jobs.(*redisq.Queue); ok {
		local.closeJobs = func() {
			defer redis.Close()
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), erasePatience)
			defer cancel()
			if err := redis.Erase(ctx); err != nil {
				p.Log.Warn("cannot remove this run's keys from Redis", "error", err)
			}
		}
	}
	return local, nil
}

func (p *Client) withQueue(ctx context.Context, b *bus.Bus, openJetStream func(context.Context, *bus.Bus, *slog.Logger) (*natsq.Queue, error)) (_ *Broker, err error) {
	opened := &Broker{Bus: b}
	if p.Connections.Redis.URL == "" {
		opened.Jobs, err = openJetStream(ctx, b, p.Log)
	} else {
		var redis *redisq.Queue
		redis, err = redisq.Open(ctx, p.Connections.Redis, b.StoreID(), b.Lease(), p.Log)
		opened.Jobs, opened.closeJobs = redis, redis.Close
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return opened, nil
}

// CheckRedis finds a wrong --redis before a local run has made its folder.
func (p *Client) CheckRedis(ctx context.Context) error {
	if p.Connections.Redis.URL == "" {
		return nil
	}
	jobs, err := redisq.Open(ctx, p.Connections.Redis, "", run.DefaultLease, p.Log)
	if err == nil {
		jobs.Close()
	}
	return err
}
