package cli

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		assert.Contains(t, cmd.Example, cmd.CommandPath(), "%s has no example of itself", cmd.CommandPath())
		parseCalls(t, cmd.CommandPath(), cmd.Example)
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	for _, constructor := range programs {
		visit(newProgram(constructor, &session{}))
	}
}

func TestHelpGroupsCommandsAndFlags(t *testing.T) {
	root := newProgram(newRootCommand, &session{})
	require.True(t, root.AllChildCommandsHaveGroup(), root.UsageString())
	run, _, err := root.Find([]string{"run"})
	require.NoError(t, err)
	require.Regexp(t, `(?s)\nFlags:.*--resume.*\nCases and arms:.*--model.*\nScoring:.*--judge.*\nFleet:.*--redis-ca.*\nGlobal Flags:`, run.UsageString())
}

func TestEveryCommandInTheManualParses(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*/*.md")
	require.NoError(t, err)
	calls := 0
	for _, page := range append(pages, "../../docs/contributing.md", "../../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```").FindAllSubmatch(text, -1) {
			calls += parseCalls(t, page, string(block[1]))
		}
	}
	require.Greater(t, calls, len(pages))
}

// parseCalls holds each call of one of our programs to its command's flags and arguments, and counts the calls.
func parseCalls(t *testing.T, where, script string) (calls int) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), where)
	require.NoError(t, err)
	for node := range syntax.Preorder(file) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 || programs[path.Base(call.Args[0].Lit())] == nil {
			continue
		}
		calls++
		var args []string
		for _, word := range call.Args[1:] {
			// A variable or a command's output may stand for anything, and 1 suits most flags.
			arg, err := expand.Literal(&expand.Config{Env: expand.FuncEnviron(func(string) string { return "1" })}, word)
			if err != nil {
				arg = "1"
			}
			args = append(args, arg)
		}
		root := newProgram(programs[path.Base(call.Args[0].Lit())], &session{})
		cmd, rest, err := root.Find(args)
		require.NoError(t, err, "%s: %v", where, args)
		cmd.InitDefaultHelpFlag()
		require.NoError(t, cmd.ParseFlags(rest), "%s: %v", where, args)
		require.NoError(t, cmd.ValidateArgs(cmd.Flags().Args()), "%s: %v", where, args)
	}
	return calls
}
