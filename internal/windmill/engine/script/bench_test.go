package script_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine/script"
)

// BenchmarkScript sets one sandboxed script beside a bare start of its runtime.
func BenchmarkScript(b *testing.B) {
	for _, c := range []struct{ language, file, source string }{
		{"bun", "main.ts", "export function main() { return 1 }"},
		{"python3", "main.py", "import json\ndef main(): return 1"},
		{"bash", "main.sh", "echo 1"},
	} {
		tools := ready.Languages(b, c.language)
		b.Run(c.language+"/bare", func(b *testing.B) {
			program, err := tools.Runtime(b.Context(), c.language)
			require.NoError(b, err)
			file := filepath.Join(b.TempDir(), c.file)
			require.NoError(b, os.WriteFile(file, []byte(c.source), 0o644))
			for b.Loop() {
				require.NoError(b, exec.Command(program.Path, file).Run())
			}
		})
		for _, mode := range []string{sandbox.ModeBubblewrap, sandbox.ModeLandlock} {
			b.Run(c.language+"/"+mode, func(b *testing.B) {
				session, err := (&script.Runner{Sandbox: ready.Mode(b, mode), Toolchain: tools}).Open(b.Context(), script.World{Offer: everyLanguage})
				require.NoError(b, err)
				defer session.Close()
				for b.Loop() {
					result, err := session.Run(b.Context(), job(c.language, c.source, ``))
					require.NoError(b, err)
					require.True(b, result.Success)
				}
			})
		}
	}
}
