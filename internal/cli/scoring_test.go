package cli_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/cli"
	"aievals/internal/eval/verify"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
)

// decodeCommand runs a command that must succeed, and reads what it prints with --json.
func decodeCommand(t *testing.T, into any, dir string, args ...string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, cli.Main(append(args, "-C", dir, "--json"), &stdout, &stderr), "%s%s", &stdout, &stderr)
	require.NoError(t, json.Unmarshal(stdout.Bytes(), into))
}

// hardSample has a case for each thing that only advanced and frontier run, and for most of the engine's rules on which a
// blind answer fails. All of them would take half of CI's time.
const hardSample = "frontier-grant-approvals,frontier-brand-agent,frontier-tidy-project,frontier-supplier-payment,frontier-invoice-inbox," +
	"frontier-stock-count,frontier-stock-schedules"

// This is the one pass over the built-in cases. A test that needs to run some takes the smoke suite, or names them.
func TestTheBuiltInCasesVerify(t *testing.T) {
	t.Parallel()
	ready.Sandbox(t)
	ready.Languages(t, "bun", "python3", "bash")
	ready.Toolchain(t, toolchain.PGlite, toolchain.WindmillClient, toolchain.Wmill)
	dir := t.TempDir()
	decodeCommand(t, new(any), dir, "init")
	passing := map[string]bool{}
	for _, selection := range []string{"--suite=core,bench", "--case=" + hardSample} {
		var verification verify.Verification
		decodeCommand(t, &verification, dir, "verify", "--concurrency", "4", selection)
		for _, answer := range verification.Answers {
			if answer.Name == "reference" && answer.Outcome == run.OutcomePass {
				passing[answer.CaseID] = true
			}
		}
	}
	require.Len(t, passing, 48+7)

	for _, swap := range []struct{ from, to, complaint string }{
		{"wrong/prints-the-json", "reference", "reference: expected pass, got fail"},
		{"reference", "wrong/prints-the-json", "wrong/prints-the-json: expected fail, got pass"},
	} {
		files, err := filetree.Read(filepath.Join(dir, "cases", "quota-report"), filetree.ReadOptions{})
		require.NoError(t, err)
		spoiled := t.TempDir()
		require.NoError(t, filetree.Overlay(files, files.Sub(swap.from).Under(swap.to)).Under("cases/quota-report").Write(spoiled))
		var stdout, stderr strings.Builder
		require.Equal(t, 1, cli.Main([]string{"-C", spoiled, "verify"}, &stdout, &stderr), &stderr)
		require.Contains(t, stdout.String(), swap.complaint)
	}
}

// flowCase is a case whose reference has one bash step, with expr as its input.
func flowCase(id, code, expr, execute string) filetree.Tree {
	return filetree.Tree{
		"case.yaml": fmt.Appendf(nil, "{id: %s, user_prompt: p, artifact: {kind: flow, path: f/a/x}, artifact_checks: [execute: {%s}]}", id, execute),
		"reference/f/a/x.flow/flow.yaml": fmt.Appendf(nil,
			"value: {modules: [{id: a, value: {type: rawscript, language: bash, content: %q, input_transforms: {v: {type: javascript, expr: %q}}}}]}", code, expr),
	}.Under("cases/" + id)
}

func TestRunawayCodeFailsAndTheRunGoesOn(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bash")
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		// Any error of the artifact's own would pass, so only a cap can fail these.
		const soon, patient = "expect_error: true, seconds: 2", "expect_error: true, seconds: 600"
		marker := rand.Text()
		detach := fmt.Sprintf("setsid bash -c 'exec -a %s sleep 9999' > /dev/null 2>&1 &\n", marker)
		dir := t.TempDir()
		require.NoError(t, filetree.Overlay(
			filetree.Tree{"ai-evals.yaml": []byte("{languages: [bash], concurrency: 2}")},
			flowCase("loop", "while :; do :; done", "1", soon),
			flowCase("loop-in-expression", "echo", "(() => { while (true) {} })()", soon),
			flowCase("memory", "tail /dev/zero", "1", patient),
			flowCase("memory-in-expression", "echo", "const all = [new ArrayBuffer(1e7)]; while (true) { all.push(all[0].slice()) }", patient),
			flowCase("output", "yes", "1", patient),
			flowCase("detached-and-waiting", detach+"wait", "1", soon),
			flowCase("well-behaved", "echo 1", "1", "expect: '1'"),
			flowCase("detached", detach+"echo 1", "1", "expect: '1'"),
		).Write(dir))
		causes := map[string]string{
			"loop": "time limit", "loop-in-expression": "time limit", "memory": "memory limit", "memory-in-expression": "memory limit",
			"output": "output limit", "detached-and-waiting": "time limit", "detached": "detached child",
		}

		decodeCommand(t, new(any), dir, "run", "--model", "builtin/reference", "--sandbox", box.Mode())
		var attempts []run.Attempt
		decodeCommand(t, &attempts, dir, "show", "latest")
		require.Len(t, attempts, 8)
		for _, attempt := range attempts {
			require.Equal(t, box.Mode(), attempt.Sandbox)
			failure, _ := attempt.FirstFailure()
			if cause, runaway := causes[attempt.CaseID]; runaway {
				require.Equal(t, run.OutcomeFail, attempt.Outcome, "%+v", attempt)
				require.Equal(t, run.StageExecution, failure.Stage, "%+v", attempt)
				require.Contains(t, failure.Detail, cause, attempt.CaseID)
			} else {
				require.Equal(t, run.OutcomePass, attempt.Outcome, "%+v", attempt)
			}
		}
		processes, err := filepath.Glob("/proc/[0-9]*/cmdline")
		require.NoError(t, err)
		for _, process := range processes {
			commandLine, _ := os.ReadFile(process)
			require.NotContains(t, string(commandLine), marker, "a detached child survived")
		}
	})
}

func TestAMissingRuntimeStopsARunBeforeItStarts(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, filetree.Overlay(flowCase("c", "echo", "1", "expect: ''"), filetree.Tree{"ai-evals.yaml": []byte("languages: [deno]")}).Write(dir))
	t.Setenv("PATH", t.TempDir())
	var stdout, stderr strings.Builder
	require.Equal(t, 64, cli.Main([]string{"-C", dir, "run", "--model", "builtin/reference", "--sandbox", "none"}, &stdout, &stderr), &stderr)
	require.Contains(t, stderr.String(), "To do without deno")
	require.NoDirExists(t, filepath.Join(dir, "results"))
}
