package drafts

import (
	"bytes"
	"context"
	"encoding/json"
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

const trigger = "trigger"

var (
	types        = []string{Script, Flow, App, Resource, Variable, Schedule, trigger}
	triggerKinds = windmill.TriggerKinds()
)

// Checks holds the check on drafts.
var Checks = []check.Def{
	check.Define(readCount, check.Def{
		Name: "drafts", Doc: "Some draft meets every condition or, with `min`, `max` or `exactly`, so many do.",
		Schema: schema.Record(schema.Node{
			"type": schema.Enum(types...), "trigger_kind": schema.Enum(triggerKinds...), "language": schema.Enum(windmill.Languages()...),
			"path": schema.Scalar, "path_starts_with": schema.Scalar, "path_contains": schema.Scalars,
			"summary_contains": schema.Scalars, "contains": schema.Scalars, "not_contains": schema.Scalars,
			"min": schema.Count, "max": schema.Count, "exactly": schema.Count,
		}),
	}),
}

// count bounds the number of drafts that meet its conditions.
type count struct {
	Type            string   `json:"type,omitempty"`
	TriggerKind     string   `json:"trigger_kind,omitempty"`
	Language        string   `json:"language,omitempty"`
	Path            string   `json:"path,omitempty"`
	PathStartsWith  string   `json:"path_starts_with,omitempty"`
	PathContains    []string `json:"path_contains,omitempty"`
	SummaryContains []string `json:"summary_contains,omitempty"`
	Contains        []string `json:"contains,omitempty"`
	NotContains     []string `json:"not_contains,omitempty"`
	Min             int      `json:"min,omitempty"`
	Max             *int     `json:"max,omitempty"`
}

func readCount(s check.Source) *count {
	if s.Artifact.Kind != run.KindDrafts {
		s.Value.Failf("does not apply to an artifact of kind %s, only to %s", s.Artifact.Kind, run.KindDrafts)
	}
	v := s.Value.Required("a mapping, such as {type: script} or {exactly: 0}").Map(
		"type", "trigger_kind", "language", "path", "path_starts_with", "path_contains", "summary_contains", "contains", "not_contains", "min", "max", "exactly")
	texts := func(key string) (texts []string) {
		for _, item := range v.Get(key).List() {
			texts = append(texts, item.Required("some text").Word())
		}
		return texts
	}
	c := &count{
		Type: input.OneOf(v.Get("type"), types...), TriggerKind: input.OneOf(v.Get("trigger_kind"), triggerKinds...),
		Language: input.OneOf(v.Get("language"), windmill.Languages()...), Path: v.Get("path").Word(), PathStartsWith: v.Get("path_starts_with").Word(),
		PathContains: texts("path_contains"), SummaryContains: texts("summary_contains"), Contains: texts("contains"), NotContains: texts("not_contains"),
		Min: v.Get("min").Int(0, math.MaxInt32),
	}
	switch least, most, exactly := v.Get("min"), v.Get("max"), v.Get("exactly"); {
	case exactly.Given() && (least.Given() || most.Given()):
		exactly.Failf("expected either this, or min and max")
	case exactly.Given():
		c.Min = exactly.Int(0, math.MaxInt32)
		c.Max = new(c.Min)
	case most.Given():
		c.Max = new(most.Int(0, math.MaxInt32))
	case !least.Given():
		c.Min = 1
	}
	switch {
	case c.Max == nil && c.Min == 0:
		v.Failf("checks nothing: there are always at least 0 drafts")
	case c.Max != nil && *c.Max < c.Min:
		v.Failf("max is less than min")
	case c.TriggerKind != "" && c.Type != trigger:
		v.Get("trigger_kind").Failf("expected type: trigger beside it")
	case c.Language != "" && c.Type != Script:
		v.Get("language").Failf("expected type: script beside it")
	}
	return c
}

// condition is one demand, in words and as a test.
type condition struct {
	words string
	holds func(Item) bool
}

func (c *count) conditions() (all []condition) {
	add := func(format string, holds func(item Item, wanted string) bool, wanted ...string) {
		for _, text := range wanted {
			if text != "" {
				all = append(all, condition{fmt.Sprintf(format, text), func(item Item) bool { return holds(item, text) }})
			}
		}
	}
	add("type %s", func(i Item, kind string) bool {
		return i.Kind == kind || kind == trigger && strings.HasSuffix(i.Kind, triggerSuffix)
	}, c.Type)
	add("kind %s", func(i Item, kind string) bool { return i.Kind == kind+triggerSuffix }, c.TriggerKind)
	add("path %s", func(i Item, path string) bool { return i.Path == path }, c.Path)
	add("path starts with %s", func(i Item, start string) bool { return strings.HasPrefix(i.Path, start) }, c.PathStartsWith)
	add("path contains %q", func(i Item, text string) bool { return strings.Contains(i.Path, text) }, c.PathContains...)
	add("language %s", func(i Item, language string) bool { return i.Row.Get("language").Text() == language }, c.Language)
	add("summary contains %q", func(i Item, text string) bool { return strings.Contains(i.summary(), text) }, c.SummaryContains...)
	add("contains %q", func(i Item, text string) bool { return strings.Contains(i.content(), text) }, c.Contains...)
	add("does not contain %q", func(i Item, text string) bool { return !strings.Contains(i.content(), text) }, c.NotContains...)
	return all
}

func (i Item) summary() string {
	if i.Kind == Resource || i.Kind == Variable {
		return check.NormalText(i.Row.Get("description").Text())
	}
	return check.NormalText(i.Row.Get("summary").Text())
}

// content is what Windmill's own checks search: a script's code, or else JSON with an indent of two spaces.
func (i Item) content() string {
	value := i.Row
	switch i.Kind {
	case Script:
		return check.NormalText(value.Get("content").Text())
	case Flow:
		// Or a flow's name and summary alone would satisfy a check on what it does.
		value = value.Without("path").Without("summary")
	case App:
		value = document.NewObject(value.Get("value").Fields()...).With("summary", value.Get("summary"))
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, value.JSON(), "", "  ") // It is our own JSON.
	return check.NormalText(indented.String())
}

func (c *count) bounds() string {
	switch {
	case c.Max == nil:
		return fmt.Sprintf("at least %d", c.Min)
	case *c.Max == c.Min:
		return fmt.Sprintf("exactly %d", c.Min)
	}
	return fmt.Sprintf("%d to %d", c.Min, *c.Max)
}

func (c *count) Plan() []run.Check {
	demands := []string{c.bounds()}
	for _, condition := range c.conditions() {
		demands = append(demands, condition.words)
	}
	return []run.Check{{Name: "drafts " + strings.Join(demands, ", ")}}
}

// sift names the items that meet every condition, and says of each other one which it fails first.
func (c *count) sift(items []Item) (found, others []string) {
	conditions := c.conditions()
	for _, item := range items {
		if broken := slices.IndexFunc(conditions, func(c condition) bool { return !c.holds(item) }); broken >= 0 {
			others = append(others, fmt.Sprintf("%s fails at: %s", item, conditions[broken].words))
		} else {
			found = append(found, item.String())
		}
	}
	return found, others
}

func (c *count) Run(_ context.Context, env *check.Env) ([]check.Verdict, error) {
	found, others := c.sift(Read(env.Generation.Files))
	// Deploying a draft that should not have been written does not excuse it.
	deployed, _ := c.sift(Read(env.Generation.Files.Sub(DeployedFolder)))
	written := slices.Clone(found)
	for _, name := range deployed {
		if !slices.Contains(found, name) {
			written = append(written, name+" (deployed)")
		}
	}
	switch {
	case len(found) < c.Min && len(others) > 0:
		return check.Failf("expected %s, found %d; %s", c.bounds(), len(found), check.JoinSome(others, "; ")), nil
	case len(found) < c.Min:
		return check.Failf("expected %s, found %s", c.bounds(), check.ListOrNone(found)), nil
	case c.Max != nil && len(written) > *c.Max:
		return check.Failf("expected %s, found %s", c.bounds(), check.ListOrNone(written)), nil
	}
	return check.Pass(), nil
}
