package kinds_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

var (
	textCase   = &eval.Case{Artifact: run.Artifact{Kind: run.KindText}}
	scriptCase = &eval.Case{Artifact: run.Artifact{Kind: run.KindScript, Path: "f/a/b", Language: "bun"}}
	flowCase   = &eval.Case{Artifact: run.Artifact{Kind: run.KindFlow, Path: "f/a/b"}}
)

// ticks lets a Go string spell a backtick as '.
func ticks(text string) string {
	return strings.ReplaceAll(text, "'", "`")
}

func TestScriptReplies(t *testing.T) {
	const code = "export function main() {}\n"
	const markdown = "export function main() {\n  return '\n'''json\n{}\n'''\n'\n}\n"
	for name, test := range map[string]struct{ reply, want string }{
		"plain":                  {"Here:\n'''ts\n" + code + "'''\nDone.", code},
		"CRLF and tildes":        {"~~~ TypeScript title=b.ts\r\nexport function main() {}\r\n~~~\r\n", code},
		"unclosed":               {"'''ts\n" + code, code},
		"fence after prose":      {"Here it is: '''ts\n" + code + "'''\nDone.", code},
		"fence after code":       {"'''ts\nexport function main() {}'''\n", code},
		"in a list":              {"1. Save this:\n   '''ts\n   " + code + "   '''", code},
		"install and usage":      {"'''sh\nbun add x\n'''\n'''\n" + code + "'''\n'''ts\nconst result = await main(); console.log(result);\n'''", code},
		"draft, then its fix":    {"'''ts\nexport function main() { return draft }\n'''\nOr rather:\n'''ts\n" + code + "'''", code},
		"no entry point":         {"'''json\n{\"a long\": \"sample\"}\n'''\n'''ts\nlet x\n'''", "let x\n"},
		"reasoning":              {"<think>\n'''ts\nexport function main() { no }\n</think>\n'''ts\n" + code + "'''", code},
		"reasoning's end":        {"Hmm.\n</think>\n\n'''ts\n" + code + "'''", code},
		"longer fence":           {"''''ts\n" + markdown + "''''", markdown},
		"nested fence":           {"'''ts\n" + markdown + "'''\nDone.", markdown},
		"lone inner fence":       {"'''ts\n" + code + "/*\n'''json\n*/\n'''\nDone.", code + "/*\n'''json\n*/\n"},
		"wrapped in Markdown":    {"'''markdown\n# Script\n'''ts\n" + code + "'''\n'''", code},
		"then a diff":            {"'''ts\n" + code + "'''\n'''diff\n export function main() {\n-a\n+b\n }\n'''", code},
		"then its signature":     {"'''ts\n" + code + "'''\nNote:\n'''ts\nexport function main() {\n'''", code},
		"cut off at a signature": {"'''ts\n" + code + "'''\nBetter:\n'''ts\nexport function main(a) {\n", "export function main(a) {\n"},
		"prose after the fence":  {"'''ts\n" + code + "''' That is all.\n", code},
		"prose after code":       {"'''ts\nexport function main() {}'''\nUse it so:\n'''ts\nmain()\n'''", code},
		"byte order mark":        {"\ufeff'''ts\n" + code + "'''", code},
		"fence after Chinese":    {"代码如下：'''ts\n" + code + "'''\n完成", code},
		"fence after markup":     {"**Here is 'main':** '''ts\n" + code + "'''\nDone.", code},
		"bare fence after prose": {"Here: '''\n" + code + "'''\nDone.", code},
		"a fence is spoken of":   {"I will use '''ts\n'''ts\n" + code + "'''", code},
		"reasoning's end, stuck": {"'''ts\nexport function main() { no }\n'''</think>'''\n" + code + "'''", code},
		"on one line":            {"Use '''x''' so: '''TS export function main() {} '''. Done.", code},
		"on one line, no label":  {"'''export function main() {}'''", code},
		"one line, in prose":     {"'''\nlet x\n'''\nRun '''bun b.ts'''.", "let x\n"},
		"after an unclosed one":  {"'''sh\nbun add x\n\nThen:\n'''ts\n" + code + "'''\nDone.", code},
		"after two unclosed":     {"'''sh\nbun add x\n'''ts\nexport function main() { draft\nSorry: '''ts\n" + code, code},
		"unclosed, fix, usage":   {"'''ts\nexport function main() { draft\n'''ts\n" + code + "'''\nUse:\n'''ts\nmain()\n'''", code},
		"a colon, then a fence":  {"I put it in: '''\n'''ts\n" + code + "'''", code},
		"then no body":           {"'''ts\n" + code + "'''\n'''ts\nexport async function main(\n  a: number,\n): Promise<number>\n'''", code},
		"then dots for a body":   {"'''ts\n" + code + "'''\n'''ts\nexport function main(a: { b: 1 }) {\n  // ...\n}\n'''", code},
		"a fix, then a comment":  {"'''ts\nexport function main() { a draft that is longer }\n'''\n'''ts\n" + code + "// Usage:\n'''", code + "// Usage:\n"},
		"in a tag":               {"<answer>'''ts\n" + code + "'''</answer>", code},
		"a full stop follows":    {"'''ts\n" + code + "'''.\nUse:\n'''ts\nmain()\n'''", code},
		"closed with its label":  {"'''ts\n" + code + "'''ts\n", code},
		"fence after a word":     {"Here is the script '''ts\n" + code + "'''\nDone.", code},
		"spoken of, then output": {"I will use '''ts\n'''ts\n" + code + "'''\nIt gives:\n'''\n4\n'''", code},
		"inner end, stuck":       {"'''ts\n" + code + "/*\n'''json\n{}'''\n'''*/\n'''", code + "/*\n'''json\n{}'''\n'''*/\n"},
		"in a quote":             {"Here:\n> '''ts\n> export function main() {\n>\n> \treturn 1\n> }\n> '''\nDone.", "export function main() {\n\n\treturn 1\n}\n"},
		"in a quote in a list":   {"1. Do:\n   > > '''ts\n   > > " + code + "   > > '''\n2. Run:\n   '''sh\n   bun b.ts\n   '''", code},
		"in a quote, unclosed":   {"> '''ts\n> " + code + "\nDone.", code},
		"in a quote, stuck":      {"> Here: '''ts\n> export function main() {}'''\n\nDone.", code},
		"only its fence quoted":  {"> '''ts\n" + code + "'''\nDone.", code},
		"on an item's line":      {"- '''ts\n  " + code + "  '''\n- Done.", code},
		"in a nested list":       {"1. a\n    - b\n\n        '''ts\n        " + code + "        '''\n", code},
		"outdented in a list":    {"1. Save:\n   '''ts\n" + code + "   '''\n2. Done.", code},
		"indented":               {"Here:\n\n    '''ts\n    " + code + "    '''\nDone.", code},
		"in HTML":                {"<details>\n'''ts\n" + code + "'''\n</details>", code},
		"a quote in its code":    {"'''ts\n" + code + "/*\n> '''\n*/\n'''", code + "/*\n> '''\n*/\n"},
		"after a Markdown block": {"'''md\n# Notes\n'''\nAnd:\n'''ts\n" + code + "'''\nDone.", code},
	} {
		files, err := oneshot.Extract(scriptCase.Brief(), ticks(test.reply))
		require.NoError(t, err, name)
		require.Equal(t, ticks(test.want), string(files["f/a/b.ts"]), name)
	}
}

