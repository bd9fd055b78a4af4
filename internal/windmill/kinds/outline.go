package kinds

import (
	"cmp"
	"fmt"

	"aievals/internal/eval"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

func outline(files filetree.Tree, artifact run.Artifact) *eval.Outline {
	file, err := windmill.Find(files, artifact)
	if err != nil {
		return nil
	}
	flow, _ := windmill.LoadPreview(files, file)
	if flow == nil {
		return nil
	}
	return &eval.Outline{
		Summary: flow.Summary, Inputs: flow.Inputs(), Steps: append(chain(flow.Preprocessor), chain(flow.Steps...)...), Failure: chain(flow.Failure),
	}
}

func chain(steps ...*windmill.Step) (drawn []eval.OutlineStep) {
	for _, step := range steps {
		if step == nil {
			continue
		}
		node := eval.OutlineStep{ID: step.ID, Summary: step.Summary, Kind: kindOfStep(step), IsLoop: step.IsLoop()}
		lane := func(label string, steps ...*windmill.Step) {
			node.Lanes = append(node.Lanes, eval.OutlineLane{Label: label, Steps: chain(steps...)})
		}
		if node.IsLoop {
			lane("", step.Steps...)
		}
		for i, branch := range step.Branches {
			lane(cmp.Or(branch.Condition.Expr, branch.Summary, fmt.Sprint("branch ", i+1)), branch.Steps...)
		}
		if step.Type == windmill.StepBranchOne {
			lane("otherwise", step.Default...)
		}
		for _, tool := range step.Tools {
			lane("tool", tool)
		}
		drawn = append(drawn, node)
	}
	return drawn
}

func kindOfStep(step *windmill.Step) string {
	switch step.Type {
	case windmill.StepRawScript:
		return step.Language
	case windmill.StepScript, windmill.StepFlow:
		return string(step.Type) + " " + step.Path
	case windmill.StepForLoop:
		if step.Iterator != nil && step.Iterator.Expr != "" {
			return "for each of " + step.Iterator.Expr
		}
		return "for each"
	case windmill.StepWhileLoop:
		return "while loop"
	case windmill.StepBranchOne:
		return "one branch"
	case windmill.StepBranchAll:
		return "all branches"
	default:
		return string(step.Type)
	}
}
