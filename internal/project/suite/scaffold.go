package suite

import (
	"fmt"
	"path"
	"regexp"
	"unicode/utf8"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const sampleCase = `# A sample that passes "ai-evals verify". Replace its prompt and checks, and then its answers.
id: "%s"
surface: [%s]
difficulty: easy
user_prompt: %s
artifact: {%s}
artifact_checks:
%s`

var caseFolderName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

// CheckFolderName refuses an id that a new case's folder could not be named after.
func CheckFolderName(id string) error {
	if !caseFolderName.MatchString(id) || utf8.RuneCountInString(id) > 80 {
		return input.Errorf("%s cannot name a case's folder: use up to 80 letters, digits, dots, dashes and underscores, as in order-total", input.Quote(id))
	}
	return nil
}

// Scaffold makes the folder of a sample case, with a right and a wrong answer.
func Scaffold(id string, kind run.Kind, language string) (filetree.Tree, error) {
	if err := CheckFolderName(id); err != nil {
		return nil, err
	}
	sample, err := eval.KindOf(kind).Sample(id, language)
	file := filetree.Tree{"case.yaml": fmt.Appendf(nil, sampleCase, id, sample.Surfaces, sample.Prompt, sample.Artifact, sample.Checks)}
	return filetree.Overlay(file, sample.Right.Under(referenceDir), sample.Wrong.Under(path.Join(wrongDir, "adds-two"))), err
}
