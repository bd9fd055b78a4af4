package evaluator_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/engine"
	"aievals/internal/engine/embedded/evaluator"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/expression"
)

func TestOneEvaluationHasATimeLimit(t *testing.T) {
	e := evaluator.New(ready.Sandbox(t), evaluator.Limits{Time: 50 * time.Millisecond, Memory: 512 << 20, Value: 1 << 20})
	_, err := e.Evaluate(t.Context(), expression.Program("for (;;) {}"), evaluator.Scope{})
	require.Equal(t, &evaluator.CapError{Cap: engine.CapTime, Cause: "reached the time limit (timeout after 50ms)"}, err)
}

func TestItGoesOnAfterAValueTooLargeToRead(t *testing.T) {
	e := evaluator.New(ready.Sandbox(t), evaluator.Limits{Time: 10 * time.Minute, Memory: 512 << 20, Value: 1 << 16})
	_, err := e.Evaluate(t.Context(), expression.Program(`"x".repeat(1 << 18)`), evaluator.Scope{})
	var reached *evaluator.CapError
	require.ErrorAs(t, err, &reached)
	require.Equal(t, engine.CapOutput, reached.Cap)

	value, err := e.Evaluate(t.Context(), expression.Program(`["<", 1 + 1]`), evaluator.Scope{})
	require.NoError(t, err)
	require.Equal(t, `["<",2]`, string(value))
}
