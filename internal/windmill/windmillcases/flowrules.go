package windmillcases

import (
	"slices"

	"aievals/internal/project/input/document"
)

func (d *draft) flowRules(r *rules) {
	r.listed("schemaRequiredPaths", "flow_inputs")
	var shapes []*document.Value
	for _, shape := range r.items("schemaAnyOf") {
		shapes = append(shapes, object("flow_inputs", shape.texts("requiredPaths")))
	}
	if len(shapes) > 0 {
		d.check(r.name("schemaAnyOf"), eitherOf(shapes)...)
	}
	r.listed("exactTopLevelStepIds", "flow_steps", "exact", true)
	r.listed("topLevelStepOrder", "flow_steps")
	placed := slices.Concat(r.texts("exactTopLevelStepIds"), r.texts("topLevelStepOrder"))
	d.stepsAmong(r, "topLevelStepIds", "topLevelStepTypes", placed, nil)
	for _, rule := range r.items("topLevelStepTypeCountsAtLeast") {
		d.check(rule.place, "flow_has", object("type", rule.word("type"), "min", rule.count("count"), "top_level", true))
	}
	for _, rule := range r.items("moduleRules") {
		d.moduleRule(rule)
	}
	for _, rule := range r.items("moduleFieldRules") {
		d.check(rule.place, "flow_fields", object(rule.word("path"), rule.take("equals").RawJSON()), "step", rule.word("id"))
	}
	for _, key := range r.texts("requireSpecialModules") {
		d.check(r.name("requireSpecialModules"), "flow_fields", object("value."+key, exists(true)))
	}
	for _, rule := range r.items("requireSuspendSteps") {
		d.suspendRule(rule)
	}
	if r.take("resolveResultsRefs").Bool() {
		d.omit(r.name("resolveResultsRefs"), "layer 1 checks that results.STEP names an earlier step, but nothing forbids results.LOOP.INNER_STEP")
	}
}

// stepsAmong demands steps by id and by type, at the top level or inside a step. Earlier checks demand those placed.
func (d *draft) stepsAmong(r *rules, idsKey, typesKey string, placed []string, inside *document.Value) {
	ids, typed := r.texts(idsKey), r.items(typesKey)
	for _, rule := range typed {
		ids = append(ids, rule.word("id"))
	}
	slices.Sort(ids)
	if ids = slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return slices.Contains(placed, id) }); len(ids) > 0 {
		d.check(r.name(idsKey), "flow_steps", ids, "any_order", true, "inside", inside)
	}
	for _, rule := range typed {
		d.check(rule.place, "flow_fields", object("value.type", rule.take("type").Required("a step type").RawJSON()), "step", rule.word("id"))
	}
}

func (d *draft) moduleRule(r *rules) {
	id, before := r.word("id"), len(d.checks)
	for _, stop := range [][2]string{{"hasStopAfterIf", "stop_after_if"}, {"hasStopAfterAllItersIf", "stop_after_all_iters_if"}} {
		if wanted := r.take(stop[0]); wanted.Given() {
			d.check(r.name(stop[0]), "flow_fields", object(stop[1], exists(wanted.Bool())), "step", id)
		}
	}
	r.listed("exactImmediateChildStepIds", "flow_steps", "exact", true, "inside", id)
	d.stepsAmong(r, "immediateChildStepIds", "immediateChildStepTypes", r.texts("exactImmediateChildStepIds"), valueOf(id))
	for _, transform := range r.items("requiredInputTransforms") {
		fields := object()
		for _, key := range []string{"type", "expr", "value"} {
			if wanted := transform.take(key); wanted.Present() {
				fields = fields.With(key, valueOf(wanted.RawJSON()))
			}
		}
		// Beside expr, which is one of them or can never match, they add nothing.
		if choices := transform.texts("exprAnyOf"); len(choices) > 0 && fields.Get("expr") == nil {
			fields = fields.With("expr", valueOf(choices))
		}
		d.check(transform.place, "flow_fields", object("value.input_transforms.*", object("fields", fields)), "step", id)
	}
	// Any such rule demands the step.
	if len(d.checks) == before {
		d.check(r.place, "flow_fields", object("value", exists(true)), "step", id)
	}
}

func (d *draft) suspendRule(r *rules) {
	id, fields := r.word("id"), object("suspend", exists(true))
	if events := r.take("requiredEvents"); events.Given() {
		fields = object("suspend.required_events", events.RawJSON())
	}
	d.check(r.place, "flow_fields", fields, "step", id)
	var forms []*document.Value
	for _, field := range r.texts("resumeRequiredStringFieldAnyOf") {
		forms = append(forms, object("flow_fields", object("suspend.resume_form.schema.properties."+field+".type", "string"), "step", id))
	}
	if len(forms) > 0 {
		d.check(r.name("resumeRequiredStringFieldAnyOf"), eitherOf(forms)...)
	}
}
