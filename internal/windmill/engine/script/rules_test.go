package script_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine/script"
)

var shop = map[string]string{
	"f/shop/name.variable.yaml": "value: Ada",
	"f/shop/db.resource.yaml":   "resource_type: postgresql\nvalue: {user: $var:f/shop/name, port: 5432}",
	"f/shop/double.ts":          `import { two } from "../lib/two.ts"; export function main(n: number) { return n * two }`,
	"f/lib/two.ts":              `export const two = 2`,
	"f/shop/triple.py":          "from f.lib.three import three\ndef main(n): return n * three",
	"f/lib/three.py":            "three = 3",
	"f/lib/needy.py":            "import numpy",
	"f/lib/needy_ts.ts":         `import _ from "lodash"; export const x = _`,
}

func inShop(t *testing.T) *script.Session {
	return open(t, ready.Sandbox(t), script.World{Workspace: workspace(shop)}, sandbox.Limits{})
}

func TestBindingAndResults(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ languages, source, args, want string }{
		"by name; null defeats a default": {"bun deno", `export async function main(a = 1, b = 2, c = 3) { return [a, b, c] }`, `{"c": 0, "b": null, "x": 9}`, `[1, null, 0]`},
		"dates are revived":               {"bun deno", `export function main(d: Date, e: Date) { return [d.getUTCFullYear(), e] }`, `{"d": "2024-02-03T00:00:00Z"}`, `[2024, null]`},
		"undefined and BigInt":            {"bun deno", `export function main() { return {a: undefined, b: [undefined, 0, false, ""], c: 10n ** 20n} }`, ``, `{"a": null, "b": [null, 0, false, ""], "c": "100000000000000000000"}`},
		"no value":                        {"bun deno", `export function main() { setInterval(() => {}, 1000) }`, ``, `null`},
		"its own result.json":             {"bun deno", `import fs from "node:fs"; export function main() { fs.writeFileSync("result.json", "[1, 2, 3]"); process.chdir("/"); return 1 }`, ``, `1`},
		"what is left pending":            {"bun deno", `export function main() { Promise.reject(new Error("late")); return "é".repeat(16000) }`, ``, `"` + strings.Repeat("é", 16000) + `"`},
		"awkward arguments":               {"bun deno", `export function main(a: unknown) { return a }`, `{"a": {"__proto__": "%s \u2028 \\ \" ${x}"}}`, `{"__proto__": "%s \u2028 \\ \" ${x}"}`},
		"a stream":                        {"bun deno", `export async function* main() { yield "a\n"; yield "b" }`, ``, `"a\nb"`},
		"an error key is no failure":      {"bun", `export function main() { return {error: "x"} }`, ``, `{"error": "x"}`},
		"an argument named toString":      {"bun", `export function main(toString = 1) { return toString }`, `{}`, `1`},
		"references":                      {"bun", `export function main(db: any, n: string) { return [db, n] }`, `{"db": "$res:f/shop/db", "n": "$var:f/shop/name"}`, `[{"user": "Ada", "port": 5432}, "Ada"]`},
		"workspace imports":               {"bun deno", `import { main as double } from "./double"; import { two } from '/f/lib/two.ts'; import { join } from "node:path"; export function main() { return [double(4), two, join("a", "b"), "./double"] }`, ``, `[8, 2, "a/b", "./double"]`},
		"a pinned import":                 {"bun", `import { getVariable } from "windmill-client@1.300.0"; export function main() { return getVariable("f/shop/name") }`, ``, `"Ada"`},

		"null takes the default": {"python3", "def main(a, b=2, c=3): return [a, b, c]", `{"b": null, "c": 0, "x": 9}`, `[null, 2, 0]`},
		"kwargs":                 {"python3", "def main(a=1, **more): return [a, more]", `{"x": 9}`, `[1, {"x": 9}]`},
		"conversions": {"python3", "import datetime\nfrom datetime import date\ndef main(b: bytes, t: datetime.datetime, d: date | None = None): return [b.decode(), t.hour, d.day]",
			`{"b": "aGk=", "t": "2024-02-03T04:05:06.000Z", "d": "2024-02-03"}`, `["hi", 4, 3]`},
		"what JSON cannot hold":    {"python3", "def main(): return {'n': float('nan'), 'i': [float('-inf'), 'NaN'], 'b': b'hi', 's': {1}, 'deep': [b'x'], 1: (2,)}", ``, `{"n": null, "i": [null, "NaN"], "b": "aGk=", "s": "{1}", "deep": ["b'x'"], "1": [2]}`},
		"what Windmill has loaded": {"python3", "import collections\ndef main(): return [isinstance({}, collections.abc.Mapping), callable(exit)]", ``, `[true, true]`},
		"an enum is no stream":     {"python3", "import enum\nclass E(enum.Enum):\n    A = 1\ndef main(): return E.A", ``, `"E.A"`},
		"every kind of argument":   {"python3", "def main(a): return a", `{"a": [1.5, -2, 1e3, "é\n😀", true, null, {}]}`, `[1.5, -2, 1000, "é\n😀", true, null, {}]`},
		"a generator":              {"python3", "def main():\n    yield 'a\\n'\n    yield 'b'", ``, `"a\nb"`},
		"not the main module":      {"python3", "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: 'int'\ndef main(): return P(1).x\nif __name__ == '__main__': raise SystemExit(3)", ``, `1`},
		"optional imports":         {"python3", "from typing import TYPE_CHECKING\nif TYPE_CHECKING: import numpy\ntry: import ujson as json\nexcept ImportError: import json\ndef main(): return json.dumps(1)", ``, `"1"`},
		"python imports":           {"python3", "from .triple import main as triple\nimport f.lib.three\ndef main(): return [triple(2), f.lib.three.three]", ``, `[6, 3]`},

		"texts":         {"bash", "a=\"$1\"\nb=\"${2:-dflt}\"\nc=\"$3\"\nd=\"$4\"\necho first; echo \" $a|$b|$c|$d \"", `{"a": "x y", "c": null, "d": {"k":[1]}}`, `"x y|dflt|null|{\"k\":[1]}"`},
		"stderr counts": {"bash", "echo 1; echo 2 >&2", ``, `"2"`},
		"silence":       {"bash", "true", ``, `""`},
		"result.json":   {"bash", `echo '{"a": 1}' >result.json; echo no >result.out; echo no`, ``, `{"a": 1}`},
		"result.out":    {"bash", `touch result.json; echo yes >result.out; echo no`, ``, `"yes\n"`},

		"traced": {"bash", "set -x\necho done", `{}`, `"done"`},
		"typed":  {"go", "package inner\nimport \"fmt\"\ntype Item struct{ N int `json:\"n\"` }\nfunc main(items []Item, s string, absent int) (any, error) { return fmt.Sprint(items, s, absent), nil }", `{"items": [{"n": 2}], "s": null, "x": 1}`, `"[{2}]0"`},
	} {
		for language := range strings.FieldsSeq(c.languages) {
			t.Run(language+"/"+name, func(t *testing.T) {
				t.Parallel()
				requireValue(t, c.want, call(t, inShop(t), job(language, c.source, c.args)))
			})
		}
	}
}

