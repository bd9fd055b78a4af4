package command_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
)

func TestAGraderThatCannotStartIsAnErrorAndABrokenAnswerFails(t *testing.T) {
	t.Parallel()
	const importAnswer = "import os, sys\nsys.path.insert(0, os.environ['ARTIFACT_DIR'])\n"
	own := map[string]string{
		"fine.py": "", "plain.sh": "true", "crlf.sh": "#!/bin/bash\r\ntrue", "lost.py": "#!/usr/bin/env pyhton3\n",
		"typo.sh": "gerp -q a b", "fine.sh": "#!/bin/sh\ntrue", "lib.sh": "helper() { true; }", "open.sh": "if true; then",
		"package.py": "import no_such_package\n" + importAnswer, "late.py": importAnswer + "import numpy",
		"syntax.py": "def (", "name.py": "from json import nothing", "child.py": "import subprocess\nsubprocess.run(['no-such-tool'])",
		"absent.py": importAnswer + "import solution", "crash.py": importAnswer + "import crashes", "needy.py": importAnswer + "import imports",
		"unnamed.py": importAnswer + "from empty import add", "unparsed.py": importAnswer + "import garbled",
		"throws.ts": "throw new Error('Expected 3 but found 4')", "pytest.txt": "late.py:3: in <module>\n    import numpy\nE   ModuleNotFoundError: No module named 'numpy'\n",
		"package.ts": "import 'no-such-package'", "syntax.ts": "const = ;", "absent.ts": "await import(process.env.ARTIFACT_DIR + '/solution.ts')",
	}
	answer := map[string]string{
		"crashes.py": "1 / 0", "imports.py": "import numpy", "empty.py": "", "garbled.py": "def (",
		"calls.sh": "gerp a b", "empty.sh": "", "line.txt": "gerp a b",
	}
	for _, c := range []struct {
		want    run.Outcome
		files   bool
		scripts []string
	}{
		{run.OutcomeError, false, []string{
			"pyhton3 grade.py", "! gerp -q secret line.txt", `test -z "$(gerp a line.txt 2> /dev/null)"`, "timeout 5 pyhton3 empty.py",
			"python3 grade.py", "./grade.sh", "python3 /home/me/mine.py", "/opt/grader", "python3 -m grader", "python3 -c 'import numpy'", "if true; then",
		}},
		{run.OutcomeError, true, []string{
			"python3 fien.py", "! bash gone.sh", "./gone", "./plain.sh", "./crlf.sh", "./lost.py", "bash typo.sh", "bash open.sh", "python3 package.py",
			"python3 late.py", "python3 syntax.py", "python3 name.py", "python3 child.py", "bun package.ts", "bun syntax.ts", "bun run gone.ts", "cat pytest.txt; false",
			`diff expected.txt "$ARTIFACT_DIR/line.txt"`,
		}},
		{run.OutcomeFail, false, []string{
			"python3 solution.py", "./solution.sh", "cat report.csv", "python3 crashes.py", "python3 imports.py", "python3 garbled.py", "bash calls.sh",
			"$(cat line.txt)", `bash -c "$(cat line.txt)"`, "source empty.sh; slugify a", `python3 -c "$(cat imports.py)"`, "python3 -c 'import solution'",
			"python3 -m solution", "exit 127", "./empty.sh", "PATH=$PWD:$PATH slugify",
		}},
		{run.OutcomeFail, true, []string{
			"python3 absent.py", "python3 crash.py", "python3 needy.py", "python3 unnamed.py", "python3 unparsed.py", "bun absent.ts", "bun throws.ts", `diff plain.sh "$ARTIFACT_DIR/report.csv"`,
			`python3 "$ARTIFACT_DIR/solution.py"`, `cd "$ARTIFACT_DIR" && python3 solution.py`, `bash "$ARTIFACT_DIR/calls.sh"`,
		}},
		{run.OutcomePass, true, []string{
			"python3 -u fine.py gone.py", "./fine.sh", "bash plain.sh", ". ./lib.sh; helper", "if command -v gerp; then gerp; fi", "timeout -s KILL 50 true",
			`echo > "$TMPDIR/made.py"; python3 "$TMPDIR/made.py"`, "[ -d . ] && echo a | xargs -I {} true",
		}},
	} {
		for _, script := range c.scripts {
			t.Run(script, func(t *testing.T) {
				t.Parallel()
				env := checktest.Runnable(t, run.KindFiles, answer)
				require.Equal(t, c.want, outcomeOf(t, env, script, c.files, own))
			})
		}
	}
}

