package checks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
	"aievals/internal/windmill/checks"
)

func TestMissingTools(t *testing.T) {
	chat := checks.Chat{Tools: []string{"edit"}, Makes: func(part string) bool { return part == "modules" }}
	for text, want := range map[string][]string{
		"tool_used: Edit":                                               nil,
		"tool_used: [edit, plan, deploy]":                               {"deploy", "plan"},
		"tool_used: plan|edit":                                          nil,
		"tool_used: plan|deploy":                                        {"plan|deploy"},
		"tool_not_used: plan":                                           nil,
		"{tool_used: plan, surface: cli}":                               nil,
		"tool_args: {tool: edit, args: {a: 1}}":                         nil,
		"tool_args: {tool: plan, args: {a: 1}}":                         {"plan"},
		"any_of: [tool_used: plan, contains: a]":                        nil,
		"any_of: [tool_used: a, tool_used: b]":                          {"a|b"},
		"flow_fields: {value.same_worker: true, value.modules.*.id: a}": {"same_worker"},
		"flow_fields: {value.failure_module: {exists: false}}":          nil,
		"{step: failure, flow_fields: {value.type: rawscript}}":         {"failure_module"},
		"contains: preprocessor_module":                                 {"preprocessor_module"},
		"not_contains: preprocessor_module":                             nil,
		"file_exists: f/a/*.schedule.yaml":                              {"schedule"},
	} {
		specs, err := checktest.Parse("- "+text, run.KindFlow, run.SurfaceCLI, run.SurfaceFrontendFlow)
		require.NoError(t, err, text)
		require.Equal(t, want, chat.Missing(specs, run.SurfaceFrontendFlow), text)
	}
}
