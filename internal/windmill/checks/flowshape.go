package checks

import (
	"context"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/windmill"
)

const (
	optionStep     = "step"
	optionInside   = "inside"
	optionExact    = "exact"
	optionAnyOrder = "any_order"
)

// FlowShape holds the checks on a flow's steps and fields.
var FlowShape = []check.Def{
	check.Define(readFlowSteps, check.Def{
		Name: "flow_steps", Doc: "The flow has these top-level steps, in this order.",
		Schema: schema.Scalars, Options: []check.Option{{Name: optionInside, Doc: "For flow_steps: the id of the loop or branch that holds them.", Schema: schema.Scalar}, {Name: optionExact, Doc: "For flow_steps: there are no others.", Schema: schema.Boolean}, {Name: optionAnyOrder, Doc: "For flow_steps: their order does not matter.", Schema: schema.Boolean}},
	}),
	check.Define(readFlowFields, check.Def{
		Name: "flow_fields", Doc: "Conditions on the OpenFlow of the flow, or of one step.",
		Schema: schema.Ref("fields"), Options: []check.Option{{Name: optionStep, Doc: "For flow_fields: the id of a step at any depth.", Schema: schema.Scalar}},
	}),
}

// flowSteps requires steps by id, at the top level or directly inside one step.
type flowSteps struct {
	IDs      []string `json:"ids"`
	Inside   string   `json:"inside,omitempty"`
	Exact    bool     `json:"exact,omitempty"`
	AnyOrder bool     `json:"any_order,omitempty"`
}

func readFlowSteps(s check.Source) *flowSteps {
	requireKind(s, run.KindFlow)
	return &flowSteps{
		IDs: check.ReadNames(s.Value, "the ids of steps"), Inside: s.Entry.Get(optionInside).Word(),
		Exact: s.Entry.Get(optionExact).Bool(), AnyOrder: s.Entry.Get(optionAnyOrder).Bool(),
	}
}

func (c *flowSteps) Plan() []run.Check {
	name := "flow_steps " + check.When(c.Exact, "exactly ") + strings.Join(c.IDs, ", ")
	return []run.Check{{Name: name + check.When(c.AnyOrder, " in any order") + check.When(c.Inside != "", " inside "+c.Inside)}}
}

func (c *flowSteps) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	flow, err := loadFlow(env)
	if err != nil {
		return nil, err
	}
	steps, place := flow.Steps, "at the top level"
	if c.Inside != "" {
		parent := flow.Step(c.Inside)
		if parent == nil {
			return lacksStep(flow, c.Inside), nil
		}
		steps, place = parent.Children(), "inside "+c.Inside
	}
	ids := stepIDs(steps)
	named := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !c.Exact && !slices.Contains(c.IDs, id) })
	wanted := slices.Clone(c.IDs)
	if c.AnyOrder {
		slices.Sort(named)
		slices.Sort(wanted)
	}
	if !slices.Equal(named, slices.Compact(wanted)) {
		return check.Failf("the steps %s are %s", place, check.ListOrNone(ids)), nil
	}
	return check.Pass(), nil
}

func stepIDs(steps []*windmill.Step) (ids []string) {
	for _, step := range steps {
		ids = append(ids, step.ID)
	}
	return ids
}

func lacksStep(flow *windmill.Flow, id string) []check.Verdict {
	return check.Failf("the flow has no step %s; it has %s", id, check.ListOrNone(stepIDs(flow.AllSteps())))
}

// flowFields puts conditions on the OpenFlow of the whole flow, or of one step at any depth.
type flowFields struct {
	Step  string           `json:"step,omitempty"`
	Rules check.FieldRules `json:"rules"`
}

func readFlowFields(s check.Source) *flowFields {
	requireKind(s, run.KindFlow)
	return &flowFields{Step: s.Entry.Get(optionStep).Word(), Rules: check.ReadFieldRules(s.Value)}
}

func (c *flowFields) Plan() []run.Check {
	return []run.Check{{Name: "flow_fields " + check.When(c.Step != "", "of "+c.Step+": ") + c.Rules.String()}}
}

func (c *flowFields) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	flow, err := loadFlow(env)
	if err != nil {
		return nil, err
	}
	subject := flow.Document
	if c.Step != "" {
		if subject = findModule(flow.Document, c.Step); subject == nil {
			return lacksStep(flow, c.Step), nil
		}
	}
	if fault := c.Rules.Fault(subject); fault != "" {
		return check.Failf("%s", fault), nil
	}
	return check.Pass(), nil
}

// modulePlaces are where a flow or a step holds steps.
var modulePlaces = []string{
	"value.preprocessor_module", "value.modules.*", "value.branches.*.modules.*", "value.default.*", "value.tools.*", "value.failure_module",
}

// findModule finds a step as it was written, with the keys that windmill.Step leaves out.
func findModule(parent *document.Value, id string) *document.Value {
	for _, place := range modulePlaces {
		for _, module := range check.ValuesAt(parent, place) {
			if module.Get("id").Text() == id {
				return module
			}
			if nested := findModule(module, id); nested != nil {
				return nested
			}
		}
	}
	return nil
}
