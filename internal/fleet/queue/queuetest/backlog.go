package queuetest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

var oddLane = queue.Lane{ScoringVersion: "2", Surface: run.SurfaceCLI, Provider: "Local.eu_X* %", Size: queue.SizeLarge}

func depthsOf(t *testing.T, client queue.Queue) []queue.Depth {
	found, err := client.Depths(t.Context())
	require.NoError(t, err)
	return found
}

func depths(t *testing.T, broker Broker) {
	client, _ := broker.Connect()
	require.NoError(t, client.Ping(t.Context()))
	require.Empty(t, depthsOf(t, client))
	enqueue(t, broker, lane, "a", "b", "c")
	enqueue(t, broker, oddLane, "nobody serves this")
	s := serve(t, broker, lane, 1)
	first := s.expect("a")
	require.Equal(t, []queue.Depth{{Lane: lane, Waiting: 2, Running: 1}, {Lane: oddLane, Waiting: 1}}, depthsOf(t, client))

	first.answer <- queue.Wait(time.Hour)
	s.expect("b")
	require.Eventually(t, func() bool {
		depth := depthsOf(t, client)[0]
		return depth.Waiting+depth.Running == 3
	}, patience, 50*time.Millisecond)
}

func drop(t *testing.T, broker Broker) {
	client, _ := broker.Connect()
	require.NoError(t, client.Enqueue(t.Context(), slices.Values(slices.Concat(
		jobsOf(lane, "r", 1, "delayed", "running"), jobsOf(lane, "r2", 1, "other run"), jobsOf(lane, "r", 2, "waiting"),
		jobsOf(oddLane, "r", 1, "other lane"), jobsOf(lane, "r", 10, "later epoch"),
	))))
	s := serve(t, broker, lane, 1)
	s.expect("delayed").answer <- queue.Wait(time.Hour)
	running := s.expect("running")

	require.NoError(t, client.Drop(t.Context(), "r", 2))
	running.answer <- queue.Done()
	next := s.expect("other run")
	left := depthsOf(t, client)
	require.Len(t, left, 1)
	require.Equal(t, 2, left[0].Waiting+left[0].Running)
	next.answer <- queue.Done()
	s.expect("later epoch")
}

func missing(t *testing.T, broker Broker) {
	client, _ := broker.Connect()
	enqueue(t, broker, lane, "running", "waiting")
	serve(t, broker, lane, 1).expect("running")
	absent := slices.Concat(jobsOf(oddLane, "r", 1, "x", "y"), jobsOf(lane, "r", 2, "waiting"))
	found, err := client.Missing(t.Context(), slices.Values(append(jobsOf(lane, "r", 1, "running", "waiting"), absent...)))
	require.NoError(t, err)
	require.Equal(t, absent, found)
}
