package meter_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/meter"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

const (
	// callUSD is the cost of usage. assumedUSD is for a request of that size, at three bytes a token, with 2,000 tokens of output.
	callUSD    = 0.002
	assumedUSD = 0.021333
	fast, slow = "oneshot:p", "oneshot:other"
)

var twoGroups = &run.Manifest{RunID: "r", Judge: &run.Model{Price: price}, Arms: []run.PlannedArm{
	{Arm: run.Arm{Surface: run.SurfaceOneshot, Provider: "p"}, Settings: run.Model{Price: price}},
	{Arm: run.Arm{Surface: run.SurfaceOneshot, Provider: "other"}, Settings: run.Model{Price: price}},
}}

type spender struct {
	member
	budget *meter.Budget
}

func spenders(t *testing.T, count int, terms run.Budget) (all []spender) {
	for _, m := range newBroker().workers(t, count, config.Provider{}) {
		all = append(all, spender{m, m.Budget(twoGroups, 1, terms)})
	}
	return all
}

// attempt reports whether all its calls were made.
func (s spender) attempt(group string, calls int, send meter.Send, handOn bool) bool {
	hold, err := s.budget.Begin(s.t.Context(), group)
	require.NoError(s.t, err)
	for i := 0; i < calls && err == nil; i++ {
		err = s.call(meter.Account{Hold: hold}, send)
	}
	if err != nil {
		require.Equal(s.t, run.OutcomeSkipped, classOf(err).Outcome())
	}
	hold.End(true, handOn && err == nil)
	return err == nil
}

// work does due attempts with four slots on each worker, and counts the whole ones.
func work(all []spender, due int, attempt func(spender) bool) (wait func() int) {
	var taken, whole atomic.Int64
	var slots sync.WaitGroup
	for _, s := range all {
		for range 4 {
			slots.Go(func() {
				for taken.Add(1) <= int64(due) {
					if attempt(s) {
						whole.Add(1)
					}
				}
			})
		}
	}
	return func() int {
		slots.Wait()
		return int(whole.Load())
	}
}

func TestAFleetStopsAtTheCapAndCutsFewAttemptsShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all, seen := spenders(t, 3, run.Budget{USD: 1 + 303*callUSD, ChargedUSD: 1, Due: map[string]int{fast: 100}}), &traffic{}
		whole := work(all, 100, func(s spender) bool { return s.attempt(fast, 5, seen.through(play(answer)), false) })()
		require.InDelta(t, 304, len(seen.starts), 1)
		require.GreaterOrEqual(t, whole, 59)
	})
}

func TestACapThatIsFarOffSlowsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all, started := spenders(t, 2, run.Budget{USD: 100, Due: map[string]int{fast: 80, slow: 80}}), time.Now()
		require.Equal(t, 80, work(all, 80, func(s spender) bool { return s.attempt(fast, 1, play(answer), false) })())
		require.Less(t, time.Since(started), 21*time.Second)
	})
}

func TestAFastProviderLeavesASlowOneItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := spenders(t, 2, run.Budget{USD: 100 * callUSD, Due: map[string]int{fast: 200, slow: 200}})
		quick := work(all, 200, func(s spender) bool { return s.attempt(fast, 1, play(step{takes: time.Second, usage: usage}), false) })
		late := work(all, 200, func(s spender) bool { return s.attempt(slow, 1, play(step{takes: time.Minute, usage: usage}), false) })
		require.InDelta(t, 50, quick(), 1)
		require.InDelta(t, 50, late(), 1)
	})
}

func TestMoneyIsKeptForASlowJudge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := spenders(t, 1, run.Budget{USD: 100 * callUSD, Due: map[string]int{fast: 200}})
		handed, judged := make(chan struct{}, 200), make(chan int)
		go func() {
			count := 0
			for range handed {
				if all[0].attempt(meter.Judging, 1, play(step{takes: 20 * time.Second, usage: usage}), false) {
					count++
				}
			}
			judged <- count
		}()
		generated := work(all, 200, func(s spender) bool {
			whole := s.attempt(fast, 1, play(answer), true)
			if whole {
				handed <- struct{}{}
			}
			return whole
		})()
		close(handed)
		require.InDelta(t, 50, generated, 2)
		require.InDelta(t, 50, <-judged, 2)
	})
}

func TestAGroupThatNobodyServesIsNotWaitedForForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all, started := spenders(t, 1, run.Budget{USD: 100 * callUSD, Due: map[string]int{fast: 200, slow: 200}}), time.Now()
		require.InDelta(t, 100, work(all, 200, func(s spender) bool { return s.attempt(fast, 1, play(answer), false) })(), 1)
		require.Less(t, time.Since(started), 7*time.Minute)
	})
}

func TestWhatACallCountsAs(t *testing.T) {
	for name, c := range map[string]struct {
		step step
		usd  float64
	}{
		"answered":      {answer, callUSD},
		"without usage": {step{}, assumedUSD},
		"lost":          {step{err: &run.Fault{Class: run.ClassLostCall, Midway: true}}, assumedUSD},
		"refused":       {fault(run.ClassBadRequest, 0), 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := spenders(t, 1, run.Budget{USD: max(c.usd, callUSD)})[0]
				hold, err := s.budget.Begin(t.Context(), fast)
				require.NoError(t, err)
				defer hold.End(true, false)
				var charges []float64
				_ = s.call(meter.Account{Hold: hold, Record: func(_ context.Context, call run.Call) error {
					charges = append(charges, call.ChargeUSD())
					return nil
				}}, play(c.step))
				require.InDeltaSlice(t, []float64{assumedUSD, c.usd}, charges, 1e-12)
				require.Equal(t, c.usd > 0, classOf(s.call(meter.Account{Hold: hold}, play(answer))) == run.ClassBudget)
			})
		})
	}
}

func TestAKilledWorkersCallsCountAsSpent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := spenders(t, 2, run.Budget{USD: assumedUSD + 10*callUSD, Due: map[string]int{fast: 100}})
		go all[0].attempt(fast, 1, play(step{takes: 200 * time.Second}), false)
		time.Sleep(time.Second)
		all[0].link.cut.Store(true)
		time.Sleep(20 * time.Second)
		require.Equal(t, 10, work(all[1:], 100, func(s spender) bool { return s.attempt(fast, 1, play(answer), false) })())
		time.Sleep(200 * time.Second)
	})
}
