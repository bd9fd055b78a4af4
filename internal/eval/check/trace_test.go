package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
)

func TestTraceChecks(t *testing.T) {
	trace := run.Trace{
		Tools: []string{"Skill", "Bash"}, Skills: []string{"early", "late"}, SkillsBeforeEdit: []string{"early"},
		Commands: []string{"cd f && DEBUG=1 wmill  flow new x | tee log # wmill job list", "cat > README <<'E'\nwmill sync push\nE", "rm -rf ("},
	}
	for _, test := range []struct{ check, failure string }{
		{"skill_used: late", ""},
		{"skill_used: other", "it used early, late"},
		{"{skill_used: early, before_first_edit: true}", ""},
		{"{skill_used: late, before_first_edit: true}", "it changed a file before it had read the skill"},
		{"skill_not_used: other", ""},
		{"skill_not_used: late", "it used early, late"},
		{"tool_used: exec_command | bash", ""},
		{"tool_used: Write", "it used Bash, Skill"},
		{"{tool_used: set_flow_json, surface: frontend-flow}", ""},
		{"tool_not_used: bash", "it used Bash"},
		{"command_run: ^wmill flow new", ""},
		{`command_run: 'x \| tee'`, ""},
		{"command_run: wmill lint", "no command matches, of the 3 that it ran"},
		{"command_not_run: wmill (sync|job)", ""},
		{"command_not_run: ^tee", `it ran "tee log"`},
		{"command_not_run: ^rm", `it ran "rm -rf ("`},
	} {
		specs, err := checktest.Parse("- "+test.check, run.KindFiles, run.SurfaceCLI, run.SurfaceFrontendFlow)
		require.NoError(t, err)
		for _, surface := range []run.Surface{run.SurfaceCLI, run.SurfaceOneshot, ""} {
			result := runStored(t, specs, run.KindFiles, &run.Generation{Surface: surface, Trace: trace})[0]
			if surface == run.SurfaceCLI && test.failure != "" {
				require.Equal(t, []any{false, test.failure}, []any{result.Passed, result.Detail}, test.check)
				continue
			}
			require.True(t, result.Passed, test.check)
			require.Equal(t, surface != run.SurfaceCLI || strings.Contains(test.check, "surface:"), strings.HasPrefix(result.Detail, "not checked"), test.check)
			require.Equal(t, result.Detail != "", result.NotChecked, test.check)
			require.Equal(t, result.NotChecked, check.NotReachedOn(surface, specs)[0].NotChecked, test.check)
		}
	}
}

func TestTraceChecksThatCouldNeverApplyAreRefused(t *testing.T) {
	for _, text := range []string{"- skill_used: a", "- tool_not_used: a", "- command_not_run: a", "- {tool_used: a, surface: cli}"} {
		_, err := checktest.Parse(text, run.KindFiles, run.SurfaceOneshot)
		require.ErrorContains(t, err, "this would never be checked", text)
	}
}

func TestACommandIsFoundBehindWhatLaunchesIt(t *testing.T) {
	specs, err := checktest.Parse("- command_run: ^wmill sync push", run.KindFiles, run.SurfaceCLI)
	require.NoError(t, err)
	for script, ran := range map[string]bool{
		"timeout 60 wmill sync push --yes 2>&1 | tail":          true,
		`env -i A="b c" nohup npx -y wmill sync push &`:         true,
		`timeout -k 1 5s /bin/bash -lc 'cd f; wmill sync push'`: true,
		`sh -c "cd \"$HOME\" && wmill sync push"`:               true,
		"timeout 60 echo wmill sync push":                       false,
		`bash -c 'echo "wmill sync push"'`:                      false,
		"grep -c 'wmill sync push' README; env; bash -c":        false,
	} {
		generation := &run.Generation{Surface: run.SurfaceCLI, Trace: run.Trace{Commands: []string{script}}}
		require.Equal(t, ran, runStored(t, specs, run.KindFiles, generation)[0].Passed, script)
	}
}

func TestAnAlternativeThatWasNotCheckedPassesNothing(t *testing.T) {
	specs, err := checktest.Parse("- any_of: [skill_used: write-flow, {tool_used: get_instructions, surface: frontend-flow}]",
		run.KindFiles, run.SurfaceCLI, run.SurfaceFrontendFlow)
	require.NoError(t, err)
	for surface, applies := range map[run.Surface]bool{run.SurfaceCLI: true, run.SurfaceFrontendFlow: true, run.SurfaceOneshot: false, "": false} {
		idle := runStored(t, specs, run.KindFiles, &run.Generation{Surface: surface})[0]
		require.Equal(t, []bool{!applies, !applies}, []bool{idle.Passed, idle.NotChecked}, surface)
		require.Equal(t, !applies, check.NotReachedOn(surface, specs)[0].NotChecked, surface)
		trace := run.Trace{Skills: []string{"write-flow"}, Tools: []string{"get_instructions"}}
		require.True(t, runStored(t, specs, run.KindFiles, &run.Generation{Surface: surface, Trace: trace})[0].Passed, surface)
	}

	specs, err = checktest.Parse("- any_of: [skill_used: write-flow, file_exists: notes.md]", run.KindFiles, run.SurfaceCLI)
	require.NoError(t, err)
	require.False(t, runStored(t, specs, run.KindFiles, &run.Generation{Surface: run.SurfaceOneshot})[0].Passed)
	require.True(t, runStored(t, specs, run.KindFiles, &run.Generation{})[0].NotChecked)
}

func TestToolArguments(t *testing.T) {
	env := checktest.Env(t, run.KindFiles, nil)
	env.Generation.Surface = run.SurfaceFrontendFlow
	env.Generation.Transcript = []run.Message{{Role: run.RoleAssistant, ToolCalls: []run.ToolCall{
		{Name: "save", Arguments: `{"path": "tmp/x", "config": {"tags": ["blue"]}}`},
		{Name: "save", Arguments: `{"path": "f/x"}`},
		{Name: "torn", Arguments: `{"path`},
	}}}
	require.Equal(t, "+-++---", checktest.Outcomes(t, env, `tool_args:
  - {tool: save, args: {path: {regex: ^f/}}}
  - {tool: save, args: {path: {regex: ^f/}}, every: true}
  - {tool: save, args: {path: {regex: /x$}}, every: true}
  - {tool: save, args: {config.tags: {regex: blue}}}
  - {tool: save, args: {config.tags: {regex: blue}, path: f/x}}
  - {tool: torn, args: {path: {exists: false}}}
  - {tool: never, args: {path: {exists: false}}, every: true}`))
}

func TestMentions(t *testing.T) {
	env := checktest.Env(t, run.KindFiles, nil)
	const checks = `[{mentions: [test, BUILD]}, {mentions: [test, build], in_order: true}, {mentions: [build, test], in_order: true},
  {mentions: secret}, {not_mentions: deploy}, {not_mentions: [deploy, test], ignore_negated: true}]`
	require.Equal(t, "+++++++", checktest.Outcomes(t, env, checks), "there is no trace")
	env.Generation.Transcript = []run.Message{
		{Role: run.RoleUser, Text: "secret"}, {Role: run.RoleAssistant, Text: "First Build."}, {Role: run.RoleTool, Text: "secret"},
		{Role: run.RoleAssistant, Text: "Do **not** run `deploy`. Never test blindly, but test."},
	}
	require.Equal(t, "+-+--+-", checktest.Outcomes(t, env, checks))
	require.Equal(t, "+-", checktest.Outcomes(t, checktest.Env(t, run.KindText, map[string]string{run.ReplyFile: "Yes"}), `[{mentions: "yes"}, {mentions: "no"}]`))
}
