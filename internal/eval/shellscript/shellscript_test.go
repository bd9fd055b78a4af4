package shellscript

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzCommandsIn holds that whatever an agent ran can be read, and hides no command that stands before it.
func FuzzCommandsIn(f *testing.F) {
	for _, seed := range []string{`timeout 5 env A=1 bash -lc "a 'b' | c"`, "cat <<E\nx\nE\n", "if a; then $(b) & fi # c", "sh -c", "'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		commands := CommandsIn("first\n" + script)
		require.NotEmpty(t, commands)
		require.Regexp(t, "^first", commands[0])
	})
}
