package checks_test

import (
	"testing"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
	"aievals/internal/testenv/ready"
)

func TestExpectErrorReadsOnlyTheErrorsOwnText(t *testing.T) {
	t.Parallel()
	const other = `expected an error that contains "negative"`
	loop := func(step string) string {
		return "value: {modules: [{id: a, value: {type: forloopflow, skip_failures: false, iterator: {type: static, value: [negative, 1]}, modules: [" + step + "]}}]}"
	}
	expression := func(text string) string {
		return "value: {modules: [{id: a, value: {type: rawscript, language: bash, content: 'v=\"$1\"', input_transforms: {v: {type: javascript, expr: '" + text + "'}}}}]}"
	}
	goMain := func(body string) string {
		return "package inner\nimport \"fmt\"\nfunc main() (any, error) { " + body + " }"
	}
	for name, c := range map[string]struct{ file, code, want string }{
		"bash prints it earlier":  {"x.sh", "echo checking for negative\ncat gone", other},
		"bash then fails a test":  {"x.sh", "echo checking for negative\necho a | grep -q b", other},
		"bash then fails quietly": {"x.sh", "echo \"checking $0 for negative\"\nn=$(sh -c 'exit 3')\nexit 0", other},
		"bash logs it and fails":  {"x.sh", "log() { echo \"[$0] $*\"; }\nlog not negative\nsh -c 'exit 3'", other},
		"bash leaves a line open": {"x.sh", "printf 'negative? '\n[ 1 = 2 ]", other},
		"bash's program says it":  {"x.sh", "echo checking for negative\nsh -c 'echo negative >&2; exit 1'", "pass"},
		"bash's subshell says it": {"x.sh", "say() { echo \"error: $*\" >&2; }\nget() { say negative; exit 1; }\nn=$(get)", "pass"},
		"bash traces its end":     {"x.sh", "set -x\necho ok\n: \"${n:?negative}\"", "pass"},
		"go returns another":      {"x.go", goMain(`fmt.Println("negative?"); return nil, fmt.Errorf("expected a name")`), other},
		"go returns it":           {"x.go", goMain(`return nil, fmt.Errorf("expected no negative")`), "pass"},
		"bash returns after it":   {"x.sh", "die() { echo negative; return 1; }\n[ 1 = 2 ] || die", "pass"},
		"bash ends with it":       {"x.sh", "echo starting\necho negative >&2\necho 'Usage: x N' >&2\nexit 1", "pass"},
		"python logs it and dies": {"x.py", "import os\ndef main():\n print('negative\\nother', flush=True)\n os._exit(3)", other},
		"python quotes it":        {"x.py", "nothing('negative')\ndef main(): pass", other},
		"python carries a log":    {"x.py", "import subprocess\ndef main(): raise subprocess.CalledProcessError(1, 'a', 'negative')", other},
		"bun quotes it":           {"x.ts", "nothing('negative')\nexport function main() {}", other},
		"bun throws it on load":   {"x.ts", "throw new Error('negative')\nexport function main() {}", "pass"},
		"beside a manual failure": {"x.py", "def main(): return {'wm_failure': 'other', 'log': 'negative'}", other},
		"an expression quotes it": {"x.flow/flow.yaml", expression(`nothing("negative")`), other},
		"an expression throws it": {"x.flow/flow.yaml", expression(`(() => { throw new Error("negative") })()`), "pass"},
		"another slot returns it": {"x.flow/flow.yaml", loop(`{id: b, value: {type: rawscript, language: python3, content: 'def main(v): return v.lower()',
  input_transforms: {v: {type: javascript, expr: flow_input.iter.value}}}}`), other},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			kind := run.KindScript
			if c.file == "x.flow/flow.yaml" {
				kind = run.KindFlow
			}
			env := checktest.Runnable(t, kind, map[string]string{"f/a/" + c.file: c.code})
			if c.file == "x.go" {
				env.Offer.Languages, env.Host = []string{"go"}, ready.Host(t, "go")
			}
			checktest.RequireResults(t, env, nil, "- execute: {expect_error: negative}", "pass", c.want)
		})
	}
}
