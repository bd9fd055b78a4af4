package agent

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
)

const gitSettings = "[user]\n\tname = Developer\n\temail = developer@example.com\n[init]\n\tdefaultBranch = main\n[maintenance]\n\tauto = false\n"

// firstCommit has git put the files into one pack, uncompressed, and keep the memory that it would free and map again
// for each. That saves a third of its time, which is the largest part of setting up an attempt.
const firstCommit = "export MALLOC_TRIM_THRESHOLD_=16777216; git init -q --template= && " +
	"git -c core.bigFileThreshold=1 -c core.compression=0 -c core.fsync=none add -A && " +
	"git -c core.compression=0 commit -q --allow-empty -m 'Start the project'"

// workspace is one attempt's folders, and the programs that it finds on its PATH.
type workspace struct {
	box *sandbox.Sandbox
	// root holds the others, and is itself closed to the agent.
	root, dir, home, temp string
	env, readOnly         []string

	task eval.Brief
	// timing keeps a busy machine's delay of the agent off the attempt's clock.
	timing sandbox.Timing
	// laid is all that dir held at the start. guidance is the part of it that is no business of the artifact's.
	laid, guidance filetree.Tree
}

// newWorkspace makes the folders, with an empty project.
func (s *Driver) newWorkspace(ctx context.Context) (_ *workspace, err error) {
	box, err := s.Sandbox()
	if err != nil {
		return nil, err
	}
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return nil, err
	}
	// Agents put the path in their prompts, so its length is fixed: it counts among the tokens.
	root := filepath.Join(temp, "ai-evals-"+strings.ToLower(rand.Text()[:12]))
	if err := os.Mkdir(root, 0o700); err != nil {
		return nil, err
	}
	w := &workspace{box: box, root: root, dir: filepath.Join(root, "project"), home: filepath.Join(root, "home"), temp: filepath.Join(root, "tmp")}
	defer func() {
		if err != nil {
			w.remove()
		}
	}()
	for _, dir := range []string{w.dir, w.home, w.temp} {
		if err := os.Mkdir(dir, 0o755); err != nil {
			return nil, err
		}
	}
	if err := os.WriteFile(filepath.Join(w.home, ".gitconfig"), []byte(gitSettings), 0o644); err != nil {
		return nil, err
	}
	return w, w.provide(ctx, s.Toolchain)
}

// provide puts bun, rg and wmill on the PATH, ahead of the system's programs.
func (w *workspace) provide(ctx context.Context, tools *toolchain.Toolchain) error {
	bin := filepath.Join(w.root, "bin")
	scripts := filetree.Tree{}
	for name, chain := range map[string][]toolchain.Tool{
		"bun": {toolchain.Bun}, "rg": {toolchain.Ripgrep}, "wmill": {toolchain.Bun, toolchain.WindmillCLI},
	} {
		script := "#!/bin/sh\nexec"
		for _, tool := range chain {
			program, err := tools.Program(ctx, tool)
			if err != nil {
				return err
			}
			script += " " + quote(program.Path)
			w.readOnly = append(w.readOnly, program.Files...)
		}
		scripts[name] = []byte(script + ` "$@"` + "\n")
	}
	w.readOnly = append(w.readOnly, bin)
	w.env = []string{
		"PATH=" + bin + ":" + sandbox.SystemPath, "HOME=" + w.home, "TMPDIR=" + w.temp, "PWD=" + w.dir, "SHELL=/bin/bash", "NO_COLOR=1",
		// Under Landlock the machine's own settings exist and cannot be read, which git takes for fatal.
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1",
		// A top-level bash whose input is a socket would try its own, and complain before every command.
		"SHLVL=1",
	}
	return scripts.Write(bin)
}

// openWorkspace makes a task's project, as a git repository: agents look no further up than its root for guidance.
func (s *Driver) openWorkspace(ctx context.Context, task eval.Task) (*workspace, error) {
	w, err := s.newWorkspace(ctx)
	if err != nil {
		return nil, err
	}
	production := task.Assets[string(run.SurfaceCLI)]
	w.task, w.timing.OnStall = task.Case, task.Model.Meter.Excuse
	w.laid = layOver(filetree.Overlay(production, task.Case.Workspace, task.Case.Initial), task.Variant.Files)
	w.guidance = layOver(production, task.Variant.Files)
	if err = w.laid.Write(w.dir); err == nil {
		err = w.shell(ctx, "make the project's git repository", firstCommit)
	}
	if err != nil {
		w.remove()
		return nil, err
	}
	return w, nil
}

func (w *workspace) run(ctx context.Context, command sandbox.Command) (sandbox.Result, error) {
	command.Dir, command.Writable = w.dir, []string{w.dir, w.home, w.temp}
	command.Env, command.ReadOnly = slices.Concat(w.env, command.Env), slices.Concat(w.readOnly, command.ReadOnly)
	if command.Limits == (sandbox.Limits{}) {
		command.Limits, command.Timing = caps, w.timing
	}
	return w.box.Run(ctx, command)
}

// shell runs a step of our own, whose failure is never the model's.
func (w *workspace) shell(ctx context.Context, purpose, script string) error {
	result, err := w.run(ctx, sandbox.Command{Argv: []string{"/bin/sh", "-c", script}, Limits: sandbox.Limits{Time: setUpTime}})
	if err == nil && !result.OK() {
		err = run.Faultf(run.ClassAgent, "cannot %s in the sandbox: it %s: %s", purpose, result.Cause(), lastWords(result, ""))
	}
	return err
}

func (w *workspace) remove() {
	_ = sandbox.RemoveAll(w.root)
}

// quote makes text one word for any POSIX shell.
func quote(text string) string {
	return fmt.Sprintf("'%s'", strings.ReplaceAll(text, "'", `'\''`))
}