func TestASignatureIsNoAnswer(t *testing.T) {
	for _, test := range []struct {
		language, file string
		whole, partial []string
	}{
		{
			"python3", "f/a/b.py",
			[]string{"def main(a: int): return a", "def main():\n    pass\n# Usage:", "def main():\n    return 1\nclass A: ..."},
			[]string{"def main(a: int) -> int:", "def main(a: int) -> int", "def main(a):\n    ...", "def main(a): # ..."},
		},
		{
			"go", "f/a/b.go",
			[]string{"func main() (interface{}, error) { return 1, nil }"},
			[]string{"func main(a int) (interface{}, error)", "func main(a int) (int, error) { /* ... */ }"},
		},
	} {
		c := &eval.Case{Artifact: run.Artifact{Kind: run.KindScript, Path: "f/a/b", Language: test.language}}
		draft := test.whole[0] + " // a draft, and a longer one than any of the answers"
		for _, whole := range test.whole {
			for _, partial := range test.partial {
				files, err := oneshot.Extract(c.Brief(), "```\n"+strings.Join([]string{draft, whole, partial}, "\n```\n```\n")+"\n```")
				require.NoError(t, err)
				require.Equal(t, whole+"\n", string(files[test.file]), partial)
			}
		}
	}
}

func TestNoBlockIsNoArtifact(t *testing.T) {
	for _, reply := range []string{"", "export function main() {}", "Use '''code''' fences.", "'''ts'''", "'''ts\n\n'''", "<think>\n'''ts\nexport function main() {}\n'''"} {
		_, err := oneshot.Extract(scriptCase.Brief(), ticks(reply))
		require.Error(t, err, reply)
		require.Equal(t, run.ClassNoArtifact, run.FaultOf(err).Class)
	}
}

