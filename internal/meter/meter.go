// Package meter stands around every model call, from any surface or the judge: it reserves, calls and settles.
// Retries, rate limits, turn caps, the attempt's clock and its spend are therefore the same everywhere.
package meter

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"aievals/internal/config"
	"aievals/internal/run"
)

const maxBackoff = time.Minute

// Meter holds what the calls of one process share.
type Meter struct {
	retries   config.Retries
	throttles map[string]*throttle
}

// New makes a meter for the given providers.
func New(providers []config.Provider, retries config.Retries) *Meter {
	m := &Meter{retries: retries, throttles: map[string]*throttle{}}
	for _, provider := range providers {
		m.throttles[provider.Name] = newThrottle(provider)
	}
	return m
}

// Account says whose calls a tab holds.
type Account struct {
	AttemptID string
	Epoch     int
	Purpose   run.Purpose
	// Model must be of one of the meter's providers.
	Model run.Model
	// Limits that are zero do not apply.
	Limits run.Limits
	// Record stores a call durably. No call is sent unless its opening was stored.
	Record func(context.Context, run.Call) error
}

// Backoff is the wait before retry number n, which counts from 0. Jitter keeps failed calls from returning together.
func (m *Meter) Backoff(n int) time.Duration {
	wait := min(m.retries.BackoffSeconds*math.Pow(2, float64(min(n, 30))), maxBackoff.Seconds())
	return seconds(wait * (0.75 + rand.Float64()/2))
}

func seconds(n float64) time.Duration {
	const century = 100 * 365 * 24 * 3600 // keeps the product inside a Duration
	return time.Duration(min(n, century) * float64(time.Second))
}

func sleep(ctx context.Context, wait time.Duration) error {
	if wait > 0 {
		timer := time.NewTimer(wait)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
