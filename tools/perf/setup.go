package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"aievals/internal/sandbox/toolchain"
)

func init() {
	register(row{
		name: "setup", title: "Our own cost of a frontend or cli attempt, beyond a run's first", order: 7,
		prepare: func(ctx context.Context, b *bench) error {
			return b.install(ctx, toolchain.Bun, toolchain.WindmillChat, toolchain.WindmillCLI, toolchain.Ripgrep)
		},
		measure: measureSetUp,
	})
}

// The agent and the model do next to nothing, so what is measured is ours: the agent writes one file, and the chat's
// model answers without a tool, which fails for want of an artifact.
const (
	idleAgent  = `agents: {idle: {command: [sh, -c, "echo done >answer.txt"]}}`
	setUpCases = `
- {id: cli, surface: cli, user_prompt: Write it., artifact: {kind: files, path: answer.txt}, artifact_checks: [{contains: done}]}
- {id: frontend-script, surface: frontend-script, user_prompt: Write it., artifact: {kind: script, path: f/a/b, language: bun}, artifact_checks: [{contains: main}]}
- {id: frontend-flow, surface: frontend-flow, user_prompt: Write it., artifact: {kind: flow, path: f/a/b}, artifact_checks: [{flow_inputs: [n]}]}
- {id: frontend-app, surface: frontend-app, user_prompt: Write it., artifact: {kind: app, path: f/a/b}, artifact_checks: [{contains: main}]}
`
)

func measureSetUp(ctx context.Context, b *bench, r *result) (failures error) {
	files := map[string]string{"cases/all.yaml": setUpCases, "ai-evals.yaml": idleAgent}
	attempts := b.size(40)
	for _, surface := range []string{"cli", "frontend-script", "frontend-flow", "frontend-app"} {
		// The first run fills the cache, and the second is what a run costs once.
		var runs []usage
		for _, repeat := range []int{1, 1, 1 + attempts} {
			flags, want := []string{"--case", surface, "--surface", surface, "--repeat", strconv.Itoa(repeat)}, counts{Fail: repeat}
			if surface == "cli" {
				flags, want = append(flags, "--agent", "idle"), counts{Pass: repeat}
			}
			used, err := b.runWithCode(ctx, files, func([]byte) string { return "No." }, want, flags...)
			if failures = errors.Join(failures, err); err != nil {
				break
			}
			runs = append(runs, used)
		}
		if len(runs) == 3 {
			once, all := runs[1], runs[2]
			r.add(fmt.Sprintf("%d %s attempts", attempts, surface), jetstream, attempts,
				usage{all.WallSeconds - once.WallSeconds, all.CPUSeconds - once.CPUSeconds, all.PeakMiB})
		}
	}
	return failures
}
