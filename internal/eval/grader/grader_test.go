package grader_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

var files = map[string]string{
	"g/grade.py": `import statistics
from dataclasses import dataclass
from lib.words import (
    greeting,
)
@dataclass
class Result:
    pass_: bool
    reason: str
def get_assert(output, context):
    return greeting in output and statistics.OURS
async def later(output, context):
    return Result(False, open("note.txt").read())
def broken(output, context):
    return context["vars"]["nothing"]
`,
	"g/statistics.py": "OURS = True", "g/lib/words.py": "from .inner import greeting", "g/lib/inner.py": "greeting = 'Hello'", "g/note.txt": "a note",
	"g/unused.py": "", "shared/word.cjs": "exports.word = 'Hello'",
	"g/common.js":  "const {word} = require('../shared/word.cjs'); module.exports = (output) => output.includes(word); module.exports.no = async () => ({pass: false, reason: 'no'})",
	"g/module.mjs": "import {word} from '../shared/word.cjs'; let calls = 0; export default async (o) => o.includes(word) && ++calls === 1; export const half = () => 0.5",
	"g/typed.ts":   "export default (output: string): boolean => output.length > 99",
	"code.py": `from ai_evals import run_python
def get_assert(output, context):
    return run_python(context["config"]["code"] + "\nassert add(1, 2) == 3", seconds=0.3)
`,
}

func parse(files map[string]string, text string) ([]check.Spec, error) {
	file := input.YAML("case.yaml", text)
	specs := check.Parse(file.Only(), (&eval.Case{Artifact: run.Artifact{Kind: run.KindText}}).ForChecks(checktest.Folder(checktest.Tree(files))))
	return specs, file.Err()
}

func newEnv(t *testing.T) *check.Env {
	t.Helper()
	env := checktest.Runnable(t, run.KindText, map[string]string{run.ReplyFile: "Hello, wörld\n", "context": "a passage"})
	env.Vars = map[string]any{"n": json.Number("2")}
	env.Generation.Transcript = []run.Message{
		{Role: run.RoleUser, Text: "Greet"}, {Role: run.RoleAssistant, ToolCalls: []run.ToolCall{{Name: "find", Arguments: `{"q": 1}`}}},
	}
	return env
}

// expect runs the checks in order, and wants each outcome to start with the text that follows it.
func expect(t *testing.T, env *check.Env, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		specs, err := parse(files, pairs[i])
		require.NoError(t, err)
		packed, err := json.Marshal(specs)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(packed, &specs))
		results, err := check.Run(t.Context(), specs, env)
		got := "pass"
		if failure, failed := (run.Score{Checks: results}).FirstFailure(); err != nil {
			require.Equal(t, run.ClassGrader, run.FaultOf(err).Class, "%s: %v", pairs[i], err)
			got = "error: " + strings.TrimPrefix(err.Error(), results[0].Name+" ")
		} else if failed {
			got = "fail: " + failure.Detail
		}
		assert.True(t, strings.HasPrefix(got, pairs[i+1]), "%s\nwant %s\ngot  %s", pairs[i], pairs[i+1], got)
	}
}

func py(code string) string { return fmt.Sprintf("python: %q", code) }
func js(code string) string { return fmt.Sprintf("javascript: %q", code) }

func TestGradersHavePromptfoosSignatures(t *testing.T) {
	expect(t, newEnv(t),
		"python: g/grade.py", "pass",
		"{python: 'file://g/grade.py:later', files: g/note.txt}", "fail: a note",
		py("output == 'Hello, wörld' and context['vars']['n'] == context['test']['vars']['n'] == 2 and context['prompt'] == 'Greet'"), "pass",
		py("context['tool_calls'] == [{'name': 'find', 'arguments': {'q': 1}}] and context['context'] == 'a passage'"), "pass",
		py("if math.pi > 3:\n  return json.dumps({'pass': False, 'score': 1, 'reason': 'why'})\nreturn True"), "fail: why",
		py("'True'"), "pass", py("0"), "fail: the grader returned 0", py("0.1"), "pass",
		"{python: '0.5', threshold: 0.5}", "pass", "{python: '0', threshold: 0}", "pass",
		`{python: "{'pass': True, 'score': 0.4}", threshold: 0.5}`, "fail: the score 0.4 is under the threshold 0.5",
		"javascript: g/common.js", "pass", "javascript: file://g/common.js:no", "fail: no",
		"javascript: g/module.mjs", "pass", "{javascript: 'g/module.mjs:half', threshold: 0.6}", "fail: the score 0.5",
		"javascript: g/typed.ts", "fail: the grader returned false",
		"{javascript: output.length === context.config.length + context.vars.n;, config: {length: 10}}", "pass",
		js("const a = 'x;y'; a === 'x;y' // why not"), "pass", js("if (!output) return true; return false"), "fail",
		js("const n = await Promise.resolve(1);\nreturn {pass: n === 1, score: n, reason: ''};"), "pass",
		js("require('node:path').basename('a/b') === 'b'"), "pass",
	)
}

