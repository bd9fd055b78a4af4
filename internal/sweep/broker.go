package sweep

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/fleet/queue/redisq"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

// Connections says how to reach the brokers, beside a fleet's URL.
type Connections struct {
	NATS bus.Options
	// Redis holds the job queue if it has a URL.
	Redis redisq.Options
}

// broker is a run's transport. What a local run does differently is all set by embed.
type broker struct {
	*bus.Bus
	jobs queue.Queue
	// closeJobs is nil if the queue shares the bus's connection.
	closeJobs func()
	// keepUp gives a follower its duties towards this broker.
	keepUp func(*aggregator.Follower)
}

// Close disconnects from the queue and the bus.
func (b *broker) Close() {
	if b.closeJobs != nil {
		b.closeJobs()
	}
	b.Bus.Close()
}

// connectBus is connect for those who need no queue.
func (p *Runner) connectBus(ctx context.Context, url string) (*bus.Bus, error) {
	return bus.Connect(ctx, url, p.Connections.NATS)
}

func (p *Runner) connect(ctx context.Context, url string) (*broker, error) {
	b, err := p.connectBus(ctx, url)
	if err != nil {
		return nil, err
	}
	b.Watch(p.Log)
	fleet, err := p.withQueue(ctx, b, natsq.Open)
	if err == nil {
		fleet.keepUp = func(follower *aggregator.Follower) { follower.KeepQueued(fleet.jobs, p.Log) }
	}
	return fleet, err
}

// serveFleet runs a long-lived role, and starts it afresh when the broker has lost its store.
func (p *Runner) serveFleet(ctx context.Context, url string, serve func(*broker) error) error {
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

// erasePatience is how long a finished local run waits for a Redis that is away.
const erasePatience = 10 * time.Second

// embed makes a local run's broker. Its stream is only a log in front of the folder, and its queue ends with it.
func (p *Runner) embed(ctx context.Context, dir string) (*broker, error) {
	b, err := bus.Embed(ctx, dir, p.Connections.NATS.Lease)
	if err != nil {
		return nil, err
	}
	local, err := p.withQueue(ctx, b, natsq.OpenEmbedded)
	if err != nil {
		return nil, err
	}
	redis, canLoseJobs := local.jobs.(*redisq.Queue)
	local.keepUp = func(follower *aggregator.Follower) {
		follower.TrimBehind(aggregator.TrimEvery)
		if canLoseJobs {
			follower.KeepQueued(redis, p.Log)
		}
	}
	if canLoseJobs {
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

func (p *Runner) withQueue(ctx context.Context, b *bus.Bus, openJetStream func(context.Context, *bus.Bus, *slog.Logger) (*natsq.Queue, error)) (_ *broker, err error) {
	opened := &broker{Bus: b}
	if p.Connections.Redis.URL == "" {
		opened.jobs, err = openJetStream(ctx, b, p.Log)
	} else {
		var redis *redisq.Queue
		redis, err = redisq.Open(ctx, p.Connections.Redis, b.StoreID(), b.Lease(), p.Log)
		opened.jobs, opened.closeJobs = redis, redis.Close
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return opened, nil
}

// checkRedis finds a wrong --redis before a local run has made its folder.
func (p *Runner) checkRedis(ctx context.Context) error {
	if p.Connections.Redis.URL == "" {
		return nil
	}
	jobs, err := redisq.Open(ctx, p.Connections.Redis, "", run.DefaultLease, p.Log)
	if err == nil {
		jobs.Close()
	}
	return err
}
