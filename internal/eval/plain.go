package eval

import (
	"errors"
	"fmt"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Text is the kind whose artifact is the reply.
var Text = &Kind{
	Name: run.KindText,
	Doc:  "The reply itself. It is the default.",
	CheckPath: func(path input.Value) {
		if path.Given() {
			path.Failf("a text answer has no path")
		}
	},
	Main: func(files filetree.Tree, _ run.Artifact) (string, error) {
		if _, ok := files[run.ReplyFile]; !ok {
			return "", fmt.Errorf("there is no %s", run.ReplyFile)
		}
		return run.ReplyFile, nil
	},
	File: func(Brief) (string, error) { return run.ReplyFile, nil },
	Reply: &ReplyForm{
		Ask: func(c Brief, _ run.Offer) string { return c.UserPrompt },
		Read: func(_ Brief, answer string) (filetree.Tree, error) {
			return filetree.Tree{run.ReplyFile: []byte(answer)}, nil
		},
		Write: func(_ Brief, artifact filetree.Tree) string { return string(artifact[run.ReplyFile]) },
	},
	Sample: plainSample("oneshot", "What is twice 21? Give the digits alone.", "kind: text", run.ReplyFile),
}

// Files is the kind whose artifact is any files.
var Files = &Kind{
	Name: run.KindFiles,
	Doc:  "Whatever files are left in the folder. `path` names the one that text checks read.",
	CheckPath: func(path input.Value) {
		if path.Given() && filetree.CheckPath(path.Word()) != nil {
			path.Expected("the relative path of the main file")
		}
	},
	Main: func(files filetree.Tree, artifact run.Artifact) (string, error) {
		if len(files) == 0 {
			return "", errors.New("it left no files")
		}
		return artifact.Path, nil
	},
	MayBeBlank: true,
	Sample:     plainSample("cli", "Write twice 21 to the file answer.txt, as digits and nothing else.", "kind: files, path: answer.txt", "answer.txt"),
}

func plainSample(surface, prompt, artifact, file string) func(string, string) (Sample, error) {
	return func(string, string) (Sample, error) {
		return Sample{surface, prompt, artifact, "  - equals: 42\n", filetree.Tree{file: []byte("42\n")}, filetree.Tree{file: []byte("23\n")}}, nil
	}
}
