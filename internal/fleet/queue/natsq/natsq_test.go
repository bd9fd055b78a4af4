package natsq_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/fleet/queue"
	"aievals/internal/fleet/queue/natsq"
	"aievals/internal/fleet/queue/queuetest"
)

func TestConformance(t *testing.T) {
	const lease = 3 * time.Second
	queuetest.Exercise(t, func(t *testing.T) queuetest.Broker {
		url := bustest.Serve(t)
		return queuetest.Broker{Lease: lease, Connect: func() (queue.Queue, func()) {
			b := bustest.ConnectWithLease(t, url, lease)
			client, err := natsq.Open(t.Context(), b, slog.New(slog.DiscardHandler))
			require.NoError(t, err)
			return client, b.Close
		}}
	})
}
