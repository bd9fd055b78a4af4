package match_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/windmill/match"
)

// FuzzPath holds that a value matches itself, whatever a path loosens.
func FuzzPath(f *testing.F) {
	for _, seed := range []string{"items[0].id", "items.*.id", "**.id", `$["a.b"][*]`, "$"} {
		f.Add(seed, []byte(`{"items": [{"id": 1.0}, {"id": [2e3, "x"]}], "a.b": [null]}`))
	}
	f.Fuzz(func(t *testing.T, text string, value []byte) {
		path, err := match.ParsePath(text)
		if err != nil || !json.Valid(value) {
			return
		}
		require.Empty(t, match.Diff("", value, value, match.Options{Ignore: []match.Path{path}}))
		require.Empty(t, match.Diff("", value, value, match.Options{AnyOrder: []match.Path{path}, Tolerance: "0.5"}))
	})
}
