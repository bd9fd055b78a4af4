// Package queuetest is the one conformance test that every queue back end must pass.
package queuetest

import (
	"context"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/queue"
	"aievals/internal/run"
	"aievals/internal/testenv"
)

// patience is how long a test waits for a delivery that is due. It ends a hang, and measures nothing.
const patience = 3 * time.Minute

// Broker is one fresh server.
type Broker struct {
	// Connect makes a client, as each process has. sever cuts it off without a word, as that process's death would.
	Connect func() (client queue.Queue, sever func())
	// Lease is how long the broker waits for a silent client.
	Lease time.Duration
	// SlowToRecover says that a dead worker's jobs take minutes to come back, which only TEST_FAULTS=long waits for.
	SlowToRecover bool
}

var lane = queue.Lane{ScoringVersion: "1", Surface: run.SurfaceOneshot, Provider: "local", Size: queue.SizeSmall}

// Exercise runs the test.
func Exercise(t *testing.T, start func(*testing.T) Broker) {
	for name, test := range map[string]func(*testing.T, Broker){
		"jobs come in order, and once":        inOrderAndOnce,
		"a worker takes only its free slots":  onlyFreeSlots,
		"lanes are apart":                     lanesApart,
		"waits are not retries":               waitsAreNotRetries,
		"a waiting job holds no slot":         waitHoldsNoSlot,
		"a dead worker's job comes back":      deadWorker,
		"a slow job stays with its worker":    slowJob,
		"stopping finishes what is under way": draining,
		"over a thousand slots":               manySlots,
		"depths count running jobs too":       depths,
		"a run's jobs can be dropped":         drop,
		"missing jobs are named":              missing,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t))
		})
	}
}

// held is a delivery whose handler is waiting to be told its answer.
type held struct {
	queue.Delivery
	answer chan<- queue.Answer
}

type server struct {
	t          *testing.T
	deliveries chan held
	stop       context.CancelFunc
	sever      func()
	stopped    chan struct{}
	err        error
}

func serve(t *testing.T, broker Broker, lane queue.Lane, slots int) *server {
	client, sever := broker.Connect()
	ctx, stop := context.WithCancel(t.Context())
	s := &server{t: t, deliveries: make(chan held, 2000), stop: stop, sever: sever, stopped: make(chan struct{})}
	go func() {
		defer close(s.stopped)
		s.err = client.Serve(ctx, lane, slots, func(delivery queue.Delivery) queue.Answer {
			answer := make(chan queue.Answer, 1)
			s.deliveries <- held{delivery, answer}
			select {
			case given := <-answer:
				return given
			case <-t.Context().Done():
				return queue.Done()
			}
		})
	}()
	t.Cleanup(func() { <-s.stopped })
	return s
}

func (s *server) next() held {
	s.t.Helper()
	select {
	case delivery := <-s.deliveries:
		return delivery
	case <-time.After(patience):
		require.FailNow(s.t, "no job was delivered")
		return held{}
	}
}

func (s *server) expect(id string) held {
	s.t.Helper()
	delivery := s.next()
	require.Equal(s.t, id, string(delivery.Body))
	return delivery
}

func jobsOf(lane queue.Lane, runID string, epoch int, ids ...string) (jobs []queue.Job) {
	for _, id := range ids {
		jobs = append(jobs, queue.Job{Lane: lane, RunID: runID, Epoch: epoch, ID: id, Body: []byte(id)})
	}
	return jobs
}

func enqueue(t *testing.T, broker Broker, lane queue.Lane, ids ...string) {
	client, _ := broker.Connect()
	require.NoError(t, client.Enqueue(t.Context(), slices.Values(jobsOf(lane, "r", 1, ids...))))
}

func inOrderAndOnce(t *testing.T, broker Broker) {
	enqueue(t, broker, lane, "a", "b")
	enqueue(t, broker, lane, "a", "c")
	s := serve(t, broker, lane, 1)
	for _, id := range []string{"a", "b", "c"} {
		delivery := s.expect(id)
		require.Equal(t, queue.Delivery{Body: []byte(id)}, delivery.Delivery)
		delivery.answer <- queue.Done()
	}
}

