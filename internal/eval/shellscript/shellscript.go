// Package shellscript reads shell scripts without running them.
package shellscript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	shell "mvdan.cc/sh/v3/syntax"
)

var (
	// launchers run the command that follows their own options.
	launchers = []string{"timeout", "env", "nohup", "nice", "setsid", "stdbuf", "sudo", "exec", "xargs", "npx", "bunx"}
	// launcherOption matches a flag, a number or duration, or NAME=VALUE.
	launcherOption = regexp.MustCompile(`^(-|[\d.]+[smhd]?$|\w+=)`)
	// Shells run a script, which follows a ScriptFlag if it is no file.
	Shells = []string{"sh", "bash", "dash", "zsh"}
	// ScriptFlag is -c, alone or after other flags.
	ScriptFlag = regexp.MustCompile(`^-[a-z]*c$`)
)

// CommandsIn lists a shell script's commands, compound and simple, so that ^ matches the start of each. Comments and
// here-documents are left out: to write a command into a README is not to run it.
func CommandsIn(script string) (commands []string) {
	file, err := shell.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return []string{script}
	}
	var found []shell.Node
	var inner []string
	shell.Walk(file, func(node shell.Node) bool {
		switch node := node.(type) {
		case *shell.Redirect:
			node.Hdoc = nil
		case *shell.Stmt:
			found = append(found, node)
		case *shell.CallExpr:
			for args := node.Args; len(args) > 0; args = LaunchedBy(args) {
				found = append(found, &shell.CallExpr{Args: args})
				if script := scriptOf(args); script != "" {
					inner = append(inner, CommandsIn(script)...)
				}
			}
		}
		return true
	})
	for _, node := range found {
		var text strings.Builder
		if shell.NewPrinter(shell.SingleLine(true)).Print(&text, node) == nil {
			commands = append(commands, text.String())
		}
	}
	return append(commands, inner...)
}

// LaunchedBy returns the COMMAND of `timeout 60 COMMAND` and the like, or nothing.
func LaunchedBy(args []*shell.Word) []*shell.Word {
	if !slices.Contains(launchers, path.Base(args[0].Lit())) {
		return nil
	}
	args = args[1:]
	for len(args) > 0 && launcherOption.MatchString(Unquoted(args[0])) {
		args = args[1:]
	}
	return args
}

// scriptOf returns the SCRIPT of `bash -c SCRIPT`, or nothing.
func scriptOf(args []*shell.Word) string {
	flag := slices.IndexFunc(args, func(word *shell.Word) bool { return ScriptFlag.MatchString(word.Lit()) })
	if !slices.Contains(Shells, path.Base(args[0].Lit())) || flag < 0 || flag+1 == len(args) {
		return ""
	}
	return Unquoted(args[flag+1])
}

// Unquoted joins a word's literal parts. It evaluates nothing, since a model wrote the word.
func Unquoted(word *shell.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *shell.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *shell.SglQuoted:
			text.WriteString(part.Value)
		case *shell.DblQuoted:
			text.WriteString(Unquoted(&shell.Word{Parts: part.Parts}))
		default:
			text.WriteString("$_")
		}
	}
	return text.String()
}
