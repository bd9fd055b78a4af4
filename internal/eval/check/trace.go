package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/eval/schema"
	"aievals/internal/eval/shellscript"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

const (
	optionBeforeEdit = "before_first_edit"
	optionSurface    = "surface"
)

var onSurface = Option{Name: optionSurface, Doc: "For a check on tools: where it applies.", Schema: schema.Scalars}

// Trace holds the checks on how an artifact was made.
var Trace = []Def{
	Define(readSkillUsed, Def{
		Name: "skill_used", Doc: "The agent read this skill.",
		Schema: schema.Scalars, Each: true, Options: []Option{{Name: optionBeforeEdit, Doc: "For skill_used: it was read before any file changed.", Schema: schema.Boolean}},
	}),
	Define(readSkillUsed, Def{
		Name: "skill_not_used", Doc: "The agent did not read this skill.",
		Schema: schema.Scalars, Each: true,
	}),
	Define(readToolUsed, Def{
		Name: "tool_used", Doc: "The model called this tool, or one of A|B.",
		Schema: schema.Scalars, Each: true, Options: []Option{onSurface},
	}),
	Define(readToolUsed, Def{
		Name: "tool_not_used", Doc: "The model did not call this tool.",
		Schema: schema.Scalars, Each: true, Options: []Option{onSurface},
	}),
	Define(readToolArgs, Def{
		Name: "tool_args", Doc: "Some call of a tool, or every call, has these arguments.",
		Schema: schema.OneOrList(schema.Record(schema.Node{"tool": schema.Scalar, "args": schema.Ref("fields"), "every": schema.Boolean}, "tool", "args")), Each: true, Options: []Option{onSurface},
	}),
	Define(readCommandRun, Def{
		Name: "command_run", Doc: "The agent ran a command that matches this RE2 pattern.",
		Schema: schema.Scalars, Each: true, Patterns: true,
	}),
	Define(readCommandRun, Def{
		Name: "command_not_run", Doc: "The agent ran no command that matches.",
		Schema: schema.Scalars, Each: true, Patterns: true,
	}),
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
	// Everywhere is set if the case offers the tools itself. Whatever answers it must then show its calls.
	Everywhere bool `json:"everywhere,omitempty"`
}

// alwaysListed is fixed, because a check's list of surfaces is hashed into its case. Were a later surface listed in a
// case that does not run on it, every gate would call that case edited.
var alwaysListed = []run.Surface{run.SurfaceCLI, run.SurfaceFrontendScript, run.SurfaceFrontendFlow, run.SurfaceFrontendApp}

// byDefault lists those of the able surfaces on which a check applies unless the case names some.
func (c Case) byDefault(able []run.Surface) []run.Surface {
	return slices.DeleteFunc(slices.Clone(able), func(surface run.Surface) bool {
		return !slices.Contains(alwaysListed, surface) && !slices.Contains(c.Surfaces, surface)
	})
}

func (c Case) runsOnAny(surfaces []run.Surface) bool {
	return slices.ContainsFunc(surfaces, func(surface run.Surface) bool { return slices.Contains(c.Surfaces, surface) })
}

func readTraced(s Source, surfaces ...run.Surface) traced {
	if !s.runsOnAny(surfaces) {
		s.Value.Failf("this would never be checked: it applies on %v, and the case runs on %v", surfaces, s.Surfaces)
	}
	return traced{Surfaces: surfaces, Not: strings.Contains(s.Kind, "_not_")}
}

func (t traced) appliesOn(surface run.Surface) bool {
	// A check on tools that names no surface is for whatever reports its calls.
	isGeneral := slices.Contains(t.Surfaces, run.SurfaceTarget) || slices.Equal(t.Surfaces, alwaysListed)
	return t.Everywhere || slices.Contains(t.Surfaces, surface) || surface.IsUsersOwn() && isGeneral
}

func (t traced) judge(env *Env, found bool, detail string) []Verdict {
	switch surface := env.Generation.Surface; {
	case !t.appliesOn(surface):
		return notChecked(surface)
	case found == t.Not:
		return Failf("%s", detail)
	}
	return Pass()
}

func (t traced) name(subject, verb string) string {
	return subject + "_" + negated(t.Not, verb)
}

func describeUsed(what string, names []string) string {
	if len(names) == 0 {
		return "it used no " + what
	}
	return "it used " + JoinSome(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

type skillUsed struct {
	traced
	Skill      string `json:"skill"`
	BeforeEdit bool   `json:"before_first_edit,omitempty"`
}

func readSkillUsed(s Source) *skillUsed {
	c := &skillUsed{traced: readTraced(s, s.byDefault(s.WithAgents)...), Skill: s.Value.Required("a skill's name").Word()}
	c.BeforeEdit = !c.Not && s.Entry.Get(optionBeforeEdit).Bool()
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

func readToolSurfaces(s Source) traced {
	surfaces, only := s.byDefault(s.WithTools), s.Entry.Get(optionSurface)
	if s.OffersTools {
		if only.Present() {
			only.Failf("the case offers its own tools, so the check applies wherever the case runs")
		}
		t := readTraced(s, s.Surfaces...)
		t.Everywhere = true
		return t
	}
	if !only.Present() && !s.runsOnAny(surfaces) {
		if s.OnTarget == nil || !s.OnTarget(false) {
			s.Value.Failf("this would never be checked: give the case tools, or run it on one of %v", append(surfaces, run.SurfaceTarget))
		}
		return traced{Surfaces: []run.Surface{run.SurfaceTarget}, Not: strings.Contains(s.Kind, "_not_")}
	}
	if only.Present() {
		surfaces = nil
		for _, item := range only.List() {
			surfaces = append(surfaces, input.OneOf(item.Required("a surface"), append(s.WithTools, run.SurfaceTarget)...))
		}
	}
	return readTraced(s, surfaces...)
}

func readToolUsed(s Source) *toolUsed {
	c := &toolUsed{traced: readToolSurfaces(s)}
	const what = "a tool's name, or several with | between them"
	for name := range strings.SplitSeq(s.Value.Required(what).Word(), "|") {
		c.Tools = append(c.Tools, strings.TrimSpace(name))
	}
	if len(c.Tools) > 1 && slices.Contains(c.Tools, "") {
		s.Value.Expected(what)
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

func readCommandRun(s Source) *commandRun {
	return &commandRun{readTraced(s, s.byDefault(s.WithAgents)...), readPattern(s.Value)}
}

func (c *commandRun) Plan() []run.Check {
	return []run.Check{{Name: c.name("command", "run") + " /" + c.Pattern.String() + "/"}}
}

func (c *commandRun) Run(_ context.Context, env *Env) ([]Verdict, error) {
	scripts := env.Generation.Trace.Commands
	for _, script := range scripts {
		for _, command := range shellscript.CommandsIn(script) {
			if c.Pattern.Find(NormalText(command)) != nil {
				return c.judge(env, true, "it ran "+input.Quote(command)), nil
			}
		}
	}
	return c.judge(env, false, fmt.Sprintf("no command matches, of the %d that it ran", len(scripts))), nil
}
