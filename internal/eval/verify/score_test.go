package verify

import (
	"log/slog"
	"testing"

	"aievals/internal/project"
	"aievals/internal/run/filetree"

	"github.com/stretchr/testify/require"
)

func TestScoreFindsACaseHoweverItsAccentsAreEncoded(t *testing.T) {
	const decomposed = "cafe\u0301"
	dir := t.TempDir()
	require.NoError(t, filetree.Tree{"cases/a.yaml": []byte("{id: " + decomposed + ", user_prompt: Hi, artifact_checks: [{contains: a}]}")}.Write(dir))
	p, err := project.Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	c, err := caseToScore(p, ScoreRequest{CaseID: decomposed})
	require.NoError(t, err)
	require.Equal(t, "caf\u00e9", c.ID)
}
