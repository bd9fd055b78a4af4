package check

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/project/input"
	"aievals/internal/run"
)

const optionIn = "in"

// target is the files that a text check reads.
type target struct {
	// In is a glob; empty means the reply, or the artifact's main file.
	In string `json:"in,omitempty"`
	// flowAsJSON is for a check that reads JSON.
	flowAsJSON bool
}

func readTarget(s source) target {
	in := s.entry.Get(optionIn)
	if in.Present() {
		return target{In: readGlob(in)}
	}
	if s.Artifact.Kind == run.KindFiles && s.Artifact.Path == "" {
		s.value.Failf("say which file to read, with in: GLOB or the artifact's path")
	}
	return target{}
}

func (t target) plan(name string) []run.Check {
	if t.In != "" {
		name += " in " + t.In
	}
	return []run.Check{{Name: name}}
}

// examine asks test about the target's files, and passes if one satisfies it or, with every, if all do. test returns
// what is wrong with a text, or nothing. No file is a failure: a not_ check must not pass for want of anything to read.
func (t target) examine(env *Env, every bool, test func(text string) string) []Verdict {
	files := env.Generation.Files
	paths := []string{env.Main}
	if t.In != "" {
		if env.Artifact.Kind == run.KindFlow {
			files = withCodeInFiles(files, env.Main)
		}
		if paths = files.Glob(t.In); len(paths) == 0 {
			return failf("no file matches %s; %s", t.In, describeFiles(files.Paths()))
		}
	} else if _, ok := files[env.Main]; !ok {
		return failf("the artifact has no main file to read")
	}
	var faults []string
	for _, path := range paths {
		text := string(files[path])
		if t.In == "" && env.Artifact.Kind == run.KindFlow {
			text = flowText(files, path, t.flowAsJSON)
		}
		fault := test(normalText(text))
		switch {
		case fault == "" && !every:
			return pass()
		case fault != "" && env.Artifact.Kind == run.KindText && path == run.ReplyFile:
			faults = append(faults, "the reply "+fault)
		case fault != "":
			faults = append(faults, path+" "+fault)
		}
	}
	if len(faults) == 0 {
		return pass()
	}
	return failf("%s", joinSome(faults, "; "))
}

// normalText removes differences that no reader sees: a byte order mark, line ends, and how an accent is encoded.
func normalText(text string) string {
	return norm.NFC.String(strings.ReplaceAll(string(input.UTF8([]byte(text))), "\r\n", "\n"))
}

func describeFiles(paths []string) string {
	if len(paths) == 0 {
		return "the artifact has no files"
	}
	return "the artifact has " + joinSome(paths, ", ")
}

// joinSome keeps a detail short, however many files a model wrote.
func joinSome(items []string, separator string) string {
	const most = 5
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}
