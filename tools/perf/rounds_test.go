package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestShortTrialsTakeTurnsAndGiveTheirMedian(t *testing.T) {
	t.Parallel()
	seconds := map[string][]float64{"a": {9, 1, 20, 2, 3}, "b": {4, 4, 8, 5, 7}, "L": {16}, "F": {1}}
	var order strings.Builder
	medians, err := (&bench{shrink: 1}).inTurns([]string{"a", "L", "F", "b"}, func(name string) (usage, error) {
		order.WriteString(name)
		if len(seconds[name]) == 0 {
			return usage{}, errors.New(name + " broke")
		}
		next := seconds[name][0]
		seconds[name] = seconds[name][1:]
		return usage{next, 2 * next, 100 - next}, nil
	})
	require.EqualError(t, err, "F broke")
	require.Equal(t, "aLFb"+"aFb"+"ab"+"ab"+"ab", order.String())
	require.Equal(t, took{"a": {3, 6, 97}, "b": {5, 10, 95}, "L": {16, 32, 84}}, medians)
}
