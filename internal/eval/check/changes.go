package check

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

func init() {
	register("changed", syntax{each: true}, func(s source) *changed { return &changed{readFileGlob(s)} })
	register("changed_only", syntax{}, readChangedOnly)
}

// changed requires that some matching file was edited, deleted or added.
type changed struct {
	Glob string `json:"glob"`
}

func (c *changed) Plan() []run.Check {
	return []run.Check{{Name: "changed " + c.Glob}}
}

func (c *changed) Run(_ context.Context, env *Env) ([]Verdict, error) {
	candidates := madeFiles(env)
	// The editor stores a flow in its own way, which is no change to the flow.
	if env.Artifact.Kind == run.KindFlow && sameFlow(env) {
		for _, tree := range []filetree.Tree{env.Initial, env.Generation.Files} {
			file, _ := windmill.Find(tree, env.Artifact)
			for _, name := range append(windmill.InlineFiles(file, tree[file]), file) {
				delete(candidates, name)
			}
		}
	}
	if len(changesAmong(env, matching(candidates, c.Glob))) == 0 {
		return failf("no file that matches %s was edited, deleted or added", c.Glob), nil
	}
	return pass(), nil
}

func sameFlow(env *Env) bool {
	file, err := windmill.Find(env.Initial, env.Artifact)
	if err != nil {
		return false
	}
	return bytes.Equal(sortedJSON(flowText(env.Initial, file, true)), sortedJSON(flowText(env.Generation.Files, env.Main, true)))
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

// madeFiles holds every file from before and after, but for a text's reply, which the model wrote to no folder.
func madeFiles(env *Env) filetree.Tree {
	files := filetree.Overlay(env.Initial, env.Generation.Files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return name == run.ReplyFile && env.Artifact.Kind == run.KindText })
	return files
}

// changedOnly requires that no file but the matching ones was edited, deleted or added.
type changedOnly struct {
	Globs []string `json:"globs"`
}

func readChangedOnly(s source) *changedOnly {
	requireFiles(s)
	c := &changedOnly{Globs: []string{}}
	for _, item := range s.value.Required("the files that may change, or [] for none").List() {
		c.Globs = append(c.Globs, readGlob(item))
	}
	return c
}

func (c *changedOnly) Plan() []run.Check {
	return []run.Check{{Name: "changed_only " + strings.Join(c.Globs, ", ") + when(len(c.Globs) == 0, "no file")}}
}

func (c *changedOnly) Run(_ context.Context, env *Env) ([]Verdict, error) {
	others := madeFiles(env)
	for _, glob := range c.Globs {
		for _, name := range matching(others, glob) {
			delete(others, name)
		}
	}
	return forbidChanges(env, others.Paths()), nil
}
