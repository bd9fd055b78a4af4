package checks

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
)

// Structure holds the checks on what an artifact has and names.
var Structure = []check.Def{
	check.Define(readFlowInputs, check.Def{
		Name: "flow_inputs", Doc: "The flow's schema has these properties.",
		Schema: schema.Scalars,
	}),
	check.Define(readFlowHas, check.Def{
		Name: "flow_has", Doc: "The flow has so many steps of a type.",
		Schema: schema.OneOrList(schema.Either(schema.Enum(windmill.StepTypes()...), schema.Record(schema.Node{"type": schema.OneOrList(schema.Enum(windmill.StepTypes()...)), "min": schema.Count, "max": schema.Count, "top_level": schema.Boolean}, "type"))), Each: true,
	}),
	check.Define(readUses, check.Def{
		Name: "uses", Doc: "The artifact names this script, flow, resource or variable.",
		Schema: schema.Scalars, Each: true,
	}),
	check.Define(readAppRunnables, check.Def{
		Name: "app_runnables", Doc: "The app has these backend runnables, or so many.",
		Schema: schema.Either(schema.Scalars, schema.Record(schema.Node{"min": schema.Count}, "min")),
	}),
}

func requireKind(s check.Source, kinds ...run.Kind) {
	if !slices.Contains(kinds, s.Artifact.Kind) {
		s.Value.Failf("does not apply to an artifact of kind %s, only to %v", s.Artifact.Kind, kinds)
	}
}

// loadFlow reads an artifact that layer 1 has passed, so its error is ours.
func loadFlow(env *check.Env) (*windmill.Flow, error) {
	return windmill.LoadFlow(env.Generation.Files, env.Main)
}

// flowInputs requires properties of the flow's schema. Others may be there too.
type flowInputs struct {
	Names []string `json:"names"`
}

func readFlowInputs(s check.Source) *flowInputs {
	requireKind(s, run.KindFlow)
	return &flowInputs{check.ReadNames(s.Value, "the names of the flow's inputs")}
}

func (c *flowInputs) Plan() []run.Check {
	return []run.Check{{Name: "flow_inputs " + strings.Join(c.Names, ", ")}}
}

func (c *flowInputs) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	flow, err := loadFlow(env)
	if err != nil {
		return nil, err
	}
	schema := flow.Document.Get("schema")
	missing := slices.DeleteFunc(slices.Clone(c.Names), func(name string) bool { return hasProperty(schema, name) })
	if len(missing) > 0 {
		return check.Failf("the flow's schema lacks %s; it has %s", strings.Join(missing, ", "), check.ListOrNone(flow.Inputs())), nil
	}
	return check.Pass(), nil
}

// hasProperty reads customer.email as a property of a property.
func hasProperty(schema *document.Value, name string) bool {
	properties := schema.Get("properties")
	if _, ok := properties.Lookup(name); ok {
		return true
	}
	outer, inner, nested := strings.Cut(name, ".")
	return nested && hasProperty(properties.Get(outer), inner)
}

// flowHas counts the steps, at any depth, that have one of the types.
type flowHas struct {
	Types []windmill.StepType `json:"types"`
	Min   int                 `json:"min"`
	Max   *int                `json:"max,omitempty"`
	// TopLevel leaves out nested steps, the preprocessor and the failure module.
	TopLevel bool `json:"top_level,omitempty"`
}

func readFlowHas(s check.Source) *flowHas {
	requireKind(s, run.KindFlow)
	c, types := &flowHas{Min: 1}, s.Value
	if s.Value.IsMap() {
		types = s.Value.Map("type", "min", "max", "top_level").Get("type")
		c.TopLevel = s.Value.Get("top_level").Bool()
		if most := s.Value.Get("max"); most.Given() {
			c.Max = new(most.Int(0, math.MaxInt32))
			c.Min = min(c.Min, *c.Max)
		}
		if least := s.Value.Get("min"); least.Given() {
			c.Min = least.Int(0, math.MaxInt32)
		}
	}
	for _, item := range types.Required("a step type, such as forloopflow").List() {
		c.Types = append(c.Types, input.OneOf(item.Required("a step type"), windmill.StepTypes()...))
	}
	switch {
	case types.IsList() && len(c.Types) == 0:
		types.Failf("an empty list checks nothing")
	case c.Max == nil && c.Min == 0:
		s.Value.Failf("every flow has at least 0 steps: to forbid a type, write max: 0")
	case c.Max != nil && *c.Max < c.Min:
		s.Value.Failf("max is less than min")
	}
	return c
}

