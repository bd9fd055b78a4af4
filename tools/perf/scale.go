package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

func init() {
	register(row{name: "scale", title: "Ten times the attempts", order: 4, measure: func(ctx context.Context, b *bench, r *result) error {
		return measureScale(ctx, b, r, bare, jetstream)
	}})
	// It takes minutes and decides no target, so it can be left out by itself.
	register(row{name: "scale-redis", title: "Ten times the attempts, on Redis", order: 9, measure: func(ctx context.Context, b *bench, r *result) error {
		return measureScale(ctx, b, r, redis)
	}})
}

func measureScale(ctx context.Context, b *bench, r *result, only ...string) error {
	small, large := b.instant(20_000), b.instant(200_000)
	few, fewErr := b.sweepAll(ctx, r, small, only...)
	many, manyErr := b.sweepAll(ctx, r, large, only...)
	if err := errors.Join(fewErr, manyErr); err != nil {
		return err
	}
	holdToScale := func(what, name string, few, many usage) {
		times := float64(large.planned()) / float64(small.planned())
		r.atMost(what+": time per attempt, large ÷ small", name, ratio(many.WallSeconds, few.WallSeconds*times), 1.2)
		r.atMost(what+": peak memory, large ÷ small", name, ratio(many.PeakMiB, few.PeakMiB), 2)
		r.atMost(what+": peak MiB, large", name, many.PeakMiB, 300)
	}
	for name, used := range many.ours() {
		holdToScale("run", name, few[name], used)
	}
	if _, measured := many[jetstream]; !measured {
		return nil
	}
	for _, reader := range []struct {
		name string
		read func(context.Context, trial) (usage, error)
	}{{"report", readReport}, {"gate", readGate}} {
		sizes := map[string]workload{"small": small, "large": large}
		used, err := b.inTurns([]string{"small", "large"}, func(size string) (usage, error) {
			return reader.read(ctx, trial{bench: b, workload: sizes[size], dir: b.sweeps[sweepKey{sizes[size], jetstream}].dir})
		})
		if err != nil {
			return err
		}
		r.add(reader.name, small.String(), small.planned(), used["small"])
		r.add(reader.name, large.String(), large.planned(), used["large"])
		holdToScale(reader.name, jetstream, used["small"], used["large"])
	}
	return nil
}

func readReport(ctx context.Context, t trial) (usage, error) {
	stdout, used, err := timed(command(ctx, t.dir, t.program("ai-evals"), "report", "latest", "--format", "json"))
	if err != nil {
		return used, err
	}
	var report struct {
		RunID    string `json:"run_id"`
		Detailed bool
		Clusters struct{ Check []struct{ Failed int } }
	}
	if err := json.Unmarshal(stdout, &report); err != nil {
		return used, err
	}
	if want := t.expected().Fail; !report.Detailed || len(report.Clusters.Check) != 1 || report.Clusters.Check[0].Failed != want {
		return used, fmt.Errorf("report: expected %d fails by one check, and got %v", want, report.Clusters.Check)
	}
	// A report holds its run's summary, so under another id it is a baseline of the same size for the gate.
	return used, writeFiles(t.dir, map[string]string{"base.json": strings.ReplaceAll(string(stdout), report.RunID, "base")})
}

func readGate(ctx context.Context, t trial) (usage, error) {
	stdout, used, err := timed(command(ctx, t.dir, t.program("ai-evals"), "gate", "./base.json", "latest", "--no-regression", "--json"))
	if err != nil {
		return used, err
	}
	var verdict struct {
		Comparisons []struct {
			Baseline *float64 `json:"baseline_pass_rate"`
		}
	}
	if err := json.Unmarshal(stdout, &verdict); err != nil || len(verdict.Comparisons) != 1 || verdict.Comparisons[0].Baseline == nil {
		return used, fmt.Errorf("gate: expected one comparison with the baseline, and got %s", stdout)
	}
	return used, nil
}
