package meter_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/model/meter"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

func realWorkers(t *testing.T, url string, count int, limits config.Provider) (members []member) {
	for range count {
		records, err := bustest.Connect(t, url).Records(t.Context())
		require.NoError(t, err)
		members = append(members, member{Meter: join(t, records, limits), t: t})
	}
	return members
}

func TestLimitsHoldThroughARestartOfJetStream(t *testing.T) {
	t.Parallel()
	server, seen := bustest.Start(t), &traffic{}
	const each, interval = 20, 25 * time.Millisecond
	members := realWorkers(t, server.URL, 3, config.Provider{RequestsPerMinute: int(time.Minute / interval), MaxConcurrency: 2})
	started, done := time.Now(), make(chan error, 3*each)
	for _, m := range members {
		for range each {
			go func() { done <- m.call(meter.Account{}, seen.through(play(step{takes: 30 * time.Millisecond}))) }()
		}
	}
	for i := range 3 * each {
		require.NoError(t, <-done)
		if i == each {
			server.Stop()
			server.Restart()
		}
	}
	require.LessOrEqual(t, seen.most, 2)
	// A slow machine only makes calls later.
	for i, start := range seen.starts {
		require.GreaterOrEqual(t, start.Sub(started), time.Duration(i)*interval)
	}
}

func TestA429TravelsThroughJetStream(t *testing.T) {
	t.Parallel()
	members := realWorkers(t, bustest.Serve(t), 2, config.Provider{})
	ctx, cancel := context.WithCancel(t.Context())
	var refused sync.WaitGroup
	defer refused.Wait()
	defer cancel()
	account := meter.Account{Model: run.Model{Provider: "p"}, Record: func(context.Context, run.Call) error { return nil }}
	refused.Go(func() {
		ctx, callMeter := members[0].Open(ctx, account)
		_ = callMeter.Call(ctx, size, play(step{err: &run.Fault{Class: run.ClassRateLimit, RetryAfter: time.Minute}}))
	})
	// A call takes no time, so only a pause lets its deadline pass.
	require.Eventually(t, func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		ctx, callMeter := members[1].Open(ctx, account)
		return callMeter.Call(ctx, size, func(context.Context) (*run.Usage, error) { return nil, nil }) != nil
	}, 50*time.Second, 10*time.Millisecond)
}
