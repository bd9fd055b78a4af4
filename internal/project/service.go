package project

import (
	"strings"

	"aievals/internal/run/filetree"
)

// TemplateService is the starter project that tests a target.
const TemplateService = "service"

// forTargets has the workflows ask for a target wherever they ask for a model.
func forTargets(workflows filetree.Tree) filetree.Tree {
	words := strings.NewReplacer(
		"AI_EVALS_MODEL", "AI_EVALS_TARGET", "the models to test, as PROVIDER/NAME,", "the targets to test,", "Models, with", "Targets, with", "The models that", "The targets that",
	)
	changed := filetree.Tree{}
	for name, content := range workflows {
		changed[name] = []byte(words.Replace(string(content)))
	}
	return changed
}
