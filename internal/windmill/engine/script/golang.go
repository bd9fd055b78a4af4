package script

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill/signature"
)

// goWrapperImports are those of wrappers/main.go.txt.
var goWrapperImports = []string{"encoding/json", "fmt", "os"}

const goBuildScript = `"$0/compile" -p inner -complete -importcfg importcfg -o inner.a inner.go caller.go &&
"$0/compile" -p main -complete -importcfg importcfg -o main.a main.go &&
"$0/link" -s -w -importcfg importcfg -o script main.a`

// goBuild is the program of one source, which a loop would otherwise compile on every turn.
type goBuild struct {
	sync.Mutex
	program string
}

// PrepareGo compiles the part of Go's standard library that every script needs. Scripts do so on first need.
func PrepareGo(ctx context.Context, tools *toolchain.Toolchain) error {
	_, _, err := tools.GoLibrary(ctx, goWrapperImports)
	return err
}

func (j *job) golang() (*launch, error) {
	entry, _ := j.session.goBuilds.LoadOrStore([2]string{j.Entry, j.Content}, &goBuild{})
	build := entry.(*goBuild)
	build.Lock()
	defer build.Unlock()
	if build.program == "" {
		var err error
		if build.program, err = j.compileGo(); err != nil {
			return nil, err
		}
	}
	return &launch{argv: []string{build.program}, readOnly: []string{build.program}, stdin: j.args.JSON(), conclude: j.concludeWrapped}, nil
}

func (j *job) compileGo() (program string, err error) {
	parsed, err := signature.Parse(j.Language, j.Content, j.Entry)
	if err != nil {
		return "", failf("the script does not parse: %v", err)
	}
	if !parsed.HasEntry {
		return "", failf("%s function is missing", j.Entry)
	}
	caller, err := signature.GoCaller(j.Content, j.Entry)
	if err != nil {
		return "", failf("the script does not parse: %v", err)
	}
	imports := append([]string{}, goWrapperImports...)
	for _, imported := range parsed.Imports {
		if first, _, _ := strings.Cut(imported.Path, "/"); strings.Contains(first, ".") {
			return "", j.unavailable("the script imports %q, and only Go's standard library is on offer", imported.Path)
		}
		imports = append(imports, imported.Path)
	}
	config, library, err := j.session.runner.Toolchain.GoLibrary(j.ctx, imports)
	if err != nil {
		return "", err
	}
	dir, err := j.session.folder(j.id)
	if err != nil {
		return "", err
	}
	err = j.write(dir, filetree.Tree{
		"inner.go":  []byte(j.Content),
		"caller.go": []byte(caller),
		"main.go":   wrapper("main.go.txt"),
		"importcfg": []byte(config + "packagefile inner=inner.a\n"),
	})
	if err != nil {
		return "", diskFault(err)
	}
	built, err := j.session.runner.Sandbox.Run(j.ctx, sandbox.Command{
		Argv: []string{"/bin/sh", "-c", goBuildScript, j.runtime.Path}, Dir: dir, MergeOutput: true,
		ReadOnly: append([]string{library}, j.runtime.Files...), Writable: []string{dir}, Limits: sandbox.Limits{Time: 3 * time.Minute},
	})
	switch {
	case err != nil:
		return "", err
	case built.Cap != "":
		return "", capFailure(built.Cap, "compiling the script %s", built.Cause())
	case !built.OK():
		return "", failf("the script does not compile:\n%s", strings.TrimSpace(tail(built.Stdout, errorLogBytes)))
	}
	return filepath.Join(dir, "script"), nil
}
