package server_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/windmill/engine/server/servertest"
)

func TestCleaningUpOutlastsADeadlock(t *testing.T) {
	t.Parallel()
	for _, place := range []string{"scripts/delete", "jobs/delete", "users/delete", "folders/delete"} {
		for _, text := range []string{"SqlErr: error returned from database: deadlock detected", "Bad request: deadlock detected"} {
			var strikes atomic.Int64
			standIn := servertest.Start(t)
			standIn.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
				if !strings.Contains(r.URL.Path, place) || strikes.Add(1) > 2 {
					return false
				}
				answering(http.StatusBadRequest, text)(w, r)
				return true
			})
			_, err := standIn.Engine().Run(t.Context(), script("sh", "true"))
			require.NoError(t, err)
			require.EqualValues(t, 3, strikes.Load(), place)
			require.Empty(t, standIn.Held(), place)
		}
	}
}

func TestAWrongTokenLeavesNothingToWarnOf(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	runner := servertest.Start(t).Engine()
	runner.Token, runner.Log = "stale", slog.New(slog.NewTextHandler(&log, nil))
	_, err := runner.Run(t.Context(), script("sh", "true"))
	requireFault(t, err, run.ClassEngine, "401")
	require.Empty(t, log.String())
}
