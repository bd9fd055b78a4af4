package kinds

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// sampleCode is each runnable language's sample, with a place for the operator.
var sampleCode = map[string]string{
	"bun":     "export async function main(n: number) {\n  return n %s 2;\n}\n",
	"deno":    "export async function main(n: number) {\n  return n %s 2;\n}\n",
	"python3": "def main(n: int) -> int:\n    return n %s 2\n",
	"bash":    "n=\"$1\"\n\necho $((n %s 2)) > result.json\n",
	"go":      "package inner\n\nfunc main(n int) (int, error) {\n\treturn n %s 2, nil\n}\n",
}

const sampleRuns = `  - execute:
      - {%[1]sargs: {n: 2}, expect: 4}
      - {%[1]sargs: {n: 21}, expect: 42}
      - {%[1]sargs: {n: -5}, expect: -10}
`

const sampleFlow = `{"summary": "Double a number",
	"value": {"modules": [{"id": "double", "value": {"type": "rawscript", "language": %q, "content": %q,
		"input_transforms": {"n": {"type": "javascript", "expr": "flow_input.n"}}}}]},
	"schema": {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}}`

const sampleFrontend = `import React, { useState } from "react";
import { createRoot } from "react-dom/client";
import { backend } from "./wmill";

function App() {
  const [n, setN] = useState(1);
  return <button onClick={async () => setN(await backend.double({ n }))}>{n}</button>;
}

createRoot(document.getElementById("root")!).render(<App />);
`

var notInItemName = regexp.MustCompile(`[^a-z0-9]+`)

// sampler makes the samples of one kind. An agent gets the prompt alone, so that names the path and the language that the
// checks demand: %[1]s and %[2]s.
func sampler(kind run.Kind, surfaces, prompt, checks string, files func(itemPath, language, code string) (filetree.Tree, error)) func(string, string) (eval.Sample, error) {
	return func(id, language string) (eval.Sample, error) {
		itemPath := "f/evals/" + cmp.Or(strings.Trim(notInItemName.ReplaceAllString(strings.ToLower(id), "_"), "_"), "task")
		right, err := files(itemPath, language, fmt.Sprintf(sampleCode[language], "*"))
		wrong, _ := files(itemPath, language, fmt.Sprintf(sampleCode[language], "+")) // It fails only if the right one does.
		return eval.Sample{
			Surfaces: surfaces, Prompt: fmt.Sprintf(prompt, itemPath, language), Checks: checks, Right: right, Wrong: wrong,
			Artifact: fmt.Sprintf("kind: %s, path: %s", kind, itemPath) + check.When(kind == run.KindScript, ", language: "+language),
		}, err
	}
}

var (
	sampleLanguages = slices.Sorted(maps.Keys(sampleCode))

	scriptSample = sampler(run.KindScript, "oneshot, frontend-script, cli",
		"Write a %[2]s script, %[1]s, that takes an integer `n` and returns twice that, as a JSON number.", fmt.Sprintf(sampleRuns, ""),
		func(itemPath, language, code string) (filetree.Tree, error) {
			file, err := windmill.Layout{}.ScriptFile(itemPath, language)
			return filetree.Tree{file: []byte(code)}, err
		})
	flowSample = sampler(run.KindFlow, "oneshot, frontend-flow, cli",
		"Build a flow, %[1]s, that takes an integer `n` and returns twice that.", "  - flow_inputs: [n]\n"+fmt.Sprintf(sampleRuns, ""),
		func(itemPath, language, code string) (filetree.Tree, error) {
			return windmill.SplitFlow(windmill.Layout{}.FlowFile(itemPath), fmt.Appendf(nil, sampleFlow, language, code))
		})
	appSample = sampler(run.KindApp, "frontend-app, cli",
		"Build a React raw app, %[1]s, with a button that doubles a number. Its backend runnable `double` takes `n` and returns twice that.",
		fmt.Sprintf(sampleRuns, "runnable: double, "),
		func(itemPath, language, code string) (filetree.Tree, error) {
			file, err := windmill.Layout{}.ScriptFile("backend/double", language)
			app := filetree.Tree{windmill.AppFile: []byte("summary: Double a number\n"), windmill.AppEntry: []byte(sampleFrontend), file: []byte(code)}
			return app.Under(path.Dir(windmill.Layout{}.AppFile(itemPath))), err
		})
)
