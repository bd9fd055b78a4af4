package cli_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/model/scripted"
)

// BenchmarkFourWorkersAgainstARateLimit takes a minute and a half. Both figures are shares of the limit.
func BenchmarkFourWorkersAgainstARateLimit(b *testing.B) {
	const perMinute = 600
	r := buildRig(b, 100)
	r.addProvider("tight", "requests_per_minute: 600,")
	nats := "--nats " + bustest.Serve(b) + " "
	for range 4 {
		r.startWorker(nats)
	}
	for b.Loop() {
		provider := r.watchArrivals(200 * time.Millisecond)
		r.start("producer --wait --model tight/tight --repeat 9 " + nats).exits(0)
		times, _ := provider.seen()
		require.Len(b, times, 900)
		busiest := 0
		for i, from := range times {
			until, _ := slices.BinarySearchFunc(times, from.Add(time.Minute), time.Time.Compare)
			busiest = max(busiest, until-i)
		}
		b.ReportMetric(100*float64(busiest)/perMinute, "%-in-busiest-minute")
		b.ReportMetric(100*float64(len(times)-1)/times[len(times)-1].Sub(times[0]).Minutes()/perMinute, "%-used")
	}
}

// BenchmarkTwoProvidersBesideAStalledOne reports their time from first call to last answer, over that time alone.
func BenchmarkTwoProvidersBesideAStalledOne(b *testing.B) {
	const attempts, latency = 200, 500 * time.Millisecond
	r := buildRig(b, attempts)
	r.addProvider("stalled", "")
	r.addProvider("other", "")
	nats := "--nats " + bustest.Serve(b) + " "
	r.startWorker(nats)
	r.startWorker(nats)
	timeOfTheTwo := func(models string) time.Duration {
		answered, released := make(chan struct{}, 2*attempts), make(chan struct{})
		started := sync.OnceValue(time.Now)
		r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
			if started(); request.Model == "stalled" {
				<-released
			} else {
				time.Sleep(latency)
				answered <- struct{}{}
			}
			return rigAnswer(ctx, request)
		})
		sweep := r.start("producer --wait --repeat 1 --model " + models + " " + nats)
		r.await(answered, 2*attempts)
		took := time.Since(started())
		close(released)
		sweep.exits(0)
		return took
	}
	for b.Loop() {
		alone := timeOfTheTwo("local/m1,other/other")
		b.ReportMetric(alone.Seconds(), "s-alone")
		b.ReportMetric(timeOfTheTwo("stalled/stalled,local/m1,other/other").Seconds()/alone.Seconds(), "times-alone")
	}
}
