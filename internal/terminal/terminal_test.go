package terminal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/terminal"
)

func TestEscapesStayText(t *testing.T) {
	require.Equal(t, `\x1b[2Jhi\x0d\x9b\u202e`+"\n\tok", terminal.Safe("\x1b[2Jhi\r\u009b\u202e\r\n\tok"))
	require.Equal(t, "a b…", terminal.Line(" a\n b cdef", 4))
}

func TestFiguresDoNotRoundIntoAFalseClaim(t *testing.T) {
	for want, got := range map[string]string{
		"n/a":        terminal.Percent(nil),
		"<1%":        terminal.Percent(new(0.001)),
		">99%":       terminal.Percent(new(0.999)),
		"100%":       terminal.Percent(new(1.0)),
		"63%":        terminal.Percent(new(0.625)),
		"$0":         terminal.USD(new(0.0)),
		"$0.0000412": terminal.USD(new(0.00004123)),
		"$12.35":     terminal.USD(new(12.346)),
		"1.5 s":      terminal.Milliseconds(new(1500.0)),
	} {
		require.Equal(t, want, got)
	}
}

func TestTableAlignsWideCharacters(t *testing.T) {
	var out strings.Builder
	require.NoError(t, terminal.Table(&out, []string{"CASE", "N"}, [][]string{{"日本語", "1"}, {"a\nb", "22"}}))
	require.Equal(t, "CASE    N\n日本語  1\na b     22\n", out.String())
}
