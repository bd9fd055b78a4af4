package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// urlCredentials finds the login in a mirror's address. A client's error ends up in stored results.
var urlCredentials = regexp.MustCompile(`://[^/\s]*@`)

// CheckClient says why the tool could not be installed, if the package client for it is missing.
func (t *Toolchain) CheckClient(ctx context.Context, tool Tool) (err error) {
	if len(tool.PyPI) > 0 {
		_, err = t.pipClient(ctx)
	} else {
		_, _, err = t.npmClient(ctx, tool, "")
	}
	return err
}

func (t *Toolchain) installNPM(ctx context.Context, tool Tool, dir string) error {
	dependencies := map[string]string{}
	for _, p := range tool.NPM {
		dependencies[p.Name] = p.Version
	}
	manifest, err := json.Marshal(map[string]any{"name": "ai-evals-tool", "private": true, "dependencies": dependencies})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "package.json"), manifest, 0o644); err != nil {
		return err
	}
	argv, lockFile, err := t.npmClient(ctx, tool, dir)
	if err != nil {
		return err
	}
	if _, err := output(ctx, dir, argv...); err != nil {
		return err
	}
	// The client has held each download to the hash that it then wrote into its lock file.
	lock, err := os.ReadFile(filepath.Join(dir, lockFile))
	if err != nil {
		return err
	}
	for _, p := range tool.NPM {
		if p.Integrity != "" && !bytes.Contains(lock, []byte(`"`+p.Integrity+`"`)) {
			return fmt.Errorf("the registry's %s@%s does not have the pinned hash %s", p.Name, p.Version, p.Integrity)
		}
	}
	return nil
}

func (t *Toolchain) npmClient(ctx context.Context, tool Tool, dir string) (argv []string, lockFile string, err error) {
	var omit []string
	if tool.Alone {
		omit = []string{"--omit=peer", "--omit=optional"}
	}
	if npm, err := exec.LookPath("npm"); err == nil {
		// The user's own settings must not move the installation or switch the lock file off.
		argv = []string{npm, "install", "--prefix", dir, "--global=false", "--package-lock=true",
			"--ignore-scripts", "--legacy-peer-deps=" + fmt.Sprint(tool.Alone), "--no-audit", "--no-fund", "--no-update-notifier"}
		return append(argv, omit...), "package-lock.json", nil
	}
	bun, err := exec.LookPath("bun")
	if err != nil && t.Installed(ctx, Bun) {
		var ours Program
		ours, err = t.Program(ctx, Bun)
		bun = ours.Path
	}
	if err != nil {
		return nil, "", errors.New("neither npm nor bun is on the PATH; install Node.js, which brings npm")
	}
	return append([]string{bun, "install", "--ignore-scripts", "--save-text-lockfile"}, omit...), "bun.lock", nil
}

func (t *Toolchain) installPyPI(ctx context.Context, tool Tool, dir string) error {
	var requirements strings.Builder
	for _, p := range tool.PyPI {
		requirements.WriteString(p.Name + "==" + p.Version)
		if p.Integrity != "" {
			requirements.WriteString(" --hash=" + p.Integrity)
		}
		requirements.WriteString("\n")
	}
	list := filepath.Join(dir, "requirements.txt")
	if err := os.WriteFile(list, []byte(requirements.String()), 0o644); err != nil {
		return err
	}
	pip, err := t.pipClient(ctx)
	if err != nil {
		return err
	}
	// Wheels only: building a source package runs its code.
	_, err = output(ctx, dir, append(pip, "--only-binary", ":all:", "--target", dir, "--requirement", list)...)
	return err
}

func (t *Toolchain) pipClient(ctx context.Context) ([]string, error) {
	python, err := t.Python(ctx)
	if err != nil {
		return nil, err
	}
	// A virtual environment may have a pip where its base has none.
	for _, interpreter := range []string{"python3", python.Path} {
		if _, err := output(ctx, "", interpreter, "-I", "-m", "pip", "--version"); err == nil {
			return []string{interpreter, "-I", "-m", "pip", "install", "--no-user", "--no-input", "--disable-pip-version-check"}, nil
		}
	}
	if uv, err := exec.LookPath("uv"); err == nil {
		return []string{uv, "pip", "install", "--python", python.Path, "--compile-bytecode"}, nil
	}
	return nil, fmt.Errorf("%s has no pip, and uv is not on the PATH; install one of them (on Debian, python3-pip)", python.Path)
}

// output runs a trusted program with the user's environment, which tells it of mirrors and proxies.
func output(ctx context.Context, dir string, argv ...string) (string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	return outputOf(cmd)
}

func outputOf(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, 5*time.Second
	stdout, err := cmd.Output()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(stderr.String()), "\n")
		said := urlCredentials.ReplaceAllString(strings.Join(lines[max(0, len(lines)-10):], "\n"), "://")
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, said)
	}
	return strings.TrimSpace(string(stdout)), nil
}
