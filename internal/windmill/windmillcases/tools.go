package windmillcases

import (
	"regexp"
	"strings"

	"aievals/internal/project/input/document"
)

func (d *draft) toolRules(r *rules) {
	r.listed("requiredToolsUsed", "tool_used")
	for _, group := range r.take("requiredToolsAnyOf").List() {
		d.check(r.name("requiredToolsAnyOf"), "tool_used", strings.Join(group.Words(), "|"))
	}
	r.listed("forbiddenToolsUsed", "tool_not_used")
	for _, rule := range r.items("toolCallArgs") {
		d.argumentRule(rule)
	}
	for _, rule := range r.items("toolCallArgsSameCall") {
		args := object()
		for _, arg := range rule.items("args") {
			field := arg.word("field")
			if args.Get(field) != nil {
				d.omit(arg.place, "a field can have one condition, and %s has an earlier one", field)
				continue
			}
			args = args.With(field, object("regex", "(?i)"+anyText(arg.texts("stringIncludesAnyOf"))))
		}
		d.check(rule.place, "tool_args", object("tool", rule.word("tool"), "args", args))
	}
}

// argumentRule holds every call to a rule, except that one call is enough for stringIncludesAnyOf.
func (d *draft) argumentRule(r *rules) {
	tool, field, before := r.word("tool"), r.word("field"), len(d.checks)
	every := func(key string, condition *document.Value) {
		d.check(r.name(key), "tool_args", object("tool", tool, "args", object(field, condition), "every", true))
	}
	for _, form := range []struct{ key, condition, end string }{
		{"stringStartsWithAnyOf", "regex", ""}, {"stringMustNotStartWithAnyOf", "not_regex", ""}, {"stringEqualsAnyOf", "regex", "$"},
	} {
		if texts := r.texts(form.key); len(texts) > 0 {
			every(form.key, object(form.condition, "^"+anyText(texts)+form.end))
		}
	}
	if r.take("nonEmpty").Bool() {
		every("nonEmpty", object("regex", `\S`))
	}
	if r.take("fieldMustBeAbsent").Bool() {
		every("fieldMustBeAbsent", object("exists", false))
		d.omit(r.name("fieldMustBeAbsent"), "the rule is kept, but null counts as absent")
	}
	if texts := r.texts("stringIncludesAnyOf"); len(texts) > 0 {
		d.check(r.name("stringIncludesAnyOf"), "tool_args", object("tool", tool, "args", object(field, object("regex", "(?i)"+anyText(texts)))))
	}
	// Any such rule demands a call.
	if len(d.checks) == before {
		d.check(r.place, "tool_used", tool)
	}
}

// anyText is a pattern for one of the texts.
func anyText(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "(" + strings.Join(quoted, "|") + ")"
}

func (d *draft) assistantRules(r *rules) {
	for _, group := range r.take("requiredMentionsAnyOf").List() {
		var alternatives []*document.Value
		for _, phrase := range group.Words() {
			alternatives = append(alternatives, object("mentions", phrase))
		}
		d.check(r.name("requiredMentionsAnyOf"), eitherOf(alternatives)...)
	}
	r.listed("forbiddenMentions", "not_mentions")
}

// preview runs the artifact once, for any result.
func (d *draft) preview(r *rules, args *document.Value) {
	if given := r.take("args"); given.Given() {
		args = valueOf(given.RawJSON())
	}
	var seconds *document.Value
	if limit := r.take("timeoutSeconds"); limit.Given() {
		seconds = valueOf(limit.RawJSON())
	}
	d.check(r.place, "execute", object("args", args, "seconds", seconds, "expect_success", true))
}

// needsMore reports whether the case asks for something that its expected artifact has no place for.
func (d *draft) needsMore() bool {
	tools := d.source.Get("toolExpect").RawJSON()
	return strings.Contains(string(tools), `"create_schedule"`) || strings.Contains(string(tools), `"create_trigger"`)
}
