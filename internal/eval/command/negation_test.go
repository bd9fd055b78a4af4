package command_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
)

func TestANegatedCommandCanFail(t *testing.T) {
	t.Parallel()
	env := checktest.Runnable(t, run.KindText, map[string]string{run.ReplyFile: "sorry"})
	require.Equal(t, "--++", checktest.Outcomes(t, env, `command: ["! grep -q sorry reply.md; true", "! cat <<E | grep a\na\nE\ntrue",
  "! grep -q other reply.md\ntrue", "! cat <<E | grep b\na\nE\ntrue"]`))

	specs, err := checktest.Parse(`command: "! grep -q sorry replie.md"`, run.KindText)
	require.NoError(t, err)
	_, err = check.Run(t.Context(), specs, env)
	require.ErrorContains(t, err, "cannot start: grep: replie.md")
}
