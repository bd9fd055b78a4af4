package main

import (
	"context"
	_ "embed" // for Inspect's task
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

const (
	promptfooVersion = "0.126.0"
	nodeVersion      = "26.10.0"
	inspectVersion   = "0.3.298"
	openAIVersion    = "3.76.1"
)

//go:embed inspect_task.py
var inspectTask string

func (b *bench) promptfooDir() string {
	return filepath.Join(b.cache, "promptfoo-"+promptfooVersion+"-node-"+nodeVersion)
}

func (b *bench) inspectDir() string {
	return filepath.Join(b.cache, "inspect-"+inspectVersion+"-openai-"+openAIVersion)
}

// installOnce runs the commands, with the user's own settings for the registries, unless they have all succeeded before.
func (b *bench) installOnce(ctx context.Context, dir string, commands ...[]string) error {
	mark := filepath.Join(dir, ".installed")
	if _, err := os.Stat(mark); err == nil {
		return nil
	}
	b.notef("installing into %s", dir)
	for _, words := range commands {
		if _, _, err := timed(exec.CommandContext(ctx, words[0], words[1:]...)); err != nil {
			return err
		}
	}
	return os.WriteFile(mark, nil, 0o644)
}

func installPromptfoo(ctx context.Context, b *bench) error {
	dir := b.promptfooDir()
	return b.installOnce(ctx, dir,
		[]string{"npm", "install", "--prefix", dir, "--no-audit", "--no-fund", "node@" + nodeVersion, "promptfoo@" + promptfooVersion})
}

func installInspect(ctx context.Context, b *bench) error {
	dir := b.inspectDir()
	return b.installOnce(ctx, dir, []string{"python3", "-m", "venv", dir},
		[]string{filepath.Join(dir, "bin/python"), "-m", "pip", "install", "--quiet", "inspect-ai==" + inspectVersion, "openai==" + openAIVersion})
}

// promptfooCounts reads the stored rows, because promptfoo prints no summary of a large run.
const promptfooCounts = `const db = new (require("node:sqlite").DatabaseSync)(".promptfoo/promptfoo.db");
console.log(JSON.stringify(db.prepare("select total(success) as pass, total(failure_reason = 1) as fail from eval_results").get()));`

// promptfooFailedTests is its exit code when a check has failed.
const promptfooFailedTests = 100

// runPromptfoo turns off all that promptfoo can do without, except its database, which is what it resumes from.
func runPromptfoo(ctx context.Context, t trial) (got counts, used usage, err error) {
	var tests []any
	for _, c := range t.cases() {
		checks := []map[string]string{{"type": "contains", "value": c.Contains}, {"type": "regex", "value": c.Pattern}}
		tests = append(tests, map[string]any{"vars": map[string]string{"prompt": c.Prompt}, "assert": checks})
	}
	provider := map[string]any{"id": "openai:chat:m", "config": map[string]string{"apiBaseUrl": t.baseURL, "apiKeyEnvar": keyVariable}}
	err = writeFiles(t.dir, map[string]string{
		"prompt.json":          toJSON([]map[string]string{{"role": "system", "content": systemPrompt}, {"role": "user", "content": "{{prompt}}"}}),
		"promptfooconfig.json": toJSON(map[string]any{"prompts": []string{"file://prompt.json"}, "providers": []any{provider}, "tests": tests}),
	})
	if err != nil {
		return got, used, err
	}
	bin := filepath.Join(t.promptfooDir(), "node_modules/.bin")
	node := filepath.Join(bin, "node")
	cmd := command(ctx, t.dir, node, filepath.Join(bin, "promptfoo"), "eval", "--config", "promptfooconfig.json",
		"--no-cache", "--no-table", "--no-progress-bar", "--no-share", "--repeat", strconv.Itoa(t.repeat()), "--max-concurrency", strconv.Itoa(t.concurrency))
	for _, feature := range []string{"TELEMETRY", "UPDATE", "SHARING", "DEBUG_LOG", "ADAPTIVE_SCHEDULER"} {
		cmd.Env = append(cmd.Env, "PROMPTFOO_DISABLE_"+feature+"=1")
	}
	// Node's compiled code is kept between trials, as it would be between a user's runs.
	cmd.Env = append(cmd.Env, "NODE_COMPILE_CACHE="+filepath.Join(t.work, "node-compile-cache"))
	if _, used, err = timed(cmd, promptfooFailedTests); err != nil {
		return got, used, err
	}
	stdout, _, err := timed(command(ctx, t.dir, node, "--eval", promptfooCounts))
	if err != nil {
		return got, used, err
	}
	return got, used, json.Unmarshal(stdout, &got)
}

// runInspect turns off the display, the live view's database and the raw API log, and keeps the log of samples.
func runInspect(ctx context.Context, t trial) (got counts, used usage, err error) {
	err = writeFiles(t.dir, map[string]string{"task.py": inspectTask, "work.json": toJSON(map[string]any{"system": systemPrompt, "cases": t.cases()})})
	if err != nil {
		return got, used, err
	}
	python := filepath.Join(t.inspectDir(), "bin/python")
	cmd := command(ctx, t.dir, python, "-m", "inspect_ai._cli.main", "eval", "task.py", "--model", "openai-api/mock/m", "--model-base-url", t.baseURL,
		"--epochs", strconv.Itoa(t.repeat()), "--max-connections", strconv.Itoa(t.concurrency),
		"--display", "none", "--no-log-realtime", "--no-log-model-api", "--no-score-display", "--log-dir", "logs")
	if _, used, err = timed(cmd); err != nil {
		return got, used, err
	}
	stdout, _, err := timed(command(ctx, t.dir, python, "task.py"))
	if err != nil {
		return got, used, err
	}
	return got, used, json.Unmarshal(stdout, &got)
}
