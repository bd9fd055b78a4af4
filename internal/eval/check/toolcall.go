package check

import (
	"context"
	"fmt"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
)

// toolArgs requires a call of a tool whose arguments meet the rules; with Every, all its calls must.
type toolArgs struct {
	traced
	Tool  string     `json:"tool"`
	Rules FieldRules `json:"rules"`
	Every bool       `json:"every,omitempty"`
}

func readToolArgs(s Source) *toolArgs {
	v := s.Value.Required("a mapping with tool and args").Map("tool", "args", "every")
	return &toolArgs{readToolSurfaces(s), v.Get("tool").Required("a tool's name").Word(), ReadFieldRules(v.Get("args")), v.Get("every").Bool()}
}

func (c *toolArgs) Plan() []run.Check {
	return []run.Check{{Name: fmt.Sprintf("tool_args %s%s: %s", When(c.Every, "of every "), c.Tool, c.Rules)}}
}

func (c *toolArgs) Run(_ context.Context, env *Env) ([]Verdict, error) {
	var faults []string
	calls := 0
	for _, message := range run.Fresh(env.Generation.Transcript) {
		for _, call := range message.ToolCalls {
			if !strings.EqualFold(call.Name, c.Tool) {
				continue
			}
			calls++
			if arguments, err := document.ParseJSON([]byte(call.Arguments)); err != nil {
				faults = append(faults, fmt.Sprintf("call %d: its arguments are not JSON", calls))
			} else if fault := c.Rules.Fault(arguments); fault != "" {
				faults = append(faults, fmt.Sprintf("call %d: %s", calls, fault))
			}
		}
	}
	if calls == 0 {
		return c.judge(env, false, describeUsed("tool", env.Generation.Trace.Tools)), nil
	}
	return c.judge(env, len(faults) == 0 || !c.Every && len(faults) < calls, JoinSome(faults, "; ")), nil
}