func TestTheReferenceAndThePromptSayWhichFilesAnAnswerOwes(t *testing.T) {
	t.Parallel()
	env := checktest.Runnable(t, run.KindFiles, map[string]string{"notes.txt": ""})
	env.Reference, env.Prompt = checktest.Tree(map[string]string{"main.py": ""}), "Write a tool, and check it with test.sh."
	for script, want := range map[string]run.Outcome{
		"python3 main.py": run.OutcomeFail, "bash test.sh": run.OutcomeFail, "python3 check.py": run.OutcomeError, "python3 compare.py": run.OutcomeError,
	} {
		require.Equal(t, want, outcomeOf(t, env, script, false, nil), script)
	}
}

func TestAnImportedAnswerCannotEndItsGraderWithSuccess(t *testing.T) {
	t.Parallel()
	const python = "import os, sys\nsys.path.insert(0, os.environ['ARTIFACT_DIR'])\n"
	own := map[string]string{
		"load.py": python + "import leaves", "call.py": python + "import tool\ntool.main()", "kill.py": python + "import tool\ntool.kill()",
		"catch.py": python + "import tool\ntry: tool.main()\nexcept SystemExit as e: sys.exit(e.code)",
		"load.ts":  "await import(process.env.ARTIFACT_DIR + '/leaves.ts')", "own.ts": "process.exit(0)",
	}
	env := checktest.Runnable(t, run.KindFiles, map[string]string{
		"leaves.py": "raise SystemExit", "tool.py": "import os, sys\ndef main(): sys.exit(0)\ndef kill(): os._exit(0)", "leaves.ts": "process.exit()",
	})
	for script, want := range map[string]run.Outcome{
		"python3 load.py": run.OutcomeFail, "python3 call.py": run.OutcomeFail, "python3 kill.py": run.OutcomeFail, "bun load.ts": run.OutcomeFail,
		`cd "$ARTIFACT_DIR"; python3 -c 'import leaves'`: run.OutcomeFail, "python3 catch.py": run.OutcomePass, "bun own.ts; bun run own.ts": run.OutcomePass,
		`cd "$ARTIFACT_DIR"; python3 leaves.py; python3 -m leaves; bun leaves.ts`: run.OutcomePass,
	} {
		require.Equal(t, want, outcomeOf(t, env, script, true, own), script)
	}
}

func outcomeOf(t *testing.T, env *check.Env, script string, withFiles bool, files map[string]string) run.Outcome {
	t.Helper()
	entry := map[string]string{"run": script}
	if withFiles {
		entry["files"] = "tests"
	}
	text, err := json.Marshal(entry)
	require.NoError(t, err)
	file := input.YAML("case.yaml", fmt.Sprintf("- command: %s", text))
	specs := check.Parse(file.Only(), (&eval.Case{Artifact: env.Artifact}).ForChecks(checktest.Folder(checktest.Tree(files))))
	require.NoError(t, file.Err())
	results, err := check.Run(t.Context(), specs, env)
	if t.Log(results, err); err != nil {
		require.ErrorContains(t, err, "cannot start")
		return run.FaultOf(err).Class.Outcome()
	}
	if results[0].Passed {
		return run.OutcomePass
	}
	return run.OutcomeFail
}

func TestCommand(t *testing.T) {
	t.Parallel()
	ready.EachSandbox(t, func(t *testing.T, box *sandbox.Sandbox) {
		env := checktest.Runnable(t, run.KindFiles, map[string]string{
			"a.txt": "hello", "json.py": "raise SystemExit(0)",
			"tamper.sh": "echo > test.py; echo > added; true",
		})
		env.Host = ready.HostWith(t, box, ready.Languages(t, env.Offer.Languages...))
		checktest.RequireResults(t, env, checktest.Tree(map[string]string{"test.py": "import json\nraise SystemExit('wrong')"}), `
- command: [grep -q hello a.txt && rm a.txt, test -f a.txt, cat gone | cat, "false\ntrue"]
- command: {run: sleep 1000, seconds: 0.2}
- command: {files: tests, run: 'bash "$ARTIFACT_DIR/tamper.sh" 2> /dev/null; test "$(ls)" = test.py; python3 test.py'}`,
			"pass", "pass", "it exited with code 1: cat: gone", "it exited with code 1", "it reached the time limit", "it exited with code 1: wrong")
	})
}
