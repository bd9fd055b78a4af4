package evaluator_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded/evaluator"
	"aievals/internal/windmill/expression"
)

func TestOneEvaluationHasATimeLimit(t *testing.T) {
	e := evaluator.New(ready.Sandbox(t), evaluator.Limits{Memory: 512 << 20, Value: 1 << 20})
	_, _, err := e.Evaluate(t.Context(), expression.Program("for (;;) {}"), evaluator.Scope{}, 50*time.Millisecond)
	require.Equal(t, &evaluator.CapError{Cap: engine.CapTime, Cause: "reached the time limit (timeout after 50ms)"}, err)
}

func TestItGoesOnAfterAValueTooLargeToRead(t *testing.T) {
	e := evaluator.New(ready.Sandbox(t), evaluator.Limits{Memory: 512 << 20, Value: 1 << 16})
	_, _, err := e.Evaluate(t.Context(), expression.Program(`"x".repeat(1 << 18)`), evaluator.Scope{}, time.Minute)
	var reached *evaluator.CapError
	require.ErrorAs(t, err, &reached)
	require.Equal(t, engine.CapOutput, reached.Cap)

	value, _, err := e.Evaluate(t.Context(), expression.Program(`["<", 1 + 1]`), evaluator.Scope{}, time.Minute)
	require.NoError(t, err)
	require.Equal(t, `["<",2]`, string(value))
}
