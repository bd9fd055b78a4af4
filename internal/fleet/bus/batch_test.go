package bus_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

func TestCallsThatShareAMessageAreAllStoredAndAllCaughtUpWith(t *testing.T) {
	b := bustest.Connect(t, bustest.Serve(t))
	const calls = 2000
	var group errgroup.Group
	for i := range calls {
		group.Go(func() error {
			return b.Publish(t.Context(), run.Event{Kind: run.EventCall, RunID: "r", Call: &run.Call{ID: fmt.Sprint("line\n", i)}})
		})
	}
	require.NoError(t, group.Wait())
	_, err := b.JetStream().Publish(t.Context(), "aievals.events.r.call", []byte(`{"format":1,"call":{"call_id":"a"}}
{"format":1,"call":{"call_id":"b"}}
`))
	require.NoError(t, err)

	reader, err := b.Events(t.Context(), "r")
	require.NoError(t, err)
	defer reader.Close()
	seen := map[string]bool{}
	require.NoError(t, reader.CatchUp(t.Context(), 0, func(entry bus.Entry) error {
		seen[entry.Call.ID] = true
		return entry.Err
	}))
	require.Len(t, seen, calls+2)
}