func onlyFreeSlots(t *testing.T, broker Broker) {
	enqueue(t, broker, lane, "a", "b", "c", "d")
	first := serve(t, broker, lane, 2)
	require.ElementsMatch(t, []string{"a", "b"}, []string{string(first.next().Body), string(first.next().Body)})
	second := serve(t, broker, lane, 1)
	second.expect("c").answer <- queue.Done()
	second.expect("d")
}

func lanesApart(t *testing.T, broker Broker) {
	others := []queue.Lane{lane, lane, lane, lane, lane}
	others[0].ScoringVersion, others[1].Surface, others[2].Size = "2", run.SurfaceCLI, queue.SizeLarge
	others[3].Provider, others[4].Provider = "Local", "local.eu_* >"
	for i, other := range others {
		enqueue(t, broker, other, strconv.Itoa(i))
	}
	enqueue(t, broker, lane, "own")
	serve(t, broker, lane, 10).expect("own")
	for i, other := range others {
		serve(t, broker, other, 1).expect(strconv.Itoa(i))
	}
}

func waitsAreNotRetries(t *testing.T, broker Broker) {
	const delay = 50 * time.Millisecond
	enqueue(t, broker, lane, "a")
	s := serve(t, broker, lane, 1)
	delivery := s.expect("a")
	for _, step := range []struct {
		answer  queue.Answer
		retries int
	}{{queue.Wait(delay), 0}, {queue.Retry(delay), 1}, {queue.Wait(0), 1}, {queue.Retry(0), 2}} {
		answered := time.Now()
		delivery.answer <- step.answer
		delivery = s.expect("a")
		require.GreaterOrEqual(t, time.Since(answered), step.answer.After)
		require.Equal(t, queue.Delivery{Body: []byte("a"), Retries: step.retries}, delivery.Delivery)
	}
}

func waitHoldsNoSlot(t *testing.T, broker Broker) {
	enqueue(t, broker, lane, "a", "b")
	s := serve(t, broker, lane, 1)
	s.expect("a").answer <- queue.Wait(time.Hour)
	s.expect("b").answer <- queue.Done()
	enqueue(t, broker, lane, "c")
	s.expect("c")
}

func deadWorker(t *testing.T, broker Broker) {
	if broker.SlowToRecover && os.Getenv("TEST_FAULTS") != "long" {
		testenv.Skip(t, "takes two minutes; set TEST_FAULTS=long")
	}
	enqueue(t, broker, lane, "a")
	doomed := serve(t, broker, lane, 1)
	doomed.expect("a").answer <- queue.Retry(0)
	doomed.expect("a")
	doomed.sever()

	heir := serve(t, broker, lane, 1)
	delivery := heir.expect("a")
	require.Equal(t, queue.Delivery{Body: []byte("a"), Retries: 1, Losses: 1}, delivery.Delivery)
	delivery.answer <- queue.Wait(0)
	require.Equal(t, 1, heir.expect("a").Losses)
}

func slowJob(t *testing.T, broker Broker) {
	enqueue(t, broker, lane, "slow", "later")
	serve(t, broker, lane, 1).expect("slow")
	// The second job serves as the clock: it comes back after two leases, and the first must not have come before it.
	idle := serve(t, broker, lane, 1)
	idle.expect("later").answer <- queue.Wait(2 * broker.Lease)
	idle.expect("later")
}

func draining(t *testing.T, broker Broker) {
	enqueue(t, broker, lane, "a", "b")
	leaving := serve(t, broker, lane, 1)
	delivery := leaving.expect("a")
	leaving.stop()

	staying := serve(t, broker, lane, 1)
	require.Equal(t, queue.Delivery{Body: []byte("b")}, staying.expect("b").Delivery)
	select {
	case <-leaving.stopped:
		require.Fail(t, "Serve returned with a handler under way")
	default:
	}
	delivery.answer <- queue.Done()
	<-leaving.stopped
	require.NoError(t, leaving.err)
}

func manySlots(t *testing.T, broker Broker) {
	ids := make([]string, 1100)
	for i := range ids {
		ids[i] = strconv.Itoa(i)
	}
	enqueue(t, broker, lane, ids...)
	s := serve(t, broker, lane, len(ids))
	for underWay := map[string]bool{}; len(underWay) < len(ids); {
		underWay[string(s.next().Body)] = true
	}
}
