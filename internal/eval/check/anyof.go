package check

import (
	"context"
	"slices"
	"strings"

	"aievals/internal/eval/schema"
	"aievals/internal/run"
)

// Logic holds the check that combines others.
var Logic = []Def{
	Define(readAnyOf, Def{
		Name: "any_of", Doc: "One of these checks passes.",
		Schema: schema.Node{"type": "array", "items": schema.Ref("check"), "minItems": 2},
	}),
}

// anyOf passes if one of its alternatives does. An alternative is the checks of one entry, which must all pass.
type anyOf struct {
	Alternatives [][]Spec `json:"alternatives"`
}

func readAnyOf(s Source) *anyOf {
	c := &anyOf{}
	entries := s.Value.List()
	if len(entries) < 2 {
		s.Value.Failf("expected a list of at least two checks")
	}
	for _, entry := range entries {
		if !entry.IsMap() {
			entry.Expected("a check such as {contains: total}")
			continue
		}
		specs := Parse(entry, s.Case)
		if RunsCode(specs) {
			entry.Failf("a check that runs code cannot be an alternative")
		}
		c.Alternatives = append(c.Alternatives, specs)
	}
	return c
}

func (c *anyOf) Plan() []run.Check {
	var alternatives []string
	for _, specs := range c.Alternatives {
		var names []string
		for _, planned := range NotReached(specs) {
			names = append(names, planned.Name)
		}
		alternatives = append(alternatives, strings.Join(names, " and "))
	}
	return []run.Check{{Name: "any_of " + strings.Join(alternatives, " | ")}}
}

func (c *anyOf) appliesOn(surface run.Surface) bool {
	return slices.ContainsFunc(slices.Concat(c.Alternatives...), func(spec Spec) bool { return spec.appliesOn(surface) })
}

// Run leaves out an alternative that was not checked, or it would pass the whole on every attempt.
func (c *anyOf) Run(ctx context.Context, env *Env) ([]Verdict, error) {
	var faults []string
	for _, specs := range c.Alternatives {
		results, err := Run(ctx, specs, env)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(results, func(result run.Check) bool { return !result.NotChecked }) {
			continue
		}
		failed := slices.IndexFunc(results, func(result run.Check) bool { return !result.Passed })
		if failed < 0 {
			return Pass(), nil
		}
		faults = append(faults, results[failed].Detail)
	}
	// Files made elsewhere may have been made in the way that such an alternative asks for.
	if surface := env.Generation.Surface; len(faults) == 0 || (surface == "" && len(faults) < len(c.Alternatives)) {
		return notChecked(surface), nil
	}
	return Failf("%s", JoinSome(faults, "; ")), nil
}