func TestLargeIntegersPassUnrounded(t *testing.T) {
	t.Parallel()
	require.Equal(t, "9007199254740993", string(call(t, inShop(t), job("python3", "def main(n): return n", `{"n": 9007199254740993}`)).Value))
}

func TestFailures(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		languages, source, args, name, message, extra string
		exitCode                                      int
	}{
		"thrown":             {languages: "bun deno", source: `export function main() { throw Object.assign(new TypeError("no"), {code: 7}) }`, name: "TypeError", message: "no", extra: `{"code":7}`},
		"not exported":       {languages: "bun", source: `function main() {}`, name: "Error", message: "main function is missing"},
		"thrown on loading":  {languages: "bun", source: `throw new Error("early"); export function main() {}`, name: "ExecutionErr", message: "early", exitCode: 1},
		"exit":               {languages: "bun", source: `export function main() { console.log("bye"); process.exit(4) }`, name: "ExecutionErr", message: "bye", exitCode: 4},
		"syntax":             {languages: "bun", source: `export function main( {`, name: "ExecutionErr", message: "does not parse"},
		"no such script":     {languages: "bun", source: `import { x } from "../../../../etc/passwd"; export function main() { return x }`, name: "ExecutionErr", message: "no such TypeScript script"},
		"missing reference":  {languages: "bun", source: `export function main(a: string) {}`, args: `{"a": "$var:f/no/such"}`, name: "ExecutionErr", message: "f/no/such"},
		"raised":             {languages: "python3", source: "def main():\n    e = KeyError('k'); e.code = 7\n    raise e", name: "KeyError", message: "'k'", extra: `{"code":7}`},
		"keyword-only":       {languages: "python3", source: "def main(*, a): return a", args: `{"a": 1}`, name: "TypeError", message: "keyword-only"},
		"python syntax":      {languages: "python3", source: "def main(:", name: "ExecutionErr", message: "SyntaxError", exitCode: 1},
		"set -e":             {languages: "bash", source: "echo before; false; echo after", name: "ExecutionErr", message: "before", exitCode: 1},
		"bad result.json":    {languages: "bash", source: "echo '{' >result.json", name: "InternalErr", message: "cannot be read"},
		"a pipe as a result": {languages: "bash", source: "mkfifo result.out", name: "InternalErr", message: "not a regular file"},
		"a NUL":              {languages: "bash", source: `a="$1"`, args: `{"a": "\u0000"}`, name: "ExecutionErr", message: "NUL"},
		"returned error":     {languages: "go", source: "package inner; import \"errors\"\nfunc main() (int, error) { return 0, errors.New(\"nope\") }", name: "ExecutionErr", message: "nope", exitCode: 1},
		"no package clause":  {languages: "go", source: "func main() (int, error) { return 1, nil }", name: "ExecutionErr", message: "package"},
		"does not compile":   {languages: "go", source: "package inner\nfunc main() (int, error) { return \"x\", nil }", name: "ExecutionErr", message: "does not compile"},
	} {
		for language := range strings.FieldsSeq(c.languages) {
			t.Run(language+"/"+name, func(t *testing.T) {
				t.Parallel()
				request := job(language, c.source, c.args)
				request.StepID = "a"
				result := call(t, inShop(t), request)
				require.False(t, result.Success)
				var value struct {
					Error struct {
						Name, Message string
						StepID        string `json:"step_id"`
						ExitCode      int    `json:"exit_code"`
						Extra         json.RawMessage
					}
				}
				require.NoError(t, json.Unmarshal(result.Value, &value))
				got := value.Error
				require.Equal(t, []any{c.name, "a", c.exitCode, c.extra, ""}, []any{got.Name, got.StepID, got.ExitCode, string(got.Extra), result.Cap}, result.Error)
				require.Contains(t, got.Message, c.message)
				require.NotContains(t, string(result.Value), "ai-evals-session", "a result must not depend on where it ran")
			})
		}
	}
}

