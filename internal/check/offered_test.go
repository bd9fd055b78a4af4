package check_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/check"
	"aievals/internal/run"
)

func TestMissingTools(t *testing.T) {
	for text, want := range map[string][]string{
		"tool_used: Edit":                        nil,
		"tool_used: [edit, plan, deploy]":        {"deploy", "plan"},
		"tool_used: plan|edit":                   nil,
		"tool_used: plan|deploy":                 {"plan|deploy"},
		"tool_not_used: plan":                    nil,
		"{tool_used: plan, surface: cli}":        nil,
		"tool_args: {tool: edit, args: {a: 1}}":  nil,
		"tool_args: {tool: plan, args: {a: 1}}":  {"plan"},
		"any_of: [tool_used: plan, contains: a]": nil,
		"any_of: [tool_used: a, tool_used: b]":   {"a|b"},
	} {
		specs, err := parseChecks("- "+text, run.KindFlow, run.SurfaceCLI, run.SurfaceFrontendFlow)
		require.NoError(t, err, text)
		require.Equal(t, want, check.MissingTools(specs, run.SurfaceFrontendFlow, []string{"edit"}), text)
	}
}
