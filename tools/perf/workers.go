package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
)

func init() {
	register(row{
		name: "workers", title: "Worker processes of 20 slots each, on a model that takes 1 s", order: 5,
		programs: []string{"cmd/worker", "tools/perf/broker"}, measure: measureWorkers,
	})
}

const (
	workerSlots = 20
	// Each slot has this many attempts to do, so a perfect fleet of any size takes as many seconds.
	attemptsPerSlot = 10
)

func measureWorkers(ctx context.Context, b *bench, r *result) error {
	sizes := []int{1, 2, 4, 8, 16}
	if b.shrink > 1 {
		sizes = sizes[:2]
	}
	for _, queue := range b.chosenContenders(jetstream, redis) {
		var alone, worst float64
		for _, workers := range sizes {
			w := workload{attempts: workers * workerSlots * b.size(attemptsPerSlot), latency: time.Second, concurrency: workerSlots}
			fleet := contender{name: fmt.Sprintf("%s × %d", queue.name, workers), run: func(ctx context.Context, t trial) (counts, usage, error) {
				return t.runFleet(ctx, workers, queue.name == redis)
			}}
			done, err := b.try(ctx, fleet, w)
			if err != nil {
				return err
			}
			r.add(queue.name, fmt.Sprintf("%d × %d attempts", workers, w.planned()/workers), w.planned(), done.usage)
			if perWorker := float64(w.planned()) / done.WallSeconds / float64(workers); workers == 1 {
				alone = perWorker
			} else if worst == 0 || perWorker < worst {
				worst = perWorker
			}
		}
		r.atLeast("throughput ÷ linear, at the worst size", queue.name, worst/alone, 0.9)
	}
	return nil
}

// runFleet times a producer that waits for its run. CPU and memory are those of every process, start-up included.
func (t trial) runFleet(ctx context.Context, workers int, onRedis bool) (got counts, used usage, err error) {
	var servers []*process
	defer func() {
		for _, server := range servers {
			used = used.beside(server.stop())
		}
	}()
	if err := t.writeProject(); err != nil {
		return got, used, err
	}
	broker, err := serve(command(ctx, t.dir, t.program("broker")), "\n")
	if err != nil {
		return got, used, err
	}
	servers = append(servers, broker)
	flags := []string{"--nats", strings.TrimSpace(broker.stdout.String())}
	if onRedis {
		server, url, err := t.startRedis(ctx)
		if err != nil {
			return got, used, err
		}
		servers, flags = append(servers, server), append(flags, "--redis", url)
	}
	for range workers {
		args := append([]string{"--surface", "oneshot", "--concurrency", strconv.Itoa(t.concurrency)}, flags...)
		worker, err := serve(command(ctx, t.dir, t.program("worker"), args...), "serving")
		if err != nil {
			return got, used, err
		}
		servers = append(servers, worker)
	}
	return t.runProject(ctx, flags...)
}