func TestManualFailure(t *testing.T) {
	t.Parallel()
	result := call(t, inShop(t), job("bun", `export function main() { return {wm_failure: "bad", n: 1} }`, ``))
	require.False(t, result.Success)
	require.JSONEq(t, `{"wm_failure": "bad", "n": 1, "error": {"name": "ManualFailure", "message": "bad"}}`, string(result.Value))
}

func TestPreprocessorModulesAndSharedFolder(t *testing.T) {
	t.Parallel()
	session := inShop(t)
	first := job("python3", "from .helper import word\ndef preprocessor(event): open('shared/x', 'w').write(event + word)\ndef main(other): 1/0", `{"event": "e"}`)
	first.Entry, first.Shared, first.Modules = "preprocessor", true, filetree.Tree{"helper.py": []byte("word = '1'")}
	requireValue(t, `null`, call(t, session, first))

	second := job("bun", `import { word } from "./lib/helper"; export async function main() { return await Bun.file("./shared/x").text() + word }`, ``)
	second.Shared, second.Modules = true, filetree.Tree{"lib/helper.ts": []byte("export const word = 2")}
	requireValue(t, `"e12"`, call(t, session, second))
	require.False(t, call(t, inShop(t), second).Success, "another session")
	second.Shared = false
	require.False(t, call(t, session, second).Success, "without same_worker")
}

