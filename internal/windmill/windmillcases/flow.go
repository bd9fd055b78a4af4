package windmillcases

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// newFlowPath is for a flow that has none. The model sees it, so it must not repeat an id, which may hint at the answer.
const newFlowPath = "f/evals/flow"

var specialModules = []string{"preprocessor_module", "failure_module"}

func (d *draft) flow() {
	d.surface = run.SurfaceFrontendFlow
	initial, workspace := unwrap(d.file("initial"))
	d.artifact = run.Artifact{Kind: run.KindFlow, Path: initial.itemPath(cmp.Or(initial.Get("path").Text(), newFlowPath))}
	d.workspace = workspaceFiles(workspace)
	if initial.Value != nil {
		d.initial = flowFiles(initial, d.artifact.Path)
		// A new schedule or trigger counts, as some cases ask for nothing else.
		d.check("initial", "changed", "**")
	}
	if expected, _ := unwrap(d.file("expected")); expected.Value != nil {
		d.expectedFlow(expected.Value)
		if files := flowFiles(expected, d.artifact.Path); !d.needsMore() && isWholeFlow(files, d.artifact) {
			d.reference = files
		}
	}
	d.flowRules(d.source.section("validate"))
	if preview := d.source.section("runtime").section("backendPreview"); preview.Given() {
		d.preview(preview, nil)
	}
}

// unwrap takes a bare flow, or a mapping that holds a flow, a workspace or both.
func unwrap(f fixture) (flow, workspace fixture) {
	if f.Get("flow") == nil && f.Get("workspace") == nil {
		return f, f.child("workspace")
	}
	f.knows("flow", "workspace")
	if flow = f.child("flow"); flow.Kind() == document.Null {
		flow.Value = nil
	}
	return flow, f.child("workspace")
}

func flowFiles(f fixture, itemPath string) filetree.Tree {
	flow := object("summary", f.Get("summary").Text())
	for _, field := range f.Without("path").Fields() {
		flow = flow.With(field.Key, field.Value)
	}
	files, err := windmill.SplitFlow(windmill.Layout{}.FlowFile(itemPath), flow.JSON())
	if err != nil {
		f.failf("%s: %v", f.place, err)
	}
	return files
}

func workspaceFiles(f fixture) filetree.Tree {
	f.knows("scripts", "flows", "datatables")
	files := seedFiles(f.child("datatables"))
	for i, item := range f.Get("scripts").Items() {
		script := f.at(fmt.Sprintf("scripts[%d]", i), item).knows("path", "summary", "description", "language", "schema", "content")
		itemPath := script.itemPath(item.Get("path").Text())
		files[script.scriptFile(itemPath, item.Get("language").Text())] = []byte(item.Get("content").Text())
		files[itemPath+".script.yaml"] = object("summary", item.Get("summary"), "description", item.Get("description"), "schema", item.Get("schema")).YAML()
	}
	for i, item := range f.Get("flows").Items() {
		flow := f.at(fmt.Sprintf("flows[%d]", i), item)
		maps.Copy(files, flowFiles(flow, flow.itemPath(item.Get("path").Text())))
	}
	return files
}

// expectedFlow demands the skeleton of a flow, and nothing of its code.
func (d *draft) expectedFlow(flow *document.Value) {
	var inputs, ids []string
	for _, property := range flow.Get("schema").Get("properties").Fields() {
		inputs = append(inputs, property.Key)
	}
	if len(inputs) > 0 {
		d.check("expected", "flow_inputs", inputs)
	}
	steps := slices.DeleteFunc(slices.Clone(flow.Get("value").Get("modules").Items()), func(step *document.Value) bool { return step.Get("id").Text() == "" })
	for _, step := range steps {
		ids = append(ids, step.Get("id").Text())
	}
	if len(ids) > 0 {
		d.check("expected", "flow_steps", ids)
	}
	for _, step := range steps {
		// An approval may be a step of any type.
		if kind := step.Get("value").Get("type"); kind != nil && step.Get("suspend").Kind() == document.Null {
			d.check("expected", "any_of", []*document.Value{
				object("flow_fields", object("value.type", kind), "step", step.Get("id")),
				object("flow_fields", object("suspend", exists(true)), "step", step.Get("id")),
			})
		}
		if target := step.Get("value").Get("path"); target.Text() != "" {
			d.check("expected", "flow_fields", object("value.path", target), "step", step.Get("id"))
		}
	}
	for _, key := range specialModules {
		module := flow.Get("value").Get(key)
		if kind := module.Get("value").Get("type"); kind != nil {
			d.check("expected", "flow_fields", object("value."+key+".value.type", kind))
		} else if module.Kind() == document.Object {
			d.check("expected", "flow_fields", object("value."+key, exists(true)))
		}
	}
}

func exists(present bool) *document.Value {
	return object("exists", present)
}

var inputRead = regexp.MustCompile(`\bflow_input\.(\w+)`)

// isWholeFlow tells an answer from a skeleton: it can be saved, has its code and branches, and declares what it reads.
func isWholeFlow(files filetree.Tree, artifact run.Artifact) bool {
	flow, err := windmill.LoadFlow(files, windmill.Layout{}.FlowFile(artifact.Path))
	if err != nil || len(flow.Steps) == 0 {
		return false
	}
	for _, expression := range flow.Expressions() {
		for _, read := range inputRead.FindAllStringSubmatch(expression.Text, -1) {
			if read[1] != "iter" && !slices.Contains(flow.Inputs(), read[1]) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(flow.AllSteps(), func(step *windmill.Step) bool {
		holdsSteps := step.IsLoop() || step.Type == windmill.StepBranchOne || step.Type == windmill.StepBranchAll
		return step.Type == windmill.StepRawScript && step.Content == "" || holdsSteps && len(step.Children()) == 0
	})
}
