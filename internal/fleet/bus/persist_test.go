package bus_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
)

func TestPersistOutlastsAnAbsenceButNotARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failFor := func(absent, refusing time.Duration) error {
			started := time.Now()
			return bus.Persist(t.Context(), func() error {
				switch since := time.Since(started); {
				case since < absent:
					return context.DeadlineExceeded
				case since < absent+refusing:
					return errors.New("no leader")
				default:
					return nil
				}
			})
		}
		require.NoError(t, failFor(10*time.Minute, time.Minute))
		require.ErrorIs(t, failFor(0, 3*time.Minute), bus.ErrUnavailable)
		require.ErrorIs(t, failFor(time.Hour, 0), bus.ErrUnavailable)
	})
}
