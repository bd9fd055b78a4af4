package command

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	shell "mvdan.cc/sh/v3/syntax"

	"aievals/internal/eval/check"
	"aievals/internal/eval/shellscript"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// grader tells a command that cannot start, which says nothing of the answer, from one that the answer makes fail.
// An exit code cannot: a grader exits with 127 for a typo and for an answer's missing program alike, and a pipe or
// a ! hides either. So its shell code is read before it runs, and its output is read for imports afterwards.
type grader struct {
	*command
	env *check.Env

	// programs is what it calls, and scripts the files that it has run.
	programs, scripts []string
	// excused holds its own functions, and the programs that it looks for before it calls them.
	excused []string
	// moves: it changes folder. borrows: the answer may supply commands, by source, eval or PATH.
	moves, borrows bool
	// malformed: some of its shell code does not parse.
	malformed bool
	seen      map[string]bool
}

var (
	plainWord  = regexp.MustCompile(`^\w[\w./+-]*$|^[./][\w./+-]+$`)
	scriptName = regexp.MustCompile(`\.(py|sh|bash|[cm]?[jt]sx?)$`)
	shebang    = regexp.MustCompile(`^#![ \t]*([^ \t\n]+)(?:[ \t]+(?:-S[ \t]+)?(\w[^ \t\n]*))?`)
	// graderName matches what is a grader's by its name alone, for a case that has no reference to tell by.
	graderName = regexp.MustCompile(`^((run_?)?(grade|check|verify|validate|score|test)(r|er|s)?|expected\w*|pytest|numpy|pandas|scipy|sklearn|yaml|requests|jsonschema|pydantic)$`)
)

func newGrader(c *command, env *check.Env) *grader {
	g := &grader{command: c, env: env, seen: map[string]bool{}}
	g.read(c.Script)
	return g
}

func (g *grader) read(script string) {
	file, err := shell.NewParser().Parse(strings.NewReader(script), "")
	if g.malformed = g.malformed || err != nil; err != nil {
		return
	}
	shell.Walk(file, func(node shell.Node) bool {
		switch node := node.(type) {
		case *shell.FuncDecl:
			g.excused = append(g.excused, node.Name.Value)
		case *shell.Assign:
			g.borrows = g.borrows || node.Name != nil && node.Name.Value == "PATH"
		case *shell.CallExpr:
			for args := node.Args; len(args) > 0; args = shellscript.LaunchedBy(args) {
				if !g.readCall(args) {
					break
				}
			}
		}
		return true
	})
}

// readCall reports whether the call is plain enough to tell what it launches: an option may take a value.
func (g *grader) readCall(args []*shell.Word) bool {
	var words []string
	for _, arg := range args {
		words = append(words, shellscript.Unquoted(arg))
	}
	name, rest := words[0], words[1:]
	switch base := path.Base(name); {
	case name == "cd" || name == "pushd":
		g.moves = true
	case name == "command" || name == "type" || name == "which" || name == "hash":
		g.excused = append(g.excused, rest...)
	case name == "eval":
		g.borrows = true
	case (name == "source" || name == ".") && len(rest) > 0:
		g.borrows = g.borrows || g.Files[path.Clean(rest[0])] == nil
		g.follow(rest[0], true)
	case slices.Contains(shellscript.Shells, base) || slices.Contains([]string{"python", "python3", "bun", "deno", "node"}, base):
		at := slices.IndexFunc(rest, func(word string) bool {
			return word == "-" || word == "-m" || shellscript.ScriptFlag.MatchString(word) || scriptName.MatchString(word)
		})
		// Before the script there are only options, or a word such as deno's run.
		if at >= 0 && !slices.ContainsFunc(rest[:at], func(word string) bool { return !strings.HasPrefix(word, "-") && word != "run" }) {
			g.follow(rest[at], slices.Contains(shellscript.Shells, base))
		}
	}
	switch content, own := g.Files[path.Clean(name)]; {
	case !plainWord.MatchString(name) || strings.HasPrefix(name, "/tmp/"):
	case path.IsAbs(name) || !strings.Contains(name, "/"):
		g.programs = append(g.programs, name)
	case own && !g.moves:
		// Without a #! line it is not executable, which the search for programs finds.
		g.programs = append(g.programs, name)
		if line := shebang.FindStringSubmatch(string(content)); line != nil {
			if g.programs = append(g.programs, line[1]); path.Base(line[1]) == "env" {
				line[1], g.programs = line[2], append(g.programs, line[2])
			}
			g.follow(name, slices.Contains(shellscript.Shells, path.Base(line[1])))
		}
	case len(g.Files) > 0 || scriptName.MatchString(name):
		g.follow(name, false)
	}
	return name != "npx" && (len(rest) == 0 || !strings.HasPrefix(rest[0], "-")) && !slices.ContainsFunc(rest, func(word string) bool { return strings.HasPrefix(word, "PATH=") })
}

