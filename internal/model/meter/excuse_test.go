package meter_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/config"
	"aievals/internal/run"
)

func TestAnAgentsWaitForAProcessorIsNotOnTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started := time.Now()
		a := open(t, newMeter(config.Provider{}), run.Limits{Seconds: 5})
		for range 10 {
			time.Sleep(time.Second)
			a.Excuse(900 * time.Millisecond)
		}
		<-a.ctx.Done()
		require.Equal(t, 14*time.Second, time.Since(started))
		require.Equal(t, 5000.0, *a.Close().LatencyMS)
	})
}