func TestAnAsideIsNotTheAnswer(t *testing.T) {
	const oldTS, newTS = "export function main() {\n  return 'the old, long one'\n}\n", "export function main() { return 2 }\n"
	const oldPy, newPy = "def main():\n    return 'the old, long one'\n", "def main():\n    return 2\n"
	for _, test := range []struct{ language, file, old, answer, aside string }{
		{"bun", "f/a/b.ts", oldTS, newTS, oldTS},
		{"bun", "f/a/b.ts", oldTS, newTS, "// Before\n" + strings.ReplaceAll(oldTS, "  ", "\t")},
		{"bun", "f/a/b.ts", oldTS, "// Returns a text.\n" + oldTS, oldTS},
		{"bun", "f/a/b.ts", oldTS, newTS, "import { main as b } from './b'\nexport async function main() { return b() }\n"},
		{"bun", "f/a/b.ts", oldTS, newTS, "import * as b from \"/f/a/b.ts\";\nexport async function main() { return b.main() }\n"},
		{"bun", "f/a/b.ts", oldTS, newTS, "import {\n  main as run,\n} from '../script.ts'\nexport const main = () => run()\n"},
		{"bun", "f/a/b.ts", oldTS, newTS, "export async function main() { return wmill.runScript('f/a/b') }\n"},
		{"python3", "f/a/b.py", oldPy, newPy, "# original\n" + oldPy},
		{"python3", "f/a/b.py", oldPy, newPy, "from f.a.b import main as b\ndef main():\n    return b()\n"},
		{"python3", "f/a/b.py", oldPy, newPy, "from f.a import b\ndef main():\n    return b.main()\n"},
		{"postgresql", "f/a/b.pg.sql", "SELECT 'the old, long one'\n", "SELECT 2\n", "-- was\nSELECT 'the old, long one'\n"},
	} {
		c := &eval.Case{Artifact: run.Artifact{Kind: run.KindScript, Path: "f/a/b", Language: test.language}, Initial: filetree.Tree{test.file: []byte(test.old)}}
		for _, order := range [][]string{{test.answer, test.aside}, {test.aside, test.answer}} {
			files, err := oneshot.Extract(c.Brief(), "```\n"+strings.Join(order, "```\nAnd:\n```\n")+"```")
			require.NoError(t, err)
			require.Equal(t, test.answer, string(files[test.file]), test.aside)
		}
	}

	c := *scriptCase
	c.Workspace = filetree.Tree{"f/lib/sum.ts": nil}
	const fix = "import { main as sum } from '../lib/sum.ts'\nimport b from 'b'\nexport function main() {}\n"
	files, err := oneshot.Extract(c.Brief(), "```ts\n"+oldTS+"```\nBetter:\n```ts\n"+fix+"```")
	require.NoError(t, err)
	require.Equal(t, fix, string(files["f/a/b.ts"]))

	c = *flowCase
	c.Initial = filetree.Tree{"f/a/b.flow/flow.yaml": []byte("value:\n  modules:\n  - {id: old, value: {type: identity}}\n")}
	for _, aside := range []string{
		`{"value": {"modules": [{"value": {"type": "identity"}, "id": "old"}]}}`, "value: {modules: [{id: use, value: {type: flow, path: f/a/b}}]}",
	} {
		files, err = oneshot.Extract(c.Brief(), "```yaml\nvalue: {modules: [{id: fresh, value: {type: identity}}]}\n```\n```\n"+aside+"\n```")
		require.NoError(t, err)
		require.Contains(t, string(files["f/a/b.flow/flow.yaml"]), "fresh")
	}
}