// follow notes a script, unless the grader has left the folder in which it starts, and reads one of its own.
func (g *grader) follow(name string, isShell bool) {
	if !plainWord.MatchString(name) || g.moves || strings.HasPrefix(name, "/tmp/") || strings.HasPrefix(name, "../") {
		return
	}
	name = path.Clean(name)
	g.scripts = append(g.scripts, name)
	if content, own := g.Files[name]; own && isShell && !g.seen[name] {
		g.seen[name] = true
		g.read(string(content))
	}
}

// needs lists the programs without which it cannot work, whatever the answer.
func (g *grader) needs() []string {
	return slices.DeleteFunc(slices.Clone(g.programs), func(name string) bool {
		inReference := slices.ContainsFunc(slices.Collect(maps.Values(g.env.Reference)), func(content []byte) bool { return hasWord(string(content), name) })
		return slices.Contains(g.excused, name) || g.borrows && !strings.Contains(name, "/") && (inReference || g.env.Reference == nil || g.answerOwes(name))
	})
}

// missingScript names a script that is not there and that no answer would bring, or nothing.
func (g *grader) missingScript() string {
	for _, name := range g.scripts {
		switch {
		case path.IsAbs(name):
			if !strings.HasPrefix(name, "/usr/") && !strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/etc/") {
				return name
			}
		case len(g.Files) > 0:
			if _, there := g.Files[name]; !there {
				return name
			}
		// One that the command names twice, it may write itself.
		case g.env.Generation.Files[name] == nil && strings.Count(g.Script, name) == 1 && !g.answerOwes(name):
			return name
		}
	}
	return ""
}

// answerOwes reports whether a file or module of this name may be the answer's to supply.
func (g *grader) answerOwes(name string) bool {
	wanted := stem(name)
	for _, file := range slices.Concat(g.env.Reference.Paths(), g.env.Initial.Paths(), g.env.Generation.Files.Paths(), []string{g.env.Artifact.Path}) {
		if slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool { return stem(part) == wanted }) {
			return true
		}
	}
	if graderName.MatchString(wanted) {
		// A prompt may say "check" or "yaml" without asking for such a file.
		return hasWord(g.env.Prompt, wanted+cmp.Or(path.Ext(name), ".py"))
	}
	return hasWord(g.env.Prompt, wanted) || g.env.Reference == nil && g.env.Artifact.Kind == run.KindFiles
}

func stem(name string) string {
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

func hasWord(text, word string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`).MatchString(text)
}

// These read output in which the command's two folders are called check and artifact.
var (
	// pythonFailure matches the last frame of a traceback, and an error that stops code from loading.
	pythonFailure = regexp.MustCompile(`(?m)^  File "([^"]+)", line (\d+).*\n(?:    .*\n)*((?:ModuleNotFound|Import|Syntax|Indentation|Tab)Error: .*)`)
	// pytestFailure is the same as pytest shortens it.
	pytestFailure = regexp.MustCompile(`(?m)^(\w[\w./-]*):(\d+): in .*\n(?:    .*\n)*E +(ModuleNotFoundError: .*)`)
	pythonModule  = regexp.MustCompile(`No module named '?(\w+)`)
	pythonMain    = regexp.MustCompile(`(?m)^\S*python3?: No module named (\w+).*`)
	pythonProgram = regexp.MustCompile(`(?m)in _execute_child\n(?:    .*\n)*(FileNotFoundError: .*: '([\w.-]+)')`)
	importsAnswer = regexp.MustCompile(`sys\.path|PYTHONPATH|addsitedir|pythonpath`)
	// scriptFailure matches what bun and deno say of a file in check that they cannot load.
	scriptFailure = regexp.MustCompile(`(?m)Cannot find (?:package|module) ['"]([^'"]+)['"] from ['"]check/.*|Module not found "file://check/[^"]+"|` +
		`^error: (?:Expected .* but found .*|Unexpected .*|Syntax Error|Unterminated .*)\n    at check/\S+:\d+:\d+$`)
	fileFailure  = regexp.MustCompile(`(?m)(?:: (\w[\w./-]*): No such file or directory|^FileNotFoundError: .* directory: '(\w[\w./-]*)')$`)
	grepFailure  = regexp.MustCompile(`(?m)^grep: (.+): No such file or directory$`)
	shellFailure = regexp.MustCompile(`(?m)^(bash: -c|[\w./-]+): (?:line )?\d+: ([sS]yntax error|unexpected EOF).*`)
)

