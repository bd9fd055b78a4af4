package bus_test

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
)

func TestALargeEventOutlastsAStalledLink(t *testing.T) {
	t.Parallel()
	link := bustest.NewLink(t, bustest.Serve(t))
	b, reply := bustest.Connect(t, link.URL), strings.Repeat("long ", 140_000)
	stalled, resume := link.StallAt("PUB $O.AIEVALS_OBJECTS.C.")
	go func() {
		<-stalled
		time.AfterFunc(7*time.Second, resume)
	}()
	require.NoError(t, b.Publish(t.Context(), run.Event{Kind: run.EventGeneration, RunID: "r", Generation: &run.Generation{AttemptID: "a", Reply: reply}}))
	<-stalled
	last, err := b.LastOfAttempt(t.Context(), "r", "a")
	require.NoError(t, err)
	require.Equal(t, reply, last.Generation.Reply)
}

func TestADamagedObjectIsNamedMendedAndCleared(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), bustest.Connect(t, bustest.Serve(t))
	js, manifest, bundle := b.JetStream(), &run.Manifest{Format: run.Format, RunID: "r", Bundle: "b"}, []byte(strings.Repeat("cases", 60_000))
	stream, err := js.Stream(ctx, "OBJ_AIEVALS_OBJECTS")
	require.NoError(t, err)
	objects, err := js.ObjectStore(ctx, "AIEVALS_OBJECTS")
	require.NoError(t, err)
	write := func(subject string) {
		_, err := js.Publish(ctx, subject, []byte("noise"))
		require.NoError(t, err)
	}
	keep := func(chunks string, count uint64) {
		require.NoError(t, stream.Purge(ctx, jetstream.WithPurgeSubject(chunks), jetstream.WithPurgeKeep(count)))
	}
	for name, damage := range map[string]func(chunks string){
		"no chunks":      func(chunks string) { keep(chunks, 0) },
		"a chunk short":  func(chunks string) { keep(chunks, 2) },
		"a wrong chunk":  func(chunks string) { keep(chunks, 2); write(chunks) },
		"deleted":        func(string) { require.NoError(t, objects.Delete(ctx, "bundle/r/b")) },
		"no description": func(string) { write("$O.AIEVALS_OBJECTS.M." + base64.URLEncoding.EncodeToString([]byte("bundle/r/b"))) },
		"no manifest": func(string) {
			_, err := objects.PutString(ctx, "manifest/r", `{"format": 1}`)
			require.NoError(t, err)
		},
	} {
		require.NoError(t, b.PutPlan(ctx, manifest, bundle))
		info, err := objects.GetInfo(ctx, "bundle/r/b")
		require.NoError(t, err)
		damage("$O.AIEVALS_OBJECTS.C." + info.NUID)
		_, _, err = b.Plan(ctx, "r")
		require.ErrorIs(t, err, bus.ErrDamaged, name)

		require.NoError(t, b.PutPlan(ctx, manifest, bundle), name)
		_, mended, err := b.Plan(ctx, "r")
		require.NoError(t, err, name)
		require.Equal(t, bundle, mended, name)

		info, err = objects.GetInfo(ctx, "bundle/r/b")
		require.NoError(t, err)
		damage("$O.AIEVALS_OBJECTS.C." + info.NUID)
		require.NoError(t, b.Purge(ctx, "r"), name)
		_, err = b.Manifest(ctx, "r")
		require.ErrorIs(t, err, bus.ErrNotFound, name)
	}
}

func TestWhatTheBrokerWillNeverTakeIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), bustest.Connect(t, bustest.Serve(t))
	stream, err := b.JetStream().Stream(ctx, "AIEVALS_EVENTS")
	require.NoError(t, err)
	config := stream.CachedInfo().Config
	config.MaxMsgSize = 10
	_, err = b.JetStream().UpdateStream(ctx, config)
	require.NoError(t, err)
	for _, runID := range []string{"r", "no subject"} {
		err = b.Publish(ctx, run.Event{Kind: run.EventBegin, RunID: runID})
		require.ErrorIs(t, err, bus.ErrRefused)
		require.NotErrorIs(t, err, bus.ErrUnavailable)
	}
}
