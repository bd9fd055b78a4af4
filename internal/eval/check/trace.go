package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

const (
	optionBeforeEdit = "before_first_edit"
	optionSurface    = "surface"
)

func init() {
	register("skill_used", syntax{each: true, options: []string{optionBeforeEdit}}, readSkillUsed)
	register("skill_not_used", syntax{each: true}, readSkillUsed)
	for _, name := range []string{"tool_used", "tool_not_used"} {
		register(name, syntax{each: true, options: []string{optionSurface}}, readToolUsed)
	}
	for _, name := range []string{"command_run", "command_not_run"} {
		register(name, syntax{each: true, patterns: true}, readCommandRun)
	}
}

// notChecked passes. To fail would mark down a surface for having no skills, and no reference solution could pass `verify`.
func notChecked(surface run.Surface) []Verdict {
	detail := "not checked on " + string(surface)
	if surface == "" {
		detail = "not checked: nothing recorded how these files were made"
	}
	return []Verdict{{Passed: true, NotChecked: true, Detail: detail}}
}

// traced is what the checks on how an artifact was made share.
type traced struct {
	// Surfaces lists those on which the check applies.
	Surfaces []run.Surface `json:"surfaces"`
	Not      bool          `json:"not,omitempty"`
}

func readTraced(s source, surfaces ...run.Surface) traced {
	if !slices.ContainsFunc(surfaces, func(surface run.Surface) bool { return slices.Contains(s.Surfaces, surface) }) {
		s.value.Failf("this would never be checked: it applies on %v, and the case runs on %v", surfaces, s.Surfaces)
	}
	return traced{Surfaces: surfaces, Not: strings.Contains(s.kind, "_not_")}
}

func (t traced) appliesOn(surface run.Surface) bool {
	return slices.Contains(t.Surfaces, surface)
}

func (t traced) judge(env *Env, found bool, detail string) []Verdict {
	switch surface := env.Generation.Surface; {
	case !t.appliesOn(surface):
		return notChecked(surface)
	case found == t.Not:
		return failf("%s", detail)
	}
	return pass()
}

func (t traced) name(subject, verb string) string {
	return subject + "_" + negated(t.Not, verb)
}

func describeUsed(what string, names []string) string {
	if len(names) == 0 {
		return "it used no " + what
	}
	return "it used " + joinSome(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

type skillUsed struct {
	traced
	Skill      string `json:"skill"`
	BeforeEdit bool   `json:"before_first_edit,omitempty"`
}

func readSkillUsed(s source) *skillUsed {
	c := &skillUsed{traced: readTraced(s, run.SurfaceCLI), Skill: s.value.Required("a skill's name").Word()}
	c.BeforeEdit = !c.Not && s.entry.Get(optionBeforeEdit).Bool()
	return c
}

func (c *skillUsed) Plan() []run.Check {
	name := c.name("skill", "used") + " " + c.Skill
	if c.BeforeEdit {
		name += " before the first edit"
	}
	return []run.Check{{Name: name}}
}

func (c *skillUsed) Run(_ context.Context, env *Env) ([]Verdict, error) {
	trace := env.Generation.Trace
	used := slices.Contains(trace.Skills, c.Skill)
	if used && c.BeforeEdit {
		return c.judge(env, slices.Contains(trace.SkillsBeforeEdit, c.Skill), "it changed a file before it had read the skill"), nil
	}
	return c.judge(env, used, describeUsed("skill", trace.Skills)), nil
}

// Skills sorts the skills that checks name into those that must be used and those that must not.
func Skills(specs []Spec) (required, forbidden []string) {
	for _, spec := range specs {
		if c, ok := spec.Checker.(*skillUsed); ok && c.Not {
			forbidden = append(forbidden, c.Skill)
		} else if ok {
			required = append(required, c.Skill)
		}
	}
	return required, forbidden
}

type toolUsed struct {
	traced
	// Tools holds alternatives, since agents have their own names for the same tool.
	Tools []string `json:"tools"`
}

func readToolSurfaces(s source) traced {
	withTools := slices.DeleteFunc(run.Surfaces(), func(surface run.Surface) bool { return surface == run.SurfaceOneshot })
	surfaces := withTools
	if only := s.entry.Get(optionSurface); only.Present() {
		surfaces = nil
		for _, item := range only.List() {
			surfaces = append(surfaces, input.OneOf(item.Required("a surface"), withTools...))
		}
	}
	return readTraced(s, surfaces...)
}

func readToolUsed(s source) *toolUsed {
	c := &toolUsed{traced: readToolSurfaces(s)}
	const what = "a tool's name, or several with | between them"
	for name := range strings.SplitSeq(s.value.Required(what).Word(), "|") {
		c.Tools = append(c.Tools, strings.TrimSpace(name))
	}
	if len(c.Tools) > 1 && slices.Contains(c.Tools, "") {
		s.value.Expected(what)
	}
	return c
}

func (c *toolUsed) Plan() []run.Check {
	return []run.Check{{Name: c.name("tool", "used") + " " + strings.Join(c.Tools, "|")}}
}

func (c *toolUsed) Run(_ context.Context, env *Env) ([]Verdict, error) {
	used := env.Generation.Trace.Tools
	for _, tool := range used {
		if slices.ContainsFunc(c.Tools, func(name string) bool { return strings.EqualFold(name, tool) }) {
			return c.judge(env, true, "it used "+tool), nil
		}
	}
	return c.judge(env, false, describeUsed("tool", used)), nil
}

type commandRun struct {
	traced
	Pattern *pattern.Pattern `json:"pattern"`
}

func readCommandRun(s source) *commandRun {
	return &commandRun{readTraced(s, run.SurfaceCLI), readPattern(s.value)}
}

func (c *commandRun) Plan() []run.Check {
	return []run.Check{{Name: c.name("command", "run") + " /" + c.Pattern.String() + "/"}}
}

func (c *commandRun) Run(_ context.Context, env *Env) ([]Verdict, error) {
	scripts := env.Generation.Trace.Commands
	for _, script := range scripts {
		for _, command := range commandsIn(script) {
			if c.Pattern.Find(normalText(command)) != nil {
				return c.judge(env, true, "it ran "+input.Quote(command)), nil
			}
		}
	}
	return c.judge(env, false, fmt.Sprintf("no command matches, of the %d that it ran", len(scripts))), nil
}
