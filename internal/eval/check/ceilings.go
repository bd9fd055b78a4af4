package check

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"aievals/internal/eval/schema"
	"aievals/internal/run"
)

// Ceilings holds the checks on an answer's length, time and cost.
var Ceilings = []Def{
	Define(func(s Source) *maxChars { return &maxChars{readTarget(s), s.Value.Required("a number").Int(1, 1e9)} }, Def{
		Name: "max_chars", Doc: "The text has at most this many characters, apart from the space around it.",
		Schema: schema.Amount, Column: true, Options: []Option{in},
	}),
	Define(func(s Source) *maxLatency { return &maxLatency{s.Value.Required("a number").Float(0, 1e9)} }, Def{
		Name: "max_latency_ms", Doc: "The answer took at most this long. If that is unknown, the attempt is unscored.",
		Schema: schema.Amount, Column: true,
	}),
	Define(func(s Source) *maxCost { return &maxCost{s.Value.Required("a number").Float(0, 1e9)} }, Def{
		Name: "max_cost_usd", Doc: "The answer cost at most this much. If that is unknown, the attempt is unscored.",
		Schema: schema.Amount, Column: true,
	}),
}

type maxChars struct {
	target
	Most int `json:"most"`
}

func (c *maxChars) Plan() []run.Check {
	return c.plan("max_chars " + strconv.Itoa(c.Most))
}

func (c *maxChars) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return c.examine(env, true, func(text string) string {
		count := utf8.RuneCountInString(strings.TrimSpace(text))
		return When(count > c.Most, fmt.Sprintf("has %d characters, more than %d", count, c.Most))
	}), nil
}

type maxLatency struct {
	Most float64 `json:"most"`
}

func (c *maxLatency) Plan() []run.Check {
	return []run.Check{{Name: "max_latency_ms " + decimal(c.Most)}}
}

func (c *maxLatency) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return atMost(env, env.Generation.Effort.LatencyMS, c.Most, "it took %s ms, more than %s", "max_latency_ms cannot be checked: the answer's latency is unknown")
}

type maxCost struct {
	Most float64 `json:"most"`
}

func (c *maxCost) Plan() []run.Check {
	return []run.Check{{Name: "max_cost_usd " + decimal(c.Most)}}
}

func (c *maxCost) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return atMost(env, env.Generation.Effort.CostUSD, c.Most, "it cost $%s, more than $%s",
		"max_cost_usd cannot be checked: the answer's cost is unknown, for want of a price under `prices` or of reported usage")
}

func atMost(env *Env, got *float64, most float64, over, unknown string) ([]Verdict, error) {
	switch {
	case env.Generation.Surface == "":
		return notChecked(""), nil
	case got == nil:
		return nil, run.Faultf(run.ClassUnsupported, "%s", unknown)
	// A sum of prices may be a rounding error above the figure that it stands for.
	case *got > most*(1+1e-12):
		return Failf(over, decimal(*got), decimal(most)), nil
	}
	return Pass(), nil
}

func decimal(value float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 9, 64), "0"), ".")
}
