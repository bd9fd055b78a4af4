package redisq_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/queuetest"
	"aievals/internal/fleet/queue/redisq"
	"aievals/internal/fleet/queue/redisq/redistest"
	"aievals/internal/run"
)

const lease = 3 * time.Second

func open(t *testing.T, url, storeID string) *redisq.Queue {
	client, err := redisq.Open(t.Context(), redisq.Options{URL: url}, storeID, lease, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client
}

// relay leads to addr until it is severed. From then on it hangs up on everyone.
func relay(t *testing.T, addr string) (url string, sever func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, sever := context.WithCancel(context.Background())
	t.Cleanup(func() {
		sever()
		_ = listener.Close()
	})
	pass := func(to, from net.Conn) {
		context.AfterFunc(ctx, func() { _ = from.Close() })
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
			if err != nil {
				_ = near.Close()
				continue
			}
			go pass(near, far)
			go pass(far, near)
		}
	}()
	return "redis://" + listener.Addr().String(), sever
}

func TestConformance(t *testing.T) {
	t.Parallel()
	queuetest.Exercise(t, func(t *testing.T) queuetest.Broker {
		server := redistest.Start(t)
		return queuetest.Broker{Lease: lease, SlowToRecover: true, Connect: func() (queue.Queue, func()) {
			url, sever := relay(t, server.Addr)
			return open(t, url, "store"), sever
		}}
	})
}

func jobs(ids ...string) (jobs []queue.Job) {
	for _, id := range ids {
		jobs = append(jobs, queue.Job{RunID: "r", Epoch: 1, ID: id})
	}
	return jobs
}

func TestAJobUnderWayIsNotMissingAfterALoss(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	client, all := open(t, server.URL, "store"), slices.Values(jobs("running", "waiting"))
	require.NoError(t, client.Enqueue(t.Context(), all))
	started, stopped := make(chan struct{}), make(chan error)
	go func() {
		stopped <- client.Serve(t.Context(), queue.Lane{}, 1, func(queue.Delivery) queue.Answer {
			close(started)
			<-t.Context().Done()
			return queue.Done()
		})
	}()
	t.Cleanup(func() { require.NoError(t, <-stopped) })
	<-started
	server.Kill()
	server.Restart()
	require.Eventually(t, func() bool {
		missing, err := client.Missing(t.Context(), all)
		return err == nil && len(missing) == 1 && missing[0].ID == "waiting"
	}, time.Minute, 100*time.Millisecond)
}

// asynq treats a handler's panic as it does a dead worker, without the wait.
func TestADeliveryWithoutAnAnswerIsALossAndNoRetry(t *testing.T) {
	t.Parallel()
	client := open(t, redistest.Start(t).URL, "store")
	require.NoError(t, client.Enqueue(t.Context(), slices.Values(jobs("a"))))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	counts := make(chan [2]int, 4)
	require.NoError(t, client.Serve(ctx, queue.Lane{}, 1, func(delivery queue.Delivery) queue.Answer {
		counts <- [2]int{delivery.Retries, delivery.Losses}
		switch len(counts) {
		case 1, 3:
			return queue.Retry(0)
		case 2:
			panic("no answer")
		}
		stop()
		return queue.Done()
	}))
	require.Equal(t, [][2]int{{0, 0}, {1, 0}, {1, 1}, {2, 1}}, [][2]int{<-counts, <-counts, <-counts, <-counts})
}

func TestFrozenJobsAreDelivered(t *testing.T) {
	t.Chdir("..") // The samples are found from a folder beside testenv.
	server := redistest.Start(t)
	server.LoadFrozen()
	client := open(t, server.URL, "RE6XC7TGU55VN2HTPIJR34CAGJ")
	depths, err := client.Depths(t.Context())
	require.NoError(t, err)
	lane := queue.Lane{ScoringVersion: "1", Surface: run.SurfaceOneshot, Provider: "local", Size: queue.SizeSmall}
	require.Equal(t, []queue.Depth{{Lane: lane, Waiting: 2}}, depths)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	deliveries := make(chan queue.Delivery, 2)
	require.NoError(t, client.Serve(ctx, lane, 1, func(delivery queue.Delivery) queue.Answer {
		if deliveries <- delivery; len(deliveries) == 2 {
			stop()
		}
		return queue.Done()
	}))
	for range 2 {
		var job run.Job
		require.NoError(t, run.Decode("a job", (<-deliveries).Body, &job))
		require.Equal(t, "on-redis", job.RunID)
	}
}

func TestStoresShareARedisAndEraseOnlyTheirOwn(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	ours, theirs := open(t, server.URL, "ours"), open(t, server.URL, "theirs")
	require.NoError(t, ours.Enqueue(t.Context(), slices.Values(jobs("a", "b"))))
	require.NoError(t, theirs.Enqueue(t.Context(), slices.Values(jobs("a"))))
	require.NoError(t, ours.Erase(t.Context()))
	depths, err := theirs.Depths(t.Context())
	require.NoError(t, err)
	require.Equal(t, []queue.Depth{{Waiting: 1}}, depths)
	require.NoError(t, theirs.Erase(t.Context()))
	require.EqualValues(t, 0, server.Do("DBSIZE"))
}
