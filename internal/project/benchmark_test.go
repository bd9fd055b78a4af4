package project_test

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals"
	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/project/config"
	"aievals/internal/project/suite"
	"aievals/internal/run"
)

// These tests hold the built-in cases to the rules in docs/windmill/benchmark.md. They run no code: internal/cli verifies
// the answers.

func builtIn(t *testing.T, tags ...string) (*suite.Project, []*eval.Case) {
	t.Helper()
	project, err := suite.LoadFS(aievals.Windmill, nil)
	require.NoError(t, err)
	cases, err := project.Select(config.Selection{Tags: tags})
	require.NoError(t, err)
	return project, cases
}

func tagged(tag string) func(*eval.Case) bool {
	return func(c *eval.Case) bool { return slices.Contains(c.Tags, tag) }
}

func TestEveryBuiltInCaseCanTellRightFromWrong(t *testing.T) {
	_, cases := builtIn(t)
	for _, c := range cases {
		others := slices.DeleteFunc([]string{"core", "bench", "advanced", "frontier"}, func(tag string) bool { return tagged(tag)(c) })
		require.Len(t, others, 3, "%s must be in one of the four suites", c.ID)
		require.NotEmpty(t, c.Difficulty, c.ID)
		require.NotEmpty(t, c.Reference, c.ID)

		inputs := 0
		for _, spec := range c.Checks {
			for _, check := range spec.Checker.Plan() {
				if check.Stage == run.StageOutputMatch {
					inputs++
				}
			}
		}
		require.GreaterOrEqual(t, inputs, 3, "a constant could pass %s", c.ID)

		var layers []int
		for name := range c.Wrong {
			if layer := c.FailingLayer(name); layer != run.LayerJudge {
				layers = append(layers, layer)
			}
		}
		require.GreaterOrEqual(t, len(layers), 2, "%s needs two wrong answers that fail without a judge", c.ID)
		require.Contains(t, layers, run.LayerTask, "no wrong answer of %s reaches its checks", c.ID)
	}
}

func TestCoreCoversItsCategories(t *testing.T) {
	_, cases := builtIn(t, "core")
	categories := map[string][]*eval.Case{}
	for _, c := range cases {
		categories[c.Category] = append(categories[c.Category], c)
	}
	require.ElementsMatch(t, []string{
		"script-create", "script-modify", "flow-create", "flow-modify", "app-create", "app-modify",
		"workspace-reuse", "datatables", "constraints", "regressions",
	}, slices.Collect(maps.Keys(categories)))
	for name, members := range categories {
		require.Len(t, members, 3, name)
		require.True(t, slices.ContainsFunc(members, func(c *eval.Case) bool { return c.Difficulty == "easy" }), "%s has no easy case", name)
		require.True(t, slices.ContainsFunc(members, tagged("ambiguous")), "%s has no ambiguous case", name)
	}
	for _, c := range categories["regressions"] {
		file, _, _ := strings.Cut(c.Source, ":")
		text, err := fs.ReadFile(aievals.Windmill, file)
		require.NoError(t, err)
		require.Regexp(t, `(?m)^# Seen in https://`, string(text), c.ID)
	}
}

// With an ambiguous case in each category, a third of the suite thus has a second right answer.
func TestAnAmbiguousCaseAcceptsASecondReading(t *testing.T) {
	_, cases := builtIn(t, "ambiguous")
	for _, c := range cases {
		require.NotEmpty(t, c.Right, c.ID)
		for name, answer := range c.Right {
			require.NotEqual(t, c.Reference, answer, "%s: %s", c.ID, name)
		}
	}
}

