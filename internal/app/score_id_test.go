package app

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestScoreFindsACaseHoweverItsAccentsAreEncoded(t *testing.T) {
	const decomposed = "cafe\u0301"
	dir := t.TempDir()
	require.NoError(t, writeNew(filepath.Join(dir, "cases", "a.yaml"), []byte("{id: "+decomposed+", user_prompt: Hi, artifact_checks: [{contains: a}]}")))
	project, err := Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	c, err := project.caseToScore(ScoreRequest{CaseID: decomposed})
	require.NoError(t, err)
	require.Equal(t, "caf\u00e9", c.ID)
}
