package script

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"aievals/internal/eval/shellscript"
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

// failedSilently is the last word of a script that a silent command ended, or else whatever was printed before that
// would pass for the error. failedCommand marks the end at any other command but exit and return, and is never shown.
const failedSilently, failedCommand = "main.sh: its last command failed\n", "main.sh: a command failed\n"

// bashPrelude prints one of the two. Its own trace under `set -x` would take the place of the script's result.
const bashPrelude = `unset BASH_ENV
trap '{ case "$? $BASH_COMMAND " in
  "0 "*) ;;
  *) if [[ "$BASH_COMMAND " =~ ^(\[|\(\(|(false|test|let|read|grep|cmp)\ ) ]]; then printf "` + failedSilently + `"
     elif [[ ! "$BASH_COMMAND " =~ ^(exit|return)\  ]]; then printf "` + failedCommand + `"
     fi >&3
esac; } 3>&2 2>/dev/null' EXIT
`

// withLastWord leaves failedSilently on a line of its own if the command that ended the script said nothing.
func (j *job) withLastWord(log []byte) []byte {
	log, silent := bytes.CutSuffix(log, []byte(failedSilently))
	if before, found := bytes.CutSuffix(log, []byte(failedCommand)); found {
		lines := bytes.TrimSpace(before)
		last := string(lines[bytes.LastIndexByte(lines, '\n')+1:])
		log, silent = before, !strings.HasPrefix(last, "main.sh: ") && shellscript.PrintsInPassing(j.Content, last)
	}
	if !silent {
		return log
	}
	return slices.Concat(bytes.TrimSuffix(log, []byte("\n")), []byte("\n"+failedSilently))
}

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
	if ended.Stdout = j.withLastWord(ended.Stdout); ended.ExitCode != 0 {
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