func TestCoreRunsWhereverItCan(t *testing.T) {
	surfaces := map[run.Kind][]run.Surface{
		run.KindScript: {run.SurfaceOneshot, run.SurfaceFrontendScript, run.SurfaceCLI},
		run.KindFlow:   {run.SurfaceOneshot, run.SurfaceFrontendFlow, run.SurfaceCLI},
		run.KindApp:    {run.SurfaceFrontendApp, run.SurfaceCLI},
	}
	languageNames := map[string]string{"bun": "TypeScript", "python3": "Python", "bash": "Bash"}
	_, cases := builtIn(t, "core")
	for _, c := range cases {
		require.ElementsMatch(t, append(surfaces[c.Artifact.Kind], run.SurfaceFrontendGlobal), c.Surfaces, c.ID)
		if len(c.Initial) == 0 {
			require.Contains(t, c.UserPrompt, c.Artifact.Path, "an agent has only the prompt to tell it where %s goes", c.ID)
			require.Contains(t, c.UserPrompt, languageNames[c.Artifact.Language], "or in which language to write %s", c.ID)
		}
		if c.Artifact.Kind == run.KindApp {
			require.NotEmpty(t, c.Rubric, "nothing runs the page of %s", c.ID)
		}
	}
}

func TestSmokeNeedsNoJudgeAgentOrDatabase(t *testing.T) {
	_, cases := builtIn(t, "smoke")
	require.Len(t, cases, 8)
	for _, c := range cases {
		require.Contains(t, c.Tags, "core", c.ID)
		require.Contains(t, c.Surfaces, run.SurfaceOneshot, c.ID)
		require.Empty(t, c.Rubric, c.ID)
		require.NotEqual(t, "datatables", c.Category, c.ID)
	}
}

func TestEverySurfaceHasACandidateVariant(t *testing.T) {
	project, _ := builtIn(t)
	for _, surface := range eval.SurfaceNames(func(s *eval.Surface) bool { return !s.NoModel }) {
		require.True(t, slices.ContainsFunc(project.Variants, func(v eval.Variant) bool {
			return v.Surface == surface && v.Name != run.Baseline
		}), surface)
	}
}

func TestBenchIsSingleShotFlowsThatASmallModelCanTake(t *testing.T) {
	_, cases := builtIn(t, "bench")
	offer := run.Offer{Languages: []string{"bun", "python3", "bash", "deno", "go"}}
	difficulties, withSecondAnswer := map[string]int{}, 0
	for _, c := range cases {
		difficulties[c.Difficulty]++
		if len(c.Right) > 0 {
			withSecondAnswer++
		}
		require.Equal(t, []run.Surface{run.SurfaceOneshot}, c.Surfaces, c.ID)
		require.Equal(t, run.KindFlow, c.Artifact.Kind, c.ID)
		require.Empty(t, c.Rubric, c.ID)
		require.Less(t, len(oneshot.UserMessage(c.Brief(), offer)), 6000, c.ID)
	}
	require.Equal(t, map[string]int{"easy": 6, "medium": 6, "hard": 6}, difficulties)
	require.GreaterOrEqual(t, withSecondAnswer, 6)
}

func TestAHardCaseHasTwoRightAnswersAndABlindOne(t *testing.T) {
	_, cases := builtIn(t, "advanced", "frontier")
	for _, c := range cases {
		suite, _, _ := strings.Cut(c.ID, "-")
		require.Contains(t, c.Tags, suite, c.ID)
		require.NotEqual(t, c.Right["blind"] == nil, c.Wrong["blind"] == nil, "%s needs right/blind or wrong/blind", c.ID)
		require.NotEmpty(t, c.Right, c.ID)
		for name, answer := range c.Right {
			require.NotEqual(t, c.Reference, answer, "%s: %s", c.ID, name)
		}
	}
}

// The blind answers are the manual's measure of the suite, and verify holds each to the folder that it is in.
func TestAStrongModelFailsMuchOfFrontier(t *testing.T) {
	_, cases := builtIn(t, "frontier")
	passed := 0
	for _, c := range cases {
		if c.Right["blind"] != nil {
			passed++
		}
	}
	require.GreaterOrEqual(t, len(cases), 24)
	require.LessOrEqual(t, float64(passed)/float64(len(cases)), 0.6)
}