func TestFlowReplies(t *testing.T) {
	const flow = `{"value": {"modules": [{"id": "a", "value": {"type": "rawscript", "language": "python3", "content": "def main(): pass\n"}}]}}`
	files, err := oneshot.Extract(flowCase.Brief(), ticks("'''json\n"+flow+"\n'''\nA loop would be:\n'''yaml\nid: x\nvalue: {type: forloopflow, modules: []}\n'''"))
	require.NoError(t, err)
	require.Equal(t, []string{"f/a/b.flow/a.inline_script.py", "f/a/b.flow/flow.yaml"}, files.Paths())

	same, err := oneshot.Extract(flowCase.Brief(), ticks("'''json\n"+flow+"\n'''\n'''diff\n  modules:\n-   - id: b\n+   - id: a\n'''"))
	require.NoError(t, err)
	require.Equal(t, files, same)

	cutOff := flow[:40]
	for _, reply := range []string{"'''json" + flow + "'''", "''' " + flow + " '''", "'''json\n" + cutOff + "\nAgain:\n'''json\n" + flow + "\n'''"} {
		same, err = oneshot.Extract(flowCase.Brief(), ticks(reply))
		require.NoError(t, err, reply)
		require.Equal(t, files, same, reply)
	}

	files, err = oneshot.Extract(flowCase.Brief(), ticks("'''json\n"+flow+"\n'''\nBetter:\n'''json\n"+cutOff))
	require.NoError(t, err)
	require.Equal(t, filetree.Tree{"f/a/b.flow/flow.yaml": []byte(cutOff + "\n")}, files)
}

func TestModifiedFlowKeepsItsFileNames(t *testing.T) {
	step := func(id, content string) string {
		return "  - {id: " + id + ", value: {type: rawscript, language: bun, content: '" + content + "'}}\n"
	}
	c := *flowCase
	c.Initial = filetree.Tree{
		"f/a/b__flow/flow.yaml":   []byte("value:\n  modules:\n" + step("a", "!inline get_data.ts") + step("b", "!inline gone.ts") + step("c", "!inline kept.ts")),
		"f/a/b__flow/get_data.ts": []byte("one"), "f/a/b__flow/gone.ts": []byte("two"), "f/a/b__flow/kept.ts": []byte("three"), "other.txt": nil,
	}
	files, err := oneshot.Extract(c.Brief(), "```yaml\nvalue:\n  modules:\n"+step("a", "one")+step("c", "!inline kept.ts")+step("d", "four")+"```")
	require.NoError(t, err)
	require.Equal(t, []string{"f/a/b__flow/d.ts", "f/a/b__flow/flow.yaml", "f/a/b__flow/gone.ts"}, files.ChangedFrom(c.Initial))
	flow, err := windmill.LoadFlow(files, "f/a/b__flow/flow.yaml")
	require.NoError(t, err)
	require.Equal(t, "one", flow.Step("a").Content)
}

func TestTheEndOfReasoningInsideCodeIsCode(t *testing.T) {
	const code = "const a = `'''\n</think>\n`\n"
	for _, reply := range []string{"''''ts\n" + code + "''''", "~~~ts\n" + code + "~~~", "I will use ''' fences.\n</think>\n~~~ts\n" + code + "~~~"} {
		files, err := oneshot.Extract(scriptCase.Brief(), ticks(reply))
		require.NoError(t, err, reply)
		require.Equal(t, ticks(code), string(files["f/a/b.ts"]), reply)
	}
	files, err := oneshot.Extract(textCase.Brief(), ticks("No ''' here.\n</think>\nyes"))
	require.NoError(t, err)
	require.Equal(t, "yes", string(files[run.ReplyFile]))
}

func TestReplyIsTheReverseOfExtract(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.SampledFrom([]string{"```", "````", "~~~", "ts", "md", "\n", "  ", "</think>", "x"})).Draw(t, "parts")
		answer := filetree.Tree{"f/a/b.ts": []byte("a" + strings.Join(parts, "") + "z\n")}
		files, err := oneshot.Extract(scriptCase.Brief(), oneshot.Reply(scriptCase.Brief(), answer))
		require.NoError(t, err)
		require.Equal(t, answer, files)
	})
}
