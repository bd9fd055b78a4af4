package suite

import (
	"maps"

	"aievals/internal/run"
	"aievals/internal/windmill"
)

// checkSchema has every kind of check, and then the options that may stand beside one.
func checkSchema() node {
	literals, stepTypes := oneOrList(literal), enum(windmill.StepTypes()...)
	return record(node{
		"equals":        literal.doc("The text is this, apart from the space around it."),
		"number":        scalar.doc("The last number in the text is this, however it is grouped, signed or marked up."),
		"contains":      literals.doc("The text holds this."),
		"not_contains":  literals.doc("The text does not hold this."),
		"icontains":     literals.doc("The text holds this, in any letter case and typography."),
		"not_icontains": literals.doc("The text does not hold this, in any letter case and typography."),
		"regex":         literals.doc("The text has a match of this RE2 pattern."),
		"not_regex":     literals.doc("The text has no match of this RE2 pattern."),
		"json_schema":   either(mapping, scalar).doc("The text is JSON that fits this schema, or the one in this file."),

		"file_exists":  scalars.doc("Some file matches this path or glob."),
		"file_absent":  scalars.doc("No file matches."),
		"unchanged":    scalars.doc("No matching file was edited, deleted or added."),
		"changed":      scalars.doc("Some matching file was edited, deleted or added."),
		"changed_only": scalars.doc("No other file was edited, deleted or added; [] allows none."),

		"flow_inputs": scalars.doc("The flow's schema has these properties."),
		"flow_has": oneOrList(either(stepTypes, record(node{"type": oneOrList(stepTypes), "min": count, "max": count, "top_level": boolean}, "type"))).
			doc("The flow has so many steps of a type."),
		"flow_steps":    scalars.doc("The flow has these top-level steps, in this order."),
		"flow_fields":   ref("fields").doc("Conditions on the OpenFlow of the flow, or of one step."),
		"uses":          scalars.doc("The artifact names this script, flow, resource or variable."),
		"app_runnables": either(scalars, record(node{"min": count}, "min")).doc("The app has these backend runnables, or so many."),
		"app_tables":    record(node{"has": scalars, "min": count, "max": count}).doc("The datatables' tables, once the app's SQL has run."),

		"execute": oneOrList(executeSchema()).doc("Runs the artifact and compares the result."),
		"command": oneOrList(either(scalar, record(node{"run": scalar, "name": scalar, "files": scalar, "seconds": amount}, "run"))).
			doc("A line of bash that must exit 0."),

		"skill_used":      scalars.doc("The agent read this skill."),
		"skill_not_used":  scalars.doc("The agent did not read this skill."),
		"tool_used":       scalars.doc("The model called this tool, or one of A|B."),
		"tool_not_used":   scalars.doc("The model did not call this tool."),
		"tool_args":       oneOrList(record(node{"tool": scalar, "args": ref("fields"), "every": boolean}, "tool", "args")).doc("Some call of a tool, or every call, has these arguments."),
		"command_run":     scalars.doc("The agent ran a command that matches this RE2 pattern."),
		"command_not_run": scalars.doc("The agent ran no command that matches."),
		"mentions":        scalars.doc("The model said these phrases, in any letter case."),
		"not_mentions":    scalars.doc("The model said none of these phrases."),
		"any_of":          node{"type": "array", "items": ref("check"), "minItems": 2}.doc("One of these checks passes."),

		"in":                scalar.doc("For a text check: a glob for the files to read."),
		"tolerance":         amount.doc("For number: how far off it may be."),
		"step":              scalar.doc("For flow_fields: the id of a step at any depth."),
		"inside":            scalar.doc("For flow_steps: the id of the loop or branch that holds them."),
		"exact":             boolean.doc("For flow_steps: there are no others."),
		"any_order":         boolean.doc("For flow_steps: their order does not matter."),
		"before_first_edit": boolean.doc("For skill_used: it was read before any file changed."),
		"surface":           oneOrList(enum(run.Surfaces()...)).doc("For a check on tools: where it applies."),
		"in_order":          boolean.doc("For mentions: each phrase comes after the one before."),
		"ignore_negated":    boolean.doc(`For mentions and not_mentions: "do not run PHRASE" is no mention.`),
	}).with("minProperties", 1)
}

func fieldsSchema() node {
	condition := record(node{"exists": boolean, "regex": scalar, "not_regex": scalar, "fields": ref("fields")})
	return mapping.with("additionalProperties", either(oneOrList(literal), condition))
}

func executeSchema() node {
	joined := func(a, b node) node {
		both := maps.Clone(a)
		maps.Copy(both, b)
		return both
	}
	matching := node{
		"tolerance":   amount.doc("How far off a number may be."),
		"any_order":   either(boolean, node{"type": "array", "items": scalar}).doc("No list's order matters, or that of these paths."),
		"subset":      boolean.doc("Objects may have more keys."),
		"extra_items": boolean.doc("Lists may have more items."),
		"ignore":      scalars.doc("Paths that are not compared."),
	}
	response := node{"status": count, "headers": mapping, "json": anything, "body": scalar}
	route := record(joined(response, node{"method": scalar, "path": scalar, "responses": oneOrList(record(response))}), "path")
	call := record(joined(matching, node{"method": scalar, "path": scalar, "query": mapping, "headers": mapping, "body": scalar, "json": anything}), "path")
	query := record(joined(matching, node{"query": scalar, "rows": node{"type": "array"}}), "query", "rows")
	datatable := either(node{"type": "null"}, record(node{"seed": scalar, "seed_file": scalar, "prepare": scalar, "expect": oneOrList(query)}))
	return record(joined(matching, node{
		"name":              scalar.doc("Names the checks, which otherwise show the arguments."),
		"args":              mapping.doc("The arguments, by name."),
		"script":            scalar.doc("For the kind files: the script to run."),
		"flow":              scalar.doc("For the kind files: the flow to run."),
		"runnable":          scalar.doc("For an app: the backend runnable to run."),
		"seconds":           amount.doc("The limit on real time; 60 by default."),
		"skip_preprocessor": boolean,
		"approvals":         oneOrList(record(node{"step": scalar, "approver": scalar, "payload": anything, "reject": boolean})).doc("Answers to suspended steps, in order."),
		"http":              oneOrList(route).doc("The routes of the stub at http://stub.invalid."),
		"datatables":        mapping.with("additionalProperties", datatable).doc("Fresh databases, by name."),
		"expect":            anything.doc("The result."),
		"expect_error":      scalar.doc("Text that the failure must hold, or true for any."),
		"expect_success":    boolean.doc("Any result will do."),
		"expect_skipped":    boolean.doc("Whether the flow ends as skipped."),
		"expect_calls":      oneOrList(call).doc("All the requests that the stub must get."),
		"calls_any_order":   boolean,
	}))
}
