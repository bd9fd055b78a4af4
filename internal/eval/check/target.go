package check

import (
	"bytes"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

const optionIn = "in"

var in = Option{Name: optionIn, Doc: "For a text check: a glob for the files to read, or `context` for what a target retrieved.", Schema: schema.Scalar}

// target is the files that a text check reads.
type target struct {
	// In is a glob; empty means the reply, or the artifact's main file.
	In string `json:"in,omitempty"`
	// asJSON is for a check that reads JSON.
	asJSON bool
}

func readTarget(s Source) target {
	in := s.Entry.Get(optionIn)
	if in.Present() {
		glob := readGlob(in)
		if glob == run.ContextFile && s.OnTarget != nil {
			s.OnTarget(true)
		}
		return target{In: glob}
	}
	if s.Artifact.Kind == run.KindFiles && s.Artifact.Path == "" {
		s.Value.Failf("say which file to read, with in: GLOB or the artifact's path")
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
		if env.View != nil {
			files = env.View.Files(files, env.Main)
		}
		if paths = files.Glob(t.In); len(paths) == 0 && t.In == run.ContextFile && env.Artifact.Kind == run.KindText {
			return Failf("no context was reported")
		} else if len(paths) == 0 {
			return Failf("no file matches %s; %s", t.In, describeFiles(files.Paths()))
		}
	} else if _, ok := files[env.Main]; !ok {
		return Failf("the artifact has no main file to read")
	}
	var faults []string
	for _, path := range paths {
		text := string(files[path])
		if t.In == "" && env.View != nil {
			text = env.View.Text(files, path, t.asJSON)
		}
		extract := env.Extract
		if t.In != "" {
			extract = nil
		}
		text, fault := extract.From(NormalText(text))
		if fault == "" {
			if fault = test(text); fault != "" && extract != nil {
				faults = append(faults, "the extracted part "+fault)
				continue
			}
		}
		switch {
		case fault == "" && !every:
			return Pass()
		case fault != "" && env.Artifact.Kind == run.KindText && path == run.ReplyFile:
			faults = append(faults, "the reply "+fault)
		case fault != "":
			faults = append(faults, path+" "+fault)
		}
	}
	if len(faults) == 0 {
		return Pass()
	}
	return Failf("%s", JoinSome(faults, "; "))
}

// NormalText removes differences that no reader sees: a byte order mark, line ends, and how an accent is encoded.
func NormalText(text string) string {
	return norm.NFC.String(strings.ReplaceAll(string(input.UTF8([]byte(text))), "\r\n", "\n"))
}

func describeFiles(paths []string) string {
	if len(paths) == 0 {
		return "the artifact has no files"
	}
	return "the artifact has " + JoinSome(paths, ", ")
}

// unlessRedacted leaves unscored a check that forbids something and passed on a context from which a secret was cut, since
// the secret may be what it forbids.
func (t target) unlessRedacted(env *Env, forbids bool, verdicts []Verdict) ([]Verdict, error) {
	if forbids && verdicts[0].Passed && t.In == run.ContextFile && bytes.Contains(env.Generation.Files[t.In], []byte(run.Redacted)) {
		return nil, run.Faultf(run.ClassTarget, "the context reads %s where a secret was cut out, so no check can say what it does not hold", run.Redacted)
	}
	return verdicts, nil
}
