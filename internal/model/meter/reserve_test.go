package meter_test

import (
	"cmp"
	"context"
	"fmt"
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

var listPrice = &run.Price{
	Rates: run.Rates{Input: 3, CacheWrite: 3.75, Output: 15},
	Tiers: []run.PriceTier{{AboveTokens: 200_000, Rates: run.Rates{Input: 6, CacheWrite: 7.5, Output: 22.5}}},
}

// sweep is 400 attempts on each of its groups, with 200 slots a worker for each.
type sweep struct {
	model   run.Model
	request meter.Request
	usage   run.Usage
	// turns is 1 unless set. So many cheap calls come first.
	turns, cheap int
	groups       []string
}

type bill struct {
	traffic
	usd   float64
	whole map[string]int
}

func (s sweep) run(t *testing.T, workers int, budgetUSD float64) *bill {
	const due = 400
	terms, b := run.Budget{USD: budgetUSD, Due: map[string]int{}}, &bill{whole: map[string]int{}}
	s.model.Provider, s.model.Price = "p", listPrice
	for _, group := range append(s.groups, fast) {
		terms.Due[group] = due
	}
	var calls atomic.Int64
	send := b.through(func(context.Context) (*run.Usage, error) {
		usage := s.usage
		if calls.Add(1) <= int64(s.cheap) {
			usage.Output = 10
		}
		time.Sleep(3*time.Second + time.Duration(usage.Output)*time.Millisecond)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.usd += *listPrice.Cost(&usage)
		return &usage, nil
	})
	attempt := func(w spender, group string) {
		hold, err := w.budget.Begin(t.Context(), group)
		require.NoError(t, err)
		defer hold.End(true, false)
		ctx, callMeter := w.Open(t.Context(), meter.Account{
			Model: s.model, Hold: hold, Limits: run.Limits{Seconds: 200}, Record: func(context.Context, run.Call) error { return nil },
		})
		defer callMeter.Close()
		for range cmp.Or(s.turns, 1) {
			if err := callMeter.Call(ctx, s.request, send); err != nil {
				require.Equal(t, run.ClassBudget, classOf(err))
				return
			}
			time.Sleep(time.Second)
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		b.whole[group]++
	}
	var slots sync.WaitGroup
	all := spenders(t, workers, terms)
	for group := range terms.Due {
		var taken atomic.Int64
		for i := range 200 * workers {
			slots.Go(func() {
				for taken.Add(1) <= due {
					attempt(all[i%workers], group)
				}
			})
		}
	}
	slots.Wait()
	return b
}

func TestABudgetEndsWithinOneCall(t *testing.T) {
	capped, long, short := run.Model{MaxOutputTokens: 8000}, meter.Request{Bytes: 100_000}, meter.Request{Bytes: 100}
	for name, s := range map[string]sweep{
		"a long prompt and a cap":     {model: capped, request: long, usage: run.Usage{Input: 25_000, Output: 8000}},
		"a token for each byte":       {model: capped, request: long, usage: run.Usage{CacheWrite: 100_000, Output: 8000}},
		"long-prompt rates":           {model: capped, request: meter.Request{Bytes: 210_000}, usage: run.Usage{Input: 205_000, Output: 8000}},
		"cheap calls first":           {model: capped, request: short, usage: run.Usage{Input: 25, Output: 8000}, cheap: 100},
		"no cap":                      {request: short, usage: run.Usage{Input: 25, Output: 100_000}},
		"no cap, cheap calls first":   {request: short, usage: run.Usage{Input: 25, Output: 128_000}, cheap: 100},
		"reasoning on top of the cap": {model: run.Model{MaxOutputTokens: 100}, request: short, usage: run.Usage{Input: 25, Output: 20_000}},
		"a prompt kept by the server": {model: capped, request: short, usage: run.Usage{Input: 50_000, Output: 8000}},
		"an agent's own cap":          {request: meter.Request{Bytes: 100, MaxOutput: 64_000}, usage: run.Usage{Input: 25, Output: 64_000}, cheap: 100},
		"a cap in extra_body": {
			model:   run.Model{MaxOutputTokens: 100, ExtraBody: map[string]any{"max_tokens": 64_000.0}},
			request: short, usage: run.Usage{Input: 25, Output: 64_000}, cheap: 100,
		},
	} {
		for _, workers := range []int{1, 3} {
			t.Run(fmt.Sprintf("%s on %d", name, workers), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					spent := s.run(t, workers, 5).usd
					require.GreaterOrEqual(t, spent, 5.0)
					require.Less(t, spent, 5+*listPrice.Cost(&s.usage))
				})
			})
		}
	}
}

func TestATightBudgetBuysWholeConversationsOfEachGroup(t *testing.T) {
	for _, workers := range []int{1, 3} {
		synctest.Test(t, func(t *testing.T) {
			// The money is for 100 conversations.
			b := sweep{
				model: run.Model{MaxOutputTokens: 8000}, request: meter.Request{Bytes: 40_000}, usage: run.Usage{Input: 10_000, Output: 1000},
				turns: 4, groups: []string{slow},
			}.run(t, workers, 100*4*0.045)
			// Spread over all that have begun, it would finish none.
			require.Greater(t, min(b.whole[fast], b.whole[slow]), 30)
		})
	}
}

func TestAnAmpleBudgetLeavesTheCallsSideBySide(t *testing.T) {
	for name, c := range map[string]struct {
		cap, atOnce int
		usd         float64
	}{
		"a small cap":            {500, 200, 5},
		"no cap":                 {0, 200, 400},
		"no cap, a small budget": {0, 3, 5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := sweep{model: run.Model{MaxOutputTokens: c.cap}, request: meter.Request{Bytes: 400}, usage: run.Usage{Input: 100, Output: 100}}.run(t, 1, c.usd)
				require.Equal(t, 400, b.whole[fast])
				require.GreaterOrEqual(t, b.most, c.atOnce)
			})
		})
	}
}

func TestWhatACallOfUnknownCostCountsAs(t *testing.T) {
	lost := &run.Fault{Class: run.ClassLostCall, Midway: true}
	for name, c := range map[string]struct {
		cap, replyBytes int
		step            step
		output          float64
	}{
		"lost, with a cap":           {8000, 0, step{err: lost}, 8000},
		"lost at once":               {0, 0, step{err: lost}, 2000},
		"lost after 100 s":           {0, 0, step{takes: 100 * time.Second, err: lost}, 25_000},
		"a long reply without usage": {0, 90_000, step{}, 30_000},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var last run.Call
				ctx, callMeter := newMeter(config.Provider{}).Open(t.Context(), meter.Account{
					Model: run.Model{Provider: "p", Price: listPrice, MaxOutputTokens: c.cap},
					Record: func(_ context.Context, call run.Call) error {
						last = call
						return nil
					},
				})
				defer callMeter.Close()
				_ = callMeter.Call(ctx, meter.Request{Bytes: 3000, ReplyBytes: func() int { return c.replyBytes }}, play(c.step))
				require.InDelta(t, (1000*3.75+c.output*15)/1e6, last.ChargeUSD(), 1e-9)
			})
		})
	}
}
