package suite

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"aievals/internal/project/input"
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

// ScaffoldLanguages lists the languages that Scaffold can write.
func ScaffoldLanguages() []string {
	return slices.Sorted(maps.Keys(sampleCode))
}

const sampleCase = `# A sample that passes "ai-evals verify". Replace its prompt and checks, and then its answers.
id: "%s"
surface: [%s]
difficulty: easy
user_prompt: %s
artifact: {%s}
artifact_checks:
%s`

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

var (
	caseFolderName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)
	notInItemName  = regexp.MustCompile(`[^a-z0-9]+`)
)

// Scaffold makes the folder of a sample case, with a right and a wrong answer. language is one of ScaffoldLanguages.
func Scaffold(id string, kind run.Kind, language string) (filetree.Tree, error) {
	if !caseFolderName.MatchString(id) || utf8.RuneCountInString(id) > 80 {
		return nil, input.Errorf("%s cannot name a case's folder: use up to 80 letters, digits, dots, dashes and underscores, as in order-total", input.Quote(id))
	}
	itemPath := "f/evals/" + cmp.Or(strings.Trim(notInItemName.ReplaceAllString(strings.ToLower(id), "_"), "_"), "task")
	artifact, checks := fmt.Sprintf("kind: %s, path: %s", kind, itemPath), fmt.Sprintf(sampleRuns, "")
	// An agent gets the prompt alone, so it names the path and the language that the checks demand.
	var surfaces, prompt string
	switch kind {
	case run.KindScript:
		surfaces, prompt = "oneshot, frontend-script, cli", "Write a "+language+" script, "+itemPath+", that takes an integer `n` and returns twice that, as a JSON number."
		artifact += ", language: " + language
	case run.KindFlow:
		surfaces, prompt = "oneshot, frontend-flow, cli", "Build a flow, "+itemPath+", that takes an integer `n` and returns twice that."
		checks = "  - flow_inputs: [n]\n" + checks
	case run.KindApp:
		surfaces, prompt = "frontend-app, cli", "Build a React raw app, "+itemPath+", with a button that doubles a number. Its backend runnable `double` takes `n` and returns twice that."
		checks = fmt.Sprintf(sampleRuns, "runnable: double, ")
	case run.KindFiles:
		surfaces, prompt = "cli", "Write twice 21 to the file answer.txt, as digits and nothing else."
		artifact, checks = "kind: files, path: answer.txt", "  - equals: 42\n"
	default:
		surfaces, prompt = "oneshot", "What is twice 21? Give the digits alone."
		artifact, checks = "kind: text", "  - equals: 42\n"
	}
	target := run.Artifact{Kind: kind, Path: itemPath, Language: language}
	right, err := sampleAnswer(target, "*", "42")
	if err != nil {
		return nil, err
	}
	wrong, err := sampleAnswer(target, "+", "23")
	file := filetree.Tree{"case.yaml": fmt.Appendf(nil, sampleCase, id, surfaces, prompt, artifact, checks)}
	return filetree.Overlay(file, right.Under(referenceDir), wrong.Under(path.Join(wrongDir, "adds-two"))), err
}

func sampleAnswer(target run.Artifact, operator, result string) (filetree.Tree, error) {
	code, layout := fmt.Sprintf(sampleCode[target.Language], operator), windmill.Layout{}
	switch target.Kind {
	case run.KindScript:
		file, err := layout.ScriptFile(target.Path, target.Language)
		return filetree.Tree{file: []byte(code)}, err
	case run.KindFlow:
		return windmill.SplitFlow(layout.FlowFile(target.Path), fmt.Appendf(nil, sampleFlow, target.Language, code))
	case run.KindApp:
		file, err := layout.ScriptFile("backend/double", target.Language)
		app := filetree.Tree{windmill.AppFile: []byte("summary: Double a number\n"), windmill.AppEntry: []byte(sampleFrontend), file: []byte(code)}
		return app.Under(path.Dir(layout.AppFile(target.Path))), err
	case run.KindFiles:
		return filetree.Tree{"answer.txt": []byte(result + "\n")}, nil
	default:
		return filetree.Tree{run.ReplyFile: []byte(result + "\n")}, nil
	}
}
