package bus_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

func TestDiscardEmptiesOnlyAnEmbeddedServer(t *testing.T) {
	embedded, err := bus.Embed(t.Context(), t.TempDir(), run.DefaultLease)
	require.NoError(t, err)
	defer embedded.Close()
	shared := bustest.Connect(t, bustest.Serve(t))
	for _, b := range []*bus.Bus{embedded, shared} {
		require.NoError(t, b.Publish(t.Context(), run.Event{Kind: run.EventGeneration, RunID: "r", Generation: &run.Generation{AttemptID: "a"}}))
		b.Discard(t.Context())
	}

	account, err := embedded.JetStream().AccountInfo(t.Context())
	require.NoError(t, err)
	require.Zero(t, account.Streams)
	_, err = shared.LastOfAttempt(t.Context(), "r", "a")
	require.NoError(t, err)
}
