package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

// outcome is the JSON that --json writes.
type outcome struct {
	Machine string   `json:"machine"`
	Shrink  int      `json:"shrink"`
	Rows    []result `json:"rows"`
}

// result is what a row has measured.
type result struct {
	Name         string        `json:"name"`
	Title        string        `json:"title"`
	Seconds      float64       `json:"seconds"`
	Measurements []measurement `json:"measurements"`
	Targets      []target      `json:"targets"`
	Error        string        `json:"error,omitempty"`
}

type measurement struct {
	Work      string `json:"work"`
	Contender string `json:"contender"`
	Attempts  int    `json:"attempts"`
	usage
	// The ratios are to the first contender at the same work.
	WallRatio float64 `json:"wall_ratio"`
	CPURatio  float64 `json:"cpu_ratio"`
	PeakRatio float64 `json:"peak_ratio"`
}

// add records what a contender took for some work.
func (r *result) add(work, contender string, attempts int, used usage) {
	first := used
	if i := slices.IndexFunc(r.Measurements, func(m measurement) bool { return m.Work == work }); i >= 0 {
		first = r.Measurements[i].usage
	}
	r.Measurements = append(r.Measurements, measurement{
		work, contender, attempts, used, ratio(used.WallSeconds, first.WallSeconds), ratio(used.CPUSeconds, first.CPUSeconds), ratio(used.PeakMiB, first.PeakMiB),
	})
}

// ratio is 0 where the divisor was too small to be measured.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// target is a figure with its limit. Targets are set for JetStream; Redis is held to them only for comparison.
type target struct {
	What      string  `json:"what"`
	Contender string  `json:"contender"`
	Value     float64 `json:"value"`
	// Bound is "at most" or "at least".
	Bound string  `json:"bound"`
	Limit float64 `json:"limit"`
	Met   bool    `json:"met"`
}

func (r *result) atMost(what, contender string, value, limit float64) {
	r.Targets = append(r.Targets, target{what, contender, value, "at most", limit, value > 0 && value <= limit})
}

func (r *result) atLeast(what, contender string, value, limit float64) {
	r.Targets = append(r.Targets, target{what, contender, value, "at least", limit, value >= limit})
}

// describeMachine also names the peers that take part.
func (b *bench) describeMachine() string {
	var kib float64
	_, _ = fmt.Sscan(procField("/proc/meminfo", "MemTotal"), &kib)
	description := fmt.Sprintf("%s: %d cores of %s, %.0f GiB, %s/%s, %s", time.Now().Format(time.DateOnly), runtime.NumCPU(),
		procField("/proc/cpuinfo", "model name"), kib/(1<<20), runtime.GOOS, runtime.GOARCH, runtime.Version())
	if slices.Contains(b.contenders, promptfoo) {
		description += "; promptfoo " + promptfooVersion + " on Node " + nodeVersion
	}
	if slices.Contains(b.contenders, inspect) {
		description += "; Inspect AI " + inspectVersion
	}
	return description
}