func TestAGraderWithoutAResultIsAnError(t *testing.T) {
	expect(t, newEnv(t),
		"python: g/grade.py:broken", "error: crashed: grade.py:15: KeyError: 'nothing'", "python: g/grade.py:absent", "error: crashed: AttributeError",
		py("None"), "error: returned null", py("'yes'"), "error: returned", py("{'pass': 'false'}"), "error: returned", py("math.nan"), "error",
		py("1 +"), "error: crashed", py("exit(0)"), "error: crashed", py("import os; os._exit(0)"), "error: exited",
		"{python: 'while True: pass', seconds: 0.3}", "error: reached the time limit",
		js("output.nothing"), `error: returned "undefined"`, js("NaN"), "error: returned", js("[true]"), "error: returned",
		js("JSON.parse(output)"), "error: crashed: SyntaxError", js("process.exit(0)"), "error: exited", "javascript: g/common.js:absent", "error: crashed",
		"{javascript: 'for (;;) {}', seconds: 0.3}", "error: reached the time limit",
		"{javascript: '({pass: true})', threshold: 1}", "error: has a threshold",
		"[{javascript: JSON.parse(output).ok}, {contains: '{'}]", "fail: the reply does not contain",
		"{javascript: JSON.parse(output), crash_fails: true}", "fail: the grader crashed", "{python: json.loads(output), crash_fails: true}", "fail",
		"{javascript: '1 +', crash_fails: true}", "error", "{python: import left_pad, crash_fails: true}", "error: crashed",
		py("True"), "pass", js("true"), "pass",
	)
}

func TestNothingOfOneAttemptReachesTheNext(t *testing.T) {
	env := newEnv(t)
	for range 2 {
		expect(t, env,
			py("import os, sys\nprint('{\"result\": true}' * 9999, flush=True)\nsys.stdin.read()\nreturn False"), "fail",
			py("fresh = not hasattr(json, 'seen')\njson.seen = json.dumps2 = 1\nreturn fresh"), "pass",
			py("return all(open(name, 'x') for name in ['here', '../there'])"), "pass",
			js("console.log('{\"result\": true}'); process.stdout.write('x'); false"), "fail",
			js("const fresh = !globalThis.seen && ![].seen && !process.env.SEEN; globalThis.seen = Array.prototype.seen = process.env.SEEN = 1; fresh"), "pass",
			js("setTimeout(() => process.exit(1), 5); setInterval(() => { for (;;) {} }, 1); true"), "pass",
			js("['here', '../there'].every((name) => require('fs').openSync(name, 'wx'))"), "pass",
			"javascript: g/module.mjs", "pass",
		)
	}
}

func TestOneInterpreterServesManyAttempts(t *testing.T) {
	env := newEnv(t)
	for _, text := range []string{
		py("import os; {'pass': True, 'reason': os.path.dirname(os.getcwd()) + str(hash(object))}"),
		js("({pass: true, reason: String(require('fs').statSync('..').ino) + process.pid})"),
	} {
		first := checktest.RequireResults(t, env, nil, text, "pass")
		require.Equal(t, first, checktest.RequireResults(t, env, nil, text, "pass"))
	}
}

func TestRunPythonPassesOnlyCodeThatReachesItsEnd(t *testing.T) {
	answer := func(code string) string { return fmt.Sprintf("{python: code.py, config: {code: %q}}", code) }
	expect(t, newEnv(t),
		answer("def add(a, b): return a + b\nif __name__ == '__main__': input()"), "pass",
		answer("def add(a, b): return a - b"), "fail: assert add(1, 2) == 3: AssertionError",
		answer("while True: pass"), "fail: the code ran out of its 0.3 s", answer("def add("), "fail: SyntaxError",
		answer("exit(0)"), "fail", answer("import os; os._exit(0)"), "fail: the code exited early", answer("x = bytearray(2 << 30)"), "fail",
	)
}

func TestAGraderIsStoredWithWhatItImports(t *testing.T) {
	stored := func(text string) (with struct {
		Main  string
		Files map[string]any
	},
	) {
		specs, err := parse(files, text)
		require.NoError(t, err)
		packed, err := json.Marshal(specs[0].Checker)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(packed, &with))
		return with
	}
	got := stored("python: g/grade.py")
	require.Equal(t, "grade.py", got.Main)
	require.Len(t, got.Files, 4)
	require.Contains(t, got.Files, "lib/inner.py")
	require.Contains(t, stored("javascript: g/common.js").Files, "shared/word.cjs")
	for text, want := range map[string]string{"python: none.py": "a path is relative", "python: g/common.js": "a .py file", "javascript: ' '": "inline code"} {
		_, err := parse(files, text)
		require.ErrorContains(t, err, want)
	}
}
