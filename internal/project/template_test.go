package project_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals"
	"aievals/internal/eval/score"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func TestPromptTemplateTellsRightFromWrong(t *testing.T) {
	source, err := fs.Sub(aievals.Templates, "templates/prompt")
	require.NoError(t, err)
	project, err := suite.LoadFS(source, nil)
	require.NoError(t, err)
	require.NotEmpty(t, project.Cases)
	for _, c := range project.Cases {
		outcome := func(answer filetree.Tree) run.Outcome {
			result, err := (&score.Scorer{}).Score(t.Context(), c, &run.Generation{Files: answer}, run.Offer{})
			require.NoError(t, err)
			return result.Outcome
		}
		require.False(t, c.RunsCode(), c.ID)
		require.Equal(t, run.OutcomePass, outcome(c.Reference), c.ID)
		require.NotEmpty(t, c.Wrong, c.ID)
		for name, answer := range c.Wrong {
			require.Equal(t, run.OutcomeFail, outcome(answer), "%s: %s", c.ID, name)
		}
	}
}
