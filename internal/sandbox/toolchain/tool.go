package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Tool is a set of pinned packages that are installed together, from npm or from PyPI but not both.
type Tool struct {
	// Name and Version are what users read, and begin the name of its folder.
	Name, Version string
	// Purpose completes "needed for …".
	Purpose string
	// OnDemand keeps it out of a plain `setup`, because most runs do not need it.
	OnDemand bool

	// NPM packages are installed in the folder's node_modules, PyPI packages in the folder itself.
	NPM, PyPI []Package
	// Alone leaves out the npm packages' peer and optional dependencies.
	Alone bool
	// Bare leaves out all of their dependencies.
	Bare bool
	// Executable is the program within the folder, if the tool is one. Install scripts never run, so name the package
	// that holds the binary for this platform.
	Executable string
}

// Package is one exact version.
type Package struct {
	Name, Version string
	// Integrity is the hash that the download must have: sha512-BASE64 for npm, sha256:HEX for a wheel. Without it, the
	// registry's own hash is checked. If a PyPI package has one, the tool must list all its dependencies with theirs.
	Integrity string
}

// Program is something to run.
type Program struct {
	Path, Version string
	// Files is what a sandbox must grant, read-only, for it to run.
	Files []string
}

var registered []Tool

// Register makes a tool known to `setup` and `doctor`. Call it to initialise a package-level variable.
func Register(tool Tool) Tool {
	registered = append(registered, tool)
	return tool
}

// Tools lists the registered tools by name.
func Tools() []Tool {
	return slices.SortedFunc(slices.Values(registered), func(a, b Tool) int { return cmp.Compare(a.Name, b.Name) })
}

// Install returns the tool's folder, after installing it if that is still to do.
func (t *Toolchain) Install(ctx context.Context, tool Tool) (string, error) {
	key, err := t.key(ctx, tool)
	if err != nil {
		return "", err
	}
	return t.Cached(ctx, tool.folderName(), key, func(ctx context.Context, dir string) error {
		if t.options.Offline {
			return unsupported("%s is not installed: run `ai-evals setup --all`", tool)
		}
		t.say("Installing %s into %s (once)", tool, t.options.Cache)
		install := t.installNPM
		if len(tool.PyPI) > 0 {
			install = t.installPyPI
		} else if tool.Bare {
			install = unpackNPM
		}
		if err := install(ctx, tool, dir); err != nil {
			return unsupported("cannot install %s: %v", tool, err)
		}
		if !exists(filepath.Join(dir, tool.Executable)) {
			return unsupported("cannot install %s: its packages hold no %s", tool, tool.Executable)
		}
		return nil
	})
}

// Installed reports whether Install has nothing to do.
func (t *Toolchain) Installed(ctx context.Context, tool Tool) bool {
	key, err := t.key(ctx, tool)
	return err == nil && t.options.Cache != "" && exists(t.folder(tool.folderName(), key))
}

// Program installs a tool that has an Executable.
func (t *Toolchain) Program(ctx context.Context, tool Tool) (Program, error) {
	dir, err := t.Install(ctx, tool)
	if err != nil {
		return Program{}, err
	}
	return Program{Path: filepath.Join(dir, tool.Executable), Version: tool.Version, Files: []string{dir}}, nil
}

func (t *Toolchain) key(ctx context.Context, tool Tool) (string, error) {
	if len(tool.NPM)+len(tool.PyPI) == 0 {
		return "", unsupported("%s has no build for %s/%s", tool, runtime.GOOS, runtime.GOARCH)
	}
	key := fmt.Sprint(runtime.GOOS, runtime.GOARCH, musl(), tool.NPM, tool.PyPI, tool.Alone)
	if len(tool.PyPI) == 0 {
		return key, nil
	}
	// Wheels and compiled files belong to one minor version of Python.
	python, err := t.Python(ctx)
	if err != nil {
		return "", err
	}
	return key + python.Version[:strings.LastIndex(python.Version, ".")], nil
}

func (tool Tool) String() string {
	return strings.TrimSpace(tool.Name + " " + tool.Version)
}

func (tool Tool) folderName() string {
	return strings.NewReplacer(" ", "-", "/", "-", "@", "").Replace(tool.String())
}