// failedToLoad finds, in the output, an import, a file or a syntax error of the grader's own. It gives nothing if there is none.
func (g *grader) failedToLoad(output string) string {
	folder := "artifact"
	if len(g.Files) > 0 && !g.moves {
		folder = "check"
	}
	output = pytestFailure.ReplaceAllString(output, `  File "`+folder+"/$1\", line $2\n$3")
	for _, found := range pythonFailure.FindAllStringSubmatch(output, -1) {
		if line, _ := strconv.Atoi(found[2]); g.ownsPythonError(found[1], line, found[3]) {
			return fmt.Sprintf("%s, line %d: %s", found[1], line, found[3])
		}
	}
	if found := pythonMain.FindStringSubmatch(output); found != nil && g.names(found[1]) && !g.answerOwes(found[1]) {
		return found[0]
	}
	if found := pythonProgram.FindStringSubmatch(output); found != nil && g.names(found[2]) && !g.borrows && !strings.Contains(output, `File "artifact/`) &&
		!hasWord(g.env.Prompt, found[2]) {
		return found[1]
	}
	if found := scriptFailure.FindStringSubmatch(output); found != nil && !strings.Contains(found[1], "artifact") &&
		(found[1] == "" || g.names(path.Base(found[1])) && (!g.names("NODE_PATH") || !g.answerOwes(found[1]))) {
		return found[0]
	}
	if found := fileFailure.FindStringSubmatch(output); found != nil && folder == "check" && !strings.Contains(output, "artifact/") {
		if name := found[1] + found[2]; g.names(name) && !g.answerOwes(name) {
			return "there is no " + name + " in `files`"
		}
	}
	// A ! turns a misspelt file into a success.
	if found := grepFailure.FindStringSubmatch(output); found != nil && strings.Contains(g.Script, "! grep") &&
		strings.Count(g.Script, found[1]) == 1 && !g.answerOwes(found[1]) {
		return found[0]
	}
	if found := shellFailure.FindString(output); g.malformed && found != "" {
		return found
	}
	return ""
}

func (g *grader) ownsPythonError(file string, line int, message string) bool {
	module := pythonModule.FindStringSubmatch(message)
	name, isOwn := strings.CutPrefix(file, "check/")
	if given := strings.TrimPrefix(file, "artifact/"); g.env.Reference[given] != nil && bytes.Equal(g.env.Reference[given], g.env.Initial[given]) {
		// A starting file that the reference leaves alone is the case's, as long as the answer does too.
		return bytes.Equal(g.env.Initial[given], g.env.Generation.Files[given]) && module != nil && !g.answerOwes(module[1])
	}
	switch {
	case !isOwn:
		// Inline code may be the answer's, as in python3 -c "$(cat reply.md)".
		return strings.HasPrefix(file, "<") && module != nil && g.names(module[1]) && !g.answerOwes(module[1])
	case module == nil:
		// A name that cannot be imported is the grader's mistake only if the module is its own or Python's.
		return !strings.HasPrefix(message, "ImportError") || strings.Contains(message, "(check/") || strings.Contains(message, "/lib/python3")
	}
	lines := bytes.SplitAfter(g.Files[name], []byte("\n"))
	// The answer can be imported only if the lines so far have made it so, or a file that works with this one.
	before := filetree.Tree{name: bytes.Join(lines[:min(line, len(lines))], nil)}
	for other, content := range g.Files {
		if other != name && (path.Ext(other) != ".py" || stem(other) == "conftest" || hasWord(string(before[name]), stem(other)) || hasWord(string(content), stem(name))) {
			before[other] = content
		}
	}
	return !g.matches(before, importsAnswer) || !g.answerOwes(module[1])
}

// names reports whether the word is in the grader's own text.
func (g *grader) names(word string) bool {
	return g.matches(g.Files, regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`))
}

func (g *grader) matches(files filetree.Tree, pattern *regexp.Regexp) bool {
	return pattern.MatchString(g.Script) || slices.ContainsFunc(slices.Collect(maps.Values(files)), pattern.Match)
}
