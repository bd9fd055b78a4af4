package evaluator_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox/memo"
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

func TestAMemoServesOnlyWhileTheAnswersAreTheSame(t *testing.T) {
	e := evaluator.New(ready.Sandbox(t), evaluator.Limits{Memory: 512 << 20, Value: 1 << 16})
	ctx, _ := memo.With(t.Context(), &memo.Memo{})
	sum := func(b string) (string, time.Duration) {
		value, took, err := e.Evaluate(ctx, expression.Program("a + b"), evaluator.Scope{
			Globals: []string{"a", "b"},
			Answer: func(_ evaluator.Lookup, key string) (json.RawMessage, error) {
				return json.RawMessage(map[string]string{"a": "1", "b": b}[key]), nil
			},
		}, time.Minute)
		require.NoError(t, err)
		return string(value), took
	}
	// Real runs do not take the same nanoseconds three times in a row.
	require.Eventually(t, func() bool {
		_, first := sum("2")
		_, second := sum("2")
		_, third := sum("2")
		return first == second && second == third
	}, time.Minute, 50*time.Millisecond)
	for b, want := range map[string]string{"2": "3", "5": "6"} {
		got, _ := sum(b)
		require.Equal(t, want, got)
	}
}