func (c *flowHas) typeNames() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(c.Types), "[]"), " ", " or ")
}

func describeBounds(least int, most *int) string {
	switch {
	case most == nil:
		return fmt.Sprintf("at least %d", least)
	case *most == least:
		return fmt.Sprintf("exactly %d", least)
	default:
		return fmt.Sprintf("%d to %d", least, *most)
	}
}

func (c *flowHas) Plan() []run.Check {
	return []run.Check{{Name: "flow_has " + describeBounds(c.Min, c.Max) + " " + c.typeNames() + check.When(c.TopLevel, " at the top level")}}
}

func (c *flowHas) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	flow, err := loadFlow(env)
	if err != nil {
		return nil, err
	}
	steps := flow.AllSteps()
	if c.TopLevel {
		steps = flow.Steps
	}
	count := len(slices.DeleteFunc(steps, func(step *windmill.Step) bool { return !slices.Contains(c.Types, step.Type) }))
	if count < c.Min || c.Max != nil && count > *c.Max {
		return check.Failf("steps of type %s: expected %s, found %d", c.typeNames(), describeBounds(c.Min, c.Max), count), nil
	}
	return check.Pass(), nil
}

// uses requires that the artifact names a script, flow, resource or variable where Windmill would follow the name.
type uses struct {
	Path string `json:"path"`
}

func readUses(s check.Source) *uses {
	requireKind(s, run.KindScript, run.KindFlow, run.KindApp, run.KindFiles)
	const what = "a path such as f/shop/tax or hub/1234/slack/send"
	c := &uses{s.Value.Required(what).Word()}
	if c.Path != "" && !windmill.IsWorkspacePath(c.Path) && !windmill.IsHubPath(c.Path) {
		s.Value.Expected(what)
	}
	return c
}

func (c *uses) Plan() []run.Check {
	return []run.Check{{Name: "uses " + c.Path}}
}

func (c *uses) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	if slices.ContainsFunc(env.Uses, func(path string) bool { return itemOf(path) == itemOf(c.Path) }) {
		return check.Pass(), nil
	}
	return check.Failf("it does not use %s; it uses %s", c.Path, check.ListOrNone(env.Uses)), nil
}

// itemOf cuts a hub path down to its version, which is all that a server reads of it.
func itemOf(path string) string {
	if parts := strings.SplitN(path, "/", 3); windmill.IsHubPath(path) {
		return parts[0] + "/" + parts[1]
	}
	return path
}

// appRunnables requires backend runnables. Others may be there too.
type appRunnables struct {
	IDs []string `json:"ids"`
	Min int      `json:"min,omitempty"`
}

func readAppRunnables(s check.Source) *appRunnables {
	requireKind(s, run.KindApp)
	if s.Value.IsMap() {
		return &appRunnables{Min: s.Value.Map("min").Get("min").Required("a number of runnables").Int(1, math.MaxInt32)}
	}
	return &appRunnables{IDs: check.ReadNames(s.Value, "the ids of the app's backend runnables")}
}

func (c *appRunnables) Plan() []run.Check {
	return []run.Check{{Name: "app_runnables " + strings.Join(c.IDs, ", ") + check.When(c.Min > 0, fmt.Sprint("at least ", c.Min))}}
}

func (c *appRunnables) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	if app, err := loadApp(env); err == nil && len(app.Runnables) < c.Min {
		return check.Failf("backend runnables: expected at least %d, found %d", c.Min, len(app.Runnables)), nil
	}
	lack, err := lacksRunnables(env, c.IDs...)
	if lack != "" {
		return check.Failf("%s", lack), nil
	}
	return check.Pass(), err
}

func loadApp(env *check.Env) (*windmill.App, error) {
	file, err := windmill.Find(env.Generation.Files, env.Artifact)
	if err != nil {
		return nil, err
	}
	return windmill.LoadApp(env.Generation.Files, file)
}

// lacksRunnables says which of the ids the app lacks, or nothing.
func lacksRunnables(env *check.Env, ids ...string) (string, error) {
	app, err := loadApp(env)
	if err != nil {
		return "", err
	}
	missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return app.Runnable(id) != nil })
	if len(missing) == 0 {
		return "", nil
	}
	var present []string
	for _, runnable := range app.Runnables {
		present = append(present, runnable.ID)
	}
	return fmt.Sprintf("the app has no runnable %s; it has %s", strings.Join(missing, ", "), check.ListOrNone(present)), nil
}
