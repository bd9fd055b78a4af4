package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
)

// The contenders' names.
const (
	bare      = "bare"
	jetstream = "jetstream"
	redis     = "redis"
	promptfoo = "promptfoo"
	inspect   = "inspect"
)

type contender struct {
	name string
	// install is set for a peer.
	install func(context.Context, *bench) error
	// run does the work, and then counts the outcomes that were stored.
	run func(context.Context, trial) (counts, usage, error)
}

func contenders() []contender {
	return []contender{
		{name: bare, run: runBare},
		{name: jetstream, run: func(ctx context.Context, t trial) (counts, usage, error) { return t.runAIEvals(ctx) }},
		{name: redis, run: runOnRedis},
		{name: promptfoo, install: installPromptfoo, run: runPromptfoo},
		{name: inspect, install: installInspect, run: runInspect},
	}
}

// chosenContenders keeps those named, if any are.
func (b *bench) chosenContenders(only ...string) []contender {
	return slices.DeleteFunc(contenders(), func(c contender) bool {
		return !slices.Contains(b.contenders, c.name) || (len(only) > 0 && !slices.Contains(only, c.name))
	})
}

func runBare(ctx context.Context, t trial) (got counts, used usage, err error) {
	work := map[string]any{"base_url": t.baseURL, "system": systemPrompt, "cases": t.cases(), "repeat": t.repeat(), "concurrency": t.concurrency}
	if err := writeFiles(t.dir, map[string]string{"work.json": toJSON(work)}); err != nil {
		return got, used, err
	}
	stdout, used, err := timed(command(ctx, t.dir, t.program("bare")))
	if err != nil {
		return got, used, err
	}
	return got, used, json.Unmarshal(stdout, &got)
}

func (t trial) writeProject() error {
	var cases []any
	for _, c := range t.cases() {
		checks := []map[string]string{{"contains": c.Contains}, {"regex": c.Pattern}}
		cases = append(cases, map[string]any{"id": c.ID, "user_prompt": c.Prompt, "artifact_checks": checks})
	}
	return writeFiles(t.dir, map[string]string{
		"cases/all.json":               toJSON(cases),
		"variants/oneshot/baseline.md": systemPrompt,
		"ai-evals.yaml":                mockSettings(t.baseURL),
	})
}

func mockSettings(baseURL string) string {
	return fmt.Sprintf("providers:\n  mock: {api: openai-chat, base_url: %q, api_key_env: %s}\n", baseURL, keyVariable) +
		"prices:\n  - {model: mock/m, input: 3, output: 15}\n"
}

func (t trial) runAIEvals(ctx context.Context, flags ...string) (counts, usage, error) {
	if err := t.writeProject(); err != nil {
		return counts{}, usage{}, err
	}
	return t.runProject(ctx, append(flags, "--concurrency", strconv.Itoa(t.concurrency))...)
}

func (t trial) runProject(ctx context.Context, flags ...string) (counts, usage, error) {
	args := append([]string{"run", "--json", "--model", "mock/m", "--repeat", strconv.Itoa(t.repeat())}, flags...)
	return timedRun(command(ctx, t.dir, t.program("ai-evals"), args...))
}

// timedRun is timed for `ai-evals run --json`.
func timedRun(cmd *exec.Cmd) (counts, usage, error) {
	stdout, used, err := timed(cmd)
	if err != nil {
		return counts{}, used, err
	}
	var final struct {
		Attempts counts `json:"attempts"`
	}
	err = json.Unmarshal(stdout, &final)
	return final.Attempts, used, err
}

// startRedis keeps Redis's own defaults: snapshots, and no log of every write.
func (t trial) startRedis(ctx context.Context) (server *process, url string, err error) {
	port, err := freePort()
	if err != nil {
		return nil, "", err
	}
	server, err = serve(command(ctx, t.dir, "redis-server", "--bind", "127.0.0.1", "--port", port), "Ready to accept connections")
	return server, "redis://127.0.0.1:" + port, err
}

func runOnRedis(ctx context.Context, t trial) (counts, usage, error) {
	server, url, err := t.startRedis(ctx)
	if err != nil {
		return counts{}, usage{}, err
	}
	got, used, err := t.runAIEvals(ctx, "--redis", url)
	return got, used.beside(server.stop()), err
}
