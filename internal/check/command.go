package check

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aievals/internal/filetree"
	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/sandbox"
)

func init() {
	register("command", syntax{each: true}, readCommand)
}

// command runs a line of bash in the sandbox, and passes if that exits 0.
type command struct {
	Name   string `json:"name,omitempty"`
	Script string `json:"run"`
	// Files, if any, are the working folder, and read-only. Test runners load whatever they find in that folder, such
	// as a conftest.py or a bunfig.toml, so the artifact must not share it.
	Files   filetree.Tree `json:"files,omitempty"`
	Seconds float64       `json:"seconds,omitempty"`
}

func readCommand(s source) *command {
	const what = "a line of bash"
	if !s.value.IsMap() {
		return &command{Script: s.value.Required(what).Word()}
	}
	v := s.value.Map("run", "name", "files", "seconds")
	c := &command{Name: v.Get("name").Word(), Script: v.Get("run").Required(what).Word(), Seconds: readSeconds(v)}
	if folder := v.Get("files"); folder.Given() {
		c.Files = s.Fixtures.Folder(folder)
	}
	return c
}

func (c *command) runsCode() {}

func (c *command) Plan() []run.Check {
	return []run.Check{{Name: "command " + cmp.Or(c.Name, input.Quote(c.Script))}}
}

func (c *command) Run(ctx context.Context, env *Env) ([]Verdict, error) {
	root, err := os.MkdirTemp("", "ai-evals-command-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = sandbox.RemoveAll(root) }()
	artifact, own, bin := filepath.Join(root, "artifact"), filepath.Join(root, "check"), filepath.Join(root, "bin")
	if err := env.Generation.Files.Write(artifact); err != nil {
		return nil, err
	}
	if err := c.Files.Write(own); err != nil {
		return nil, err
	}
	runtimes, err := c.linkRuntimes(ctx, env, bin)
	if err != nil {
		return nil, err
	}
	dir := artifact
	if len(c.Files) > 0 {
		dir = own
	}
	result, err := env.Sandbox.Run(ctx, sandbox.Command{
		Argv: []string{"bash", "-e", "-o", "pipefail", "-c", c.Script},
		Env:  []string{"ARTIFACT_DIR=" + artifact, "PATH=" + bin + ":" + sandbox.SystemPath, "PYTHONDONTWRITEBYTECODE=1"},
		Dir:  dir, ReadOnly: append(runtimes, own, bin), Writable: []string{artifact},
		Limits: sandbox.Limits{Time: time.Duration(c.Seconds * float64(time.Second))}, MergeOutput: true,
	})
	if err != nil || result.OK() {
		return pass(), err
	}
	// The folder's name changes with every run, and would keep equal failures from reading alike.
	output := shortened(strings.ReplaceAll(string(result.Stdout), root+"/", ""))
	return failf("%s", strings.TrimSuffix("it "+result.Cause()+": "+output, ": ")), nil
}

var runtimeName = regexp.MustCompile(`\b(?:bun|python3|deno)\b`)

// linkRuntimes puts bash in bin, with each runtime that the command or its files name, and returns what they must read.
// Providing them all would install bun for a command that never calls it.
func (c *command) linkRuntimes(ctx context.Context, env *Env, bin string) (files []string, err error) {
	if err := os.Mkdir(bin, 0o755); err != nil {
		return nil, err
	}
	names := append(runtimeName.FindAllString(c.Script, -1), "bash")
	for _, content := range c.Files {
		named := runtimeName.FindAllString(string(content), -1)
		names = append(names, slices.DeleteFunc(named, func(name string) bool { return !slices.Contains(env.Offer.Languages, name) })...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		program, err := env.Toolchain.Runtime(ctx, name)
		if err != nil {
			return nil, err
		}
		if err := os.Symlink(program.Path, filepath.Join(bin, name)); err != nil {
			return nil, err
		}
		files = append(files, program.Files...)
	}
	return files, nil
}
