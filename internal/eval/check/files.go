package check

import (
	"context"
	"slices"
	"strings"

	"aievals/internal/eval/schema"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Files holds the checks on which files there are.
var Files = []Def{
	Define(func(s Source) *fileExists { return &fileExists{readFileGlob(s)} }, Def{
		Name: "file_exists", Doc: "Some file matches this path or glob.",
		Schema: schema.Scalars, Each: true,
	}),
	Define(func(s Source) *fileAbsent { return &fileAbsent{readFileGlob(s)} }, Def{
		Name: "file_absent", Doc: "No file matches.",
		Schema: schema.Scalars, Each: true,
	}),
	Define(readUnchanged, Def{
		Name: "unchanged", Doc: "No matching file was edited, deleted or added.",
		Schema: schema.Scalars, Each: true,
	}),
}

func readFileGlob(s Source) string {
	requireFiles(s)
	return readGlob(s.Value)
}

func requireFiles(s Source) {
	// An agent can leave files beside a text answer.
	if s.Artifact.Kind == run.KindText && !s.runsOnAny(s.WithAgents) {
		s.Value.Failf("a text answer has no files to check: give the case an artifact")
	}
}

// matching lists the files that a glob names, and those in the folders that it names.
func matching(files filetree.Tree, glob string) []string {
	paths := append(files.Glob(glob), files.Glob(glob+"/**/*")...)
	slices.Sort(paths)
	return slices.Compact(paths)
}

type fileExists struct {
	Glob string `json:"glob"`
}

func (c *fileExists) Plan() []run.Check {
	return []run.Check{{Name: "file_exists " + c.Glob}}
}

func (c *fileExists) Run(_ context.Context, env *Env) ([]Verdict, error) {
	if files := env.Generation.Files; len(matching(files, c.Glob)) == 0 {
		return Failf("no file matches %s; %s", c.Glob, describeFiles(files.Paths())), nil
	}
	return Pass(), nil
}

type fileAbsent struct {
	Glob string `json:"glob"`
}

func (c *fileAbsent) Plan() []run.Check {
	return []run.Check{{Name: "file_absent " + c.Glob}}
}

func (c *fileAbsent) Run(_ context.Context, env *Env) ([]Verdict, error) {
	if found := matching(env.Generation.Files, c.Glob); len(found) > 0 {
		return Failf("%s", describeFiles(found)), nil
	}
	return Pass(), nil
}

// unchanged requires that no matching file was edited, deleted or added.
type unchanged struct {
	Glob string `json:"glob"`
}

func readUnchanged(s Source) *unchanged {
	c := &unchanged{readFileGlob(s)}
	if len(matching(s.Initial, c.Glob)) == 0 {
		s.Value.Failf("%s matches no file of initial_state", c.Glob)
	}
	return c
}

func (c *unchanged) Plan() []run.Check {
	return []run.Check{{Name: "unchanged " + c.Glob}}
}

func (c *unchanged) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return forbidChanges(env, matching(filetree.Overlay(env.Initial, env.Generation.Files), c.Glob)), nil
}

func forbidChanges(env *Env, paths []string) []Verdict {
	if changes := changesAmong(env, paths); len(changes) > 0 {
		return Failf("%s", JoinSome(changes, "; "))
	}
	return Pass()
}

// changesAmong says what became of each of these files that is not as it started. Line breaks at the end do not
// count: code that is copied into a JSON string or a tool call seldom keeps them.
func changesAmong(env *Env, paths []string) (changes []string) {
	for _, path := range paths {
		before, was := env.Initial[path]
		after, is := env.Generation.Files[path]
		switch {
		case !was:
			changes = append(changes, path+" was added")
		case !is:
			changes = append(changes, path+" was deleted")
		case strings.TrimRight(NormalText(string(before)), "\n") != strings.TrimRight(NormalText(string(after)), "\n"):
			changes = append(changes, path+" was edited")
		}
	}
	return changes
}
