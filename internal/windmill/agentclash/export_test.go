package agentclash_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/windmill/agentclash"
)

var offer = run.Offer{Languages: agentclash.Languages(), NPM: []string{"lodash@4.17.21"}}

func load(t *testing.T, first string) []*eval.Case {
	t.Helper()
	project, err := suite.LoadFS(fstest.MapFS{
		"cases/a/case.yaml":             {Data: []byte(first)},
		"cases/a/reference/reply.md":    {Data: []byte("SECRET reference")},
		"cases/a/wrong/vague/reply.md":  {Data: []byte("SECRET mistake")},
		"cases/b/case.yaml":             {Data: []byte(flowCase)},
		"cases/b/workspace/f/x/rate.ts": {Data: []byte("export function main() { return 'SECRET code' }")},
	}, nil)
	require.NoError(t, err)
	return project.Cases
}

const (
	textCase = "{id: '007', user_prompt: \"  Indented,\\n\\tand tabbed \\n\", artifact_checks: [contains: SECRET]}"
	flowCase = `{id: rate, category: reuse, difficulty: hard, user_prompt: Get the rate., artifact: {kind: flow, path: f/x/get},
  workspace_context: workspace, artifact_checks: [execute: {expect: SECRET result}]}`
)

func TestThePackHasEachTaskAndNoAnswer(t *testing.T) {
	cases := load(t, textCase)
	export, err := agentclash.New(cases, offer, []byte("program"))
	require.NoError(t, err)
	require.NotContains(t, string(export.Files[agentclash.PackFile]), "SECRET")

	var pack struct {
		Version struct {
			Sandbox    map[string]any
			ToolPolicy map[string]any `yaml:"tool_policy"`
		}
		Tools      map[string][]string
		Challenges []map[string]string
		InputSets  []struct {
			Key   any
			Cases []struct {
				ChallengeKey string `yaml:"challenge_key"`
				Payload      map[string]string
			}
		} `yaml:"input_sets"`
	}
	require.NoError(t, yaml.Unmarshal(export.Files[agentclash.PackFile], &pack))
	require.Equal(t, map[string]any{"network_access": false, "sandbox_template_id": export.Name}, pack.Version.Sandbox)
	require.Equal(t, false, pack.Version.ToolPolicy["allow_shell"])
	require.Equal(t, map[string][]string{"allowed": {"write_file"}}, pack.Tools)
	require.Len(t, pack.InputSets, 2)
	for i, want := range [][2]string{{"general", "medium"}, {"reuse", "hard"}} {
		challenge, set := pack.Challenges[i], pack.InputSets[i]
		require.Equal(t, want, [2]string{challenge["category"], challenge["difficulty"]})
		require.Equal(t, cases[i].ID, set.Key)
		require.Len(t, set.Cases, 1)
		require.Equal(t, challenge["key"], set.Cases[0].ChallengeKey)
		require.Equal(t, oneshot.UserMessage(cases[i].Brief(), offer), set.Cases[0].Payload["task"])
	}

	bundle, err := eval.Unpack(export.Files["template/scorer/bundle.json.gz"])
	require.NoError(t, err)
	require.Equal(t, eval.Version(cases), eval.Version(bundle.Cases))
	require.Empty(t, bundle.Case("007").Wrong)
	require.NotEmpty(t, cases[0].Wrong)
	require.Contains(t, string(export.Files["template/scorer/ai-evals.yaml"]), "lodash@4.17.21")
}

func TestTheNameFollowsFromWhatScores(t *testing.T) {
	name := func(first, program string) string {
		export, err := agentclash.New(load(t, first), offer, []byte(program))
		require.NoError(t, err)
		return export.Name
	}
	require.Regexp(t, `^ai-evals-[0-9a-f]{12}$`, name(textCase, "one"))
	require.Equal(t, name(textCase, "one"), name(textCase, "one"))
	require.NotEqual(t, name(textCase, "one"), name(textCase, "two"))
	require.NotEqual(t, name(textCase, "one"), name("{id: '007', user_prompt: Hi, artifact_checks: [contains: x]}", "one"))
}

func TestACaseThatCouldNotBeScoredIsRefused(t *testing.T) {
	for first, want := range map[string]string{
		"{id: a, user_prompt: Hi, judge_rubric: [It is polite.]}":                       "cases/a/case.yaml:1: case a has only a rubric",
		"{id: a, user_prompt: Hi, artifact: {kind: script, path: f/x/a, language: go}}": "cases/a/case.yaml:1: case a needs go",
	} {
		_, err := agentclash.New(load(t, first), offer, nil)
		require.ErrorAs(t, err, new(*input.Error))
		require.ErrorContains(t, err, want)
	}
}
