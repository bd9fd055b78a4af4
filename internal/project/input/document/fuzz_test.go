package document_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e3,"\ud800\"",null,true],"a":{}}`, "a: &x [0o7, .inf, ~]\nb: {<<: *x}", "c: !inline a.ts\nd: |+\n  x\n\n", "? 1\n: 0x1F", "\ufeff[]"} {
		f.Add([]byte(seed))
	}
	plain := func(t *testing.T, data []byte) (value any) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&value), "%s", data)
		return value
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := document.Parse(data)
		if err != nil {
			require.IsType(t, &document.SyntaxError{}, err)
			return
		}
		got := plain(t, value.JSON())
		if json.Valid(data) {
			require.Equal(t, plain(t, data), got, "the standard library reads it otherwise")
		}
		back, err := document.Parse(value.YAML())
		require.NoError(t, err)
		require.Equal(t, got, plain(t, back.JSON()))
	})
}
