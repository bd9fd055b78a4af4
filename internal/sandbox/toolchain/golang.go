package toolchain

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Go finds the Go toolchain. The Program's Path is the folder that holds compile and link.
func (t *Toolchain) Go(ctx context.Context) (Program, error) {
	return t.golang.find(ctx, "go", func(ctx context.Context, _ string) (Program, error) {
		answer, err := t.goCommand(ctx, "env", "GOTOOLDIR", "GOVERSION")
		tools, version, _ := strings.Cut(answer, "\n")
		return Program{Path: tools, Version: strings.TrimPrefix(version, "go"), Files: []string{tools}}, err
	})
}

// GoLibrary compiles packages of Go's standard library into the cache, and returns the -importcfg file's text for them
// and their dependencies, and the folder that it refers to. Names that are not in the library are left out.
//
// With that, untrusted code is built by compile and link alone, and never writes to a cache that others read. The
// user's own build cache is of no use: it may hold ai-evals itself.
func (t *Toolchain) GoLibrary(ctx context.Context, imports []string) (config, folder string, err error) {
	program, err := t.Go(ctx)
	if err != nil {
		return "", "", err
	}
	index, err := t.Cached(ctx, "go-index", program.Version, func(ctx context.Context, dir string) error {
		t.say("Compiling the standard library of Go %s into %s (each package once)", program.Version, t.options.Cache)
		names, err := t.goCommand(ctx, "list", "std")
		if err != nil {
			return unsupported("cannot list Go's standard library: %v", err)
		}
		return os.WriteFile(filepath.Join(dir, "std"), []byte(names), 0o644)
	})
	if err != nil {
		return "", "", err
	}
	names, err := os.ReadFile(filepath.Join(index, "std"))
	if err != nil {
		return "", "", err
	}
	args := []string{"list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "runtime"}
	for name := range strings.FieldsSeq(string(names)) {
		if parts := strings.Split(name, "/"); slices.Contains(imports, name) && !slices.Contains(parts, "internal") && parts[0] != "vendor" {
			args = append(args, name)
		}
	}
	if config, err = t.goCommand(ctx, args...); err != nil {
		if ctx.Err() != nil {
			return "", "", context.Cause(ctx)
		}
		return "", "", unsupported("cannot compile Go's standard library: %v", err)
	}
	return config + "\n", t.goCache(), nil
}

func (t *Toolchain) goCache() string {
	return filepath.Join(t.options.Cache, "go-build")
}

func (t *Toolchain) goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	// Outside any module, and with none of the user's settings for builds.
	cmd.Dir = "/"
	cmd.Env = append(os.Environ(), "GOENV=off", "GOFLAGS=", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0",
		"GOOS=", "GOARCH=", "GOAMD64=", "GOARM64=", "GOEXPERIMENT=", "GOCACHEPROG=", "GOCACHE="+t.goCache())
	return outputOf(cmd)
}
