package document_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
)

func TestStoredIsWhatPostgreSQLGivesBack(t *testing.T) {
	t.Parallel()
	for given, want := range map[string]string{
		`{"zz":1,"b":[{"é":1,"z":2,"ab":3}],"aaa":null}`:    `{"b":[{"z":2,"ab":3,"é":1}],"zz":1,"aaa":null}`,
		`[1.0,1e2,1.50E+1,-25e-3,1.234e1,9007199254740993]`: `[1.0,100,15.0,-0.025,12.34,9007199254740993]`,
	} {
		value, err := document.ParseJSON([]byte(given))
		require.NoError(t, err)
		require.Equal(t, want, string(value.Stored().JSON()))
		require.Equal(t, given, string(value.JSON()), "the original is left alone")
	}
}

func TestStoredDoesNotSpellOutAHugeExponent(t *testing.T) {
	t.Parallel()
	value, err := document.ParseJSON([]byte(`1e999999999`))
	require.NoError(t, err)
	require.Equal(t, `1e999999999`, string(value.Stored().JSON()))
}
