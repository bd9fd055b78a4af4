package meter_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/meter"
	"aievals/internal/model/provider"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

// trickle sends something every seven seconds for so long, and then answers or falls silent.
func trickle(lasts time.Duration, writes, answers bool) meter.Send {
	return func(ctx context.Context) (*run.Usage, error) {
		for pulse := provider.PulseOf(ctx); pulse.Elapsed() < lasts; {
			if _, err := play(step{takes: 7 * time.Second})(ctx); err != nil {
				return nil, err
			}
			if pulse.Hear(); writes {
				pulse.Write()
			}
		}
		if !answers {
			return play(step{takes: 24 * time.Hour})(ctx)
		}
		return usage, nil
	}
}

func TestATimeoutIsOnSilence(t *testing.T) {
	answered, lost := []run.CallStatus{run.CallAnswered}, []run.CallStatus{run.CallLost, run.CallLost}
	for name, c := range map[string]struct {
		limit        float64
		send         meter.Send
		class        run.Class
		settled      []run.CallStatus
		firstTokenMS *float64
	}{
		"long reasoning":                {600, trickle(500*time.Second, true, true), "", answered, new(7000.0)},
		"a judge's long reasoning":      {0, trickle(30*time.Minute, true, true), "", answered, new(7000.0)},
		"silence is tried once more":    {600, trickle(time.Minute, true, false), run.ClassLostCall, lost, nil},
		"endless pings are an outage":   {600, trickle(24*time.Hour, false, true), run.ClassLostCall, lost, nil},
		"they end without a limit too":  {0, trickle(24*time.Hour, false, true), run.ClassLostCall, lost, nil},
		"endless writing is too slow":   {600, trickle(24*time.Hour, true, true), run.ClassTimeLimit, lost[:1], new(7000.0)},
		"a stall past the limit is not": {600, trickle(700*time.Second, true, false), run.ClassLostCall, lost, nil},
	} {
		synctest.Test(t, func(t *testing.T) {
			a := open(t, meter.New([]config.Provider{{Name: "p", TimeoutSeconds: 30}}, retries), run.Limits{Seconds: c.limit})
			require.Equal(t, c.class, classOf(a.Call(a.ctx, size, c.send)), name)
			effort := a.Close()
			require.Equal(t, []any{c.settled, c.firstTokenMS}, []any{a.settled, effort.FirstTokenMS}, name)
			require.Equal(t, c.class == run.ClassTimeLimit, effort.CostUSD == nil, name)
		})
	}
}

func TestAWaitInTheServersQueueIsOffTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := open(t, meter.New([]config.Provider{{Name: "p"}}, retries), run.Limits{Seconds: 10})
		require.NoError(t, a.Call(a.ctx, size, func(ctx context.Context) (*run.Usage, error) {
			time.Sleep(4 * time.Second)
			provider.PulseOf(ctx).Worked(9 * time.Second)
			return trickle(12*time.Second, true, true)(ctx)
		}), "18 s have passed, but only 9 of them are the model's")
		effort := a.Close()
		require.Equal(t, []float64{9000, 2000}, []float64{*effort.LatencyMS, *effort.FirstTokenMS})
	})
}
