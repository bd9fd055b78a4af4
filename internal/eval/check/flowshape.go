package check

import (
	"context"
	"slices"
	"strings"

	"aievals/internal/run"
	"aievals/internal/windmill"
	"aievals/internal/windmill/document"
)

const (
	optionStep     = "step"
	optionInside   = "inside"
	optionExact    = "exact"
	optionAnyOrder = "any_order"
)

func init() {
	register("flow_steps", syntax{options: []string{optionInside, optionExact, optionAnyOrder}}, readFlowSteps)
	register("flow_fields", syntax{options: []string{optionStep}}, readFlowFields)
}

// flowSteps requires steps by id, at the top level or directly inside one step.
type flowSteps struct {
	IDs      []string `json:"ids"`
	Inside   string   `json:"inside,omitempty"`
	Exact    bool     `json:"exact,omitempty"`
	AnyOrder bool     `json:"any_order,omitempty"`
}

func readFlowSteps(s source) *flowSteps {
	requireKind(s, run.KindFlow)
	return &flowSteps{
		IDs: readNames(s.value, "the ids of steps"), Inside: s.entry.Get(optionInside).Word(),
		Exact: s.entry.Get(optionExact).Bool(), AnyOrder: s.entry.Get(optionAnyOrder).Bool(),
	}
}

func (c *flowSteps) Plan() []run.Check {
	name := "flow_steps " + when(c.Exact, "exactly ") + strings.Join(c.IDs, ", ")
	return []run.Check{{Name: name + when(c.AnyOrder, " in any order") + when(c.Inside != "", " inside "+c.Inside)}}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (c *flowSteps) Run(_ context.Context, env *Env) ([]Verdict, error) {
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
		return failf("the steps %s are %s", place, listOrNone(ids)), nil
	}
	return pass(), nil
}

func stepIDs(steps []*windmill.Step) (ids []string) {
	for _, step := range steps {
		ids = append(ids, step.ID)
	}
	return ids
}

func lacksStep(flow *windmill.Flow, id string) []Verdict {
	return failf("the flow has no step %s; it has %s", id, listOrNone(stepIDs(flow.AllSteps())))
}

// flowFields puts conditions on the OpenFlow of the whole flow, or of one step at any depth.
type flowFields struct {
	Step  string     `json:"step,omitempty"`
	Rules fieldRules `json:"rules"`
}

func readFlowFields(s source) *flowFields {
	requireKind(s, run.KindFlow)
	return &flowFields{Step: s.entry.Get(optionStep).Word(), Rules: readFieldRules(s.value)}
}

func (c *flowFields) Plan() []run.Check {
	return []run.Check{{Name: "flow_fields " + when(c.Step != "", "of "+c.Step+": ") + c.Rules.String()}}
}

func (c *flowFields) Run(_ context.Context, env *Env) ([]Verdict, error) {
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
	if fault := c.Rules.fault(subject); fault != "" {
		return failf("%s", fault), nil
	}
	return pass(), nil
}

// modulePlaces are where a flow or a step holds steps.
var modulePlaces = []string{
	"value.preprocessor_module", "value.modules.*", "value.branches.*.modules.*", "value.default.*", "value.tools.*", "value.failure_module",
}

// findModule finds a step as it was written, with the keys that windmill.Step leaves out.
func findModule(parent *document.Value, id string) *document.Value {
	for _, place := range modulePlaces {
		for _, module := range valuesAt(parent, place) {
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