func TestPythonFinishesWhatAScriptLeavesForItsExit(t *testing.T) {
	t.Parallel()
	session := inShop(t)
	first := job("python3", `import atexit, io, threading
unclosed = open("shared/x", "w")
io.patched = lambda: unclosed
def main():
    unclosed.write("main")
    threading.Timer(0.05, unclosed.write, [" thread"]).start()
    atexit.register(unclosed.write, " atexit")`, ``)
	second := job("bash", "cat shared/x", ``)
	first.Shared, second.Shared = true, true
	requireValue(t, `null`, call(t, session, first))
	requireValue(t, `"main thread atexit"`, call(t, session, second))
}

func TestAnyStepIDCanBeRun(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"../../x", "a\x00b", strings.Repeat("long/", 100_000), "1-é"} {
		request := job("python3", "def main(): return 1", ``)
		request.StepID, request.Path = id, "f/shop/flow/"+id
		requireValue(t, `1`, call(t, inShop(t), request))
	}
}

func TestWhatIsNotOnOffer(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"php", "<?php", "php"},
		{"bun", `import _ from "lodash"; export function main() { return _ }`, "lodash"},
		{"bun", `import { x } from "/f/lib/needy_ts"; export function main() { return x }`, "lodash"},
		{"bun", `import * as w from "windmill-client"; export function main() { return w.loadS3File({s3: "x"}) }`, "download_s3_file"},
		{"deno", `import { x } from "jsr:@std/path"; export function main() { return x }`, "jsr:@std/path"},
		{"python3", "def main():\n    import requests", "requests"},
		{"python3", "import wmill, httpx\ndef main(): pass", "httpx"},
		{"python3", "try: import ujson\nexcept ImportError: import orjson\ndef main(): pass", "orjson"},
		{"python3", "import pip\ndef main(): pass", "pip"},
		{"python3", "from f.lib import needy\ndef main(): pass", "numpy"},
		{"go", "package inner; import \"example.com/x\"\nfunc main() (int, error) { return x.Y, nil }", "example.com/x"},
	} {
		t.Run(c[0]+"/"+c[2], func(t *testing.T) {
			t.Parallel()
			if c[0] != "php" {
				ready.Languages(t, c[0])
			}
			for fixture, class := range map[bool]run.Class{false: run.ClassUnavailable, true: run.ClassUnsupported} {
				request := job(c[0], c[1], ``)
				request.Fixture = fixture
				_, err := inShop(t).Run(t.Context(), request)
				require.ErrorContains(t, err, c[2])
				require.Equal(t, class, run.FaultOf(err).Class)
			}
		})
	}
}

func TestAFixtureNeedsNoOffer(t *testing.T) {
	t.Parallel()
	session := open(t, ready.Sandbox(t), script.World{Offer: run.Offer{Languages: []string{"bun"}}}, sandbox.Limits{})
	request := job("bash", "echo hi", ``)
	_, err := session.Run(t.Context(), request)
	require.Equal(t, run.ClassUnavailable, run.FaultOf(err).Class)
	request.Fixture = true
	requireValue(t, `"hi"`, call(t, session, request))
}

func TestARuntimeThatCannotRunIsNeverAFailure(t *testing.T) {
	t.Parallel()
	request := job("bun", `export function main() { return 1 }`, ``)
	for class, runner := range map[run.Class]script.Runner{
		run.ClassUnsupported: {Toolchain: toolchain.New(toolchain.Options{Cache: t.TempDir(), Offline: true})},
		run.ClassSandbox:     {Toolchain: ready.Languages(t, "bun"), Limits: sandbox.Limits{Disk: 1}},
	} {
		runner.Sandbox = ready.Sandbox(t)
		session, err := runner.Open(t.Context(), script.World{Offer: everyLanguage})
		require.NoError(t, err)
		_, err = session.Run(t.Context(), request)
		session.Close()
		require.Error(t, err)
		require.Equal(t, class, run.FaultOf(err).Class, "%v", err)
	}
}
