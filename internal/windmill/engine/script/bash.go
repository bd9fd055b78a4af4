package script

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/windmill/signature"
)

// Linux holds one argument to 128 KiB, and macOS all of them to 1 MiB.
const argumentBytes, argumentsBytes = 128<<10 - 1, 768 << 10

// ShellTools are on every Windmill worker, so a bash script may count on them.
var ShellTools = []string{"curl", "jq"}

// CheckShellTool returns a *run.Fault if scripts cannot run one of the ShellTools here.
func CheckShellTool(name string) error {
	for _, folder := range filepath.SplitList(sandbox.SystemPath) {
		if _, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return nil
		}
	}
	return run.Faultf(run.ClassUnsupported, "bash scripts may count on %s, which is not in %s; install it", name, sandbox.SystemPath)
}

// bashPrelude gives a last word to a command that ends the script in silence, or else whatever was printed before it
// would pass for the error.
const bashPrelude = `unset BASH_ENV
trap 'if [[ "$? $BASH_COMMAND " =~ ^[1-9][0-9]*\ (\[|\(\(|(false|test|let|read|grep|cmp)\ ) ]]; then
  echo "main.sh: its last command failed" >&2
fi' EXIT
`

func (j *job) bash() (*launch, error) {
	// Bash runs the lines before a syntax error, so the error is left for bash to find.
	parsed, _ := signature.Parse(j.Language, j.Content, j.Entry)
	if !parsed.HasEntry {
		return nil, failf("a bash script has no %s", j.Entry)
	}
	how := &launch{
		argv: []string{j.runtime.Path, "-e", "main.sh"}, conclude: j.concludeBash,
		files: filetree.Tree{"main.sh": []byte(j.Content), ".prelude": []byte(bashPrelude)}, env: []string{"BASH_ENV=./.prelude"},
	}
	total := 0
	for _, param := range parsed.Params {
		value, given := j.args.Lookup(param.Name)
		text := value.Text()
		if given && value.Kind() != document.String {
			text = string(value.JSON())
		}
		text = j.session.toStub(text)
		if total += len(text); len(text) > argumentBytes || total > argumentsBytes || strings.Contains(text, "\x00") {
			return nil, failf("the argument %s cannot be passed to bash: it is too long, or holds a NUL", param.Name)
		}
		how.argv = append(how.argv, text)
	}
	return how, nil
}

func (j *job) concludeBash(ended sandbox.Result) (*Result, error) {
	// A pipeline can hide the exit code, and then gives a wrong answer that is not the script's fault.
	for _, tool := range ShellTools {
		if bytes.Contains(ended.Stdout, []byte(" "+tool+": command not found")) {
			if err := CheckShellTool(tool); err != nil {
				return nil, err
			}
		}
	}
	if ended.ExitCode != 0 {
		return j.exitError(ended), nil
	}
	value, err := j.readResult()
	if err == nil && value == nil {
		var text []byte
		if text, err = j.readLeft("result.out"); len(text) == 0 {
			lines := bytes.TrimSuffix(ended.Stdout, []byte("\n"))
			text = bytes.TrimSpace(lines[bytes.LastIndexByte(lines, '\n')+1:])
		}
		value = document.NewString(strings.ToValidUTF8(string(text), "\uFFFD"))
	}
	if err != nil {
		return unreadable(err), nil
	}
	return &Result{Success: true, value: value}, nil
}
