package program_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// Compiling the dependencies for a second system takes minutes. Types alone show where our code uses a name that only Linux has.
func TestTheProgramsTypeCheckForMacOS(t *testing.T) {
	repository, err := filepath.Abs("../../..")
	require.NoError(t, err)
	loaded, err := packages.Load(&packages.Config{
		Mode:       packages.NeedName | packages.NeedModule | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
		Dir:        repository,
		Env:        append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0", "GOPROXY=off"),
		BuildFlags: []string{"-race=false"},
		ParseFile: func(positions *token.FileSet, name string, source []byte) (*ast.File, error) {
			file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
			if err == nil && !strings.HasPrefix(name, repository+string(filepath.Separator)) {
				dropFunctionBodies(file)
			}
			return file, err
		},
	}, "./cmd/...", "./internal/...")
	require.NoError(t, err)
	var checked []string
	for each := range packages.Postorder(loaded) {
		if each.Module != nil && each.Module.Main {
			checked = append(checked, each.PkgPath)
			assert.Empty(t, each.Errors, each.PkgPath)
		}
	}
	require.Contains(t, checked, "aievals/internal/sandbox")
}

func dropFunctionBodies(file *ast.File) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
}
