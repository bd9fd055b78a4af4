package kinds

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

var codePointer = regexp.MustCompile(`(?m)^[ -]*(?:content|lock): ['"]?(?:!inline .*|['"])\n`)

// flowView is the check.View of a flow.
type flowView struct{}

// Text is what text checks read of a flow: its YAML as we print it, then each step's code as it was written, and
// no locks. It is the same whether the model wrote JSON or YAML, with its code inline or in files, so that surfaces
// are comparable. With asJSON it is the whole flow as one JSON document.
func (flowView) Text(files filetree.Tree, file string, asJSON bool) string {
	flow, _ := windmill.LoadFlow(files, file) // layer 1 has reported any problem
	if asJSON {
		return string(flow.JSON())
	}
	split, err := windmill.SplitFlow(windmill.FlowFile, flow.JSON())
	if err != nil {
		return string(files[file])
	}
	parts := []string{codePointer.ReplaceAllString(string(split[windmill.FlowFile]), "")}
	for _, step := range flow.AllSteps() {
		if step.Content != "" {
			parts = append(parts, step.Content)
		}
	}
	return strings.Join(parts, "\n")
}

// Files moves code that a flow holds inline into files beside it, so that a glob such as **/*.ts finds it.
func (flowView) Files(files filetree.Tree, flowFile string) filetree.Tree {
	split, err := windmill.SplitFlow(flowFile, files[flowFile])
	if err != nil || len(split) == 1 {
		return files
	}
	moved := filetree.Overlay(files, split)
	for name, content := range split {
		// A file of that name may hold another step's code, which must not be hidden.
		if existing, taken := files[name]; taken && name != flowFile {
			moved[name] = slices.Concat(existing, []byte("\n"), content)
		}
	}
	return moved
}

// Unchanged lists a flow's files if the flow is as it started. The editor stores a flow in its own way, which is no change.
func (v flowView) Unchanged(env *check.Env) (names []string) {
	old, err := windmill.Find(env.Initial, env.Artifact)
	if err != nil || !bytes.Equal(sortedJSON(v.Text(env.Initial, old, true)), sortedJSON(v.Text(env.Generation.Files, env.Main, true))) {
		return nil
	}
	return slices.Concat(windmill.InlineFiles(old, env.Initial[old]), windmill.InlineFiles(env.Main, env.Generation.Files[env.Main]), []string{old, env.Main})
}

func sortedJSON(text string) []byte {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return []byte(text)
	}
	sorted, _ := json.Marshal(value)
	return sorted
}
