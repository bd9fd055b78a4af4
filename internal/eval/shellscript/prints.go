package shellscript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	shell "mvdan.cc/sh/v3/syntax"
)

// PrintsInPassing reports whether a line of output is one that the script prints and then goes on from. It is not if
// the script may print it just before it gives up, nor if it has no such text, which must then be another program's.
func PrintsInPassing(script, line string) bool {
	file, err := shell.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return false
	}
	functions := map[string]*shell.Stmt{}
	var lists [][]*shell.Stmt
	for node := range shell.Preorder(file) {
		switch node := node.(type) {
		case *shell.FuncDecl:
			if node.Name != nil {
				functions[node.Name.Value] = node.Body
			}
		case *shell.File:
			lists = append(lists, node.Stmts)
		case *shell.Block:
			lists = append(lists, node.Stmts)
		case *shell.Subshell:
			lists = append(lists, node.Stmts)
		case *shell.CmdSubst:
			lists = append(lists, node.Stmts)
		case *shell.IfClause:
			lists = append(lists, node.Then)
		case *shell.CaseItem:
			lists = append(lists, node.Stmts)
		case *shell.ForClause:
			lists = append(lists, node.Do)
		case *shell.WhileClause:
			lists = append(lists, node.Do)
		}
	}
	passing := false
	for _, list := range lists {
		for i, statement := range list {
			for _, call := range callsOf(statement) {
				body := functions[call.Args[0].Lit()]
				if !prints(call, body != nil, strings.TrimSpace(line)) {
					continue
				}
				if slices.ContainsFunc(list[i:], givesUp) || body != nil && mayGiveUp(body) {
					return false
				}
				passing = true
			}
		}
	}
	return passing
}

// callsOf lists the simple commands of a statement such as `a && b | c`.
func callsOf(statement *shell.Stmt) []*shell.CallExpr {
	switch command := statement.Cmd.(type) {
	case *shell.BinaryCmd:
		return append(callsOf(command.X), callsOf(command.Y)...)
	case *shell.CallExpr:
		if len(command.Args) > 0 {
			return []*shell.CallExpr{command}
		}
	}
	return nil
}

// givesUp matches `exit 1` and `echo no && exit 1`, but not `check || exit 1`, after which the script mostly goes on.
func givesUp(statement *shell.Stmt) bool {
	if chain, ok := statement.Cmd.(*shell.BinaryCmd); ok {
		return chain.Op == shell.AndStmt && givesUp(chain.Y)
	}
	calls := callsOf(statement)
	return len(calls) == 1 && slices.Contains([]string{"exit", "return"}, calls[0].Args[0].Lit()) && (len(calls[0].Args) == 1 || calls[0].Args[1].Lit() != "0")
}

func mayGiveUp(body *shell.Stmt) bool {
	for node := range shell.Preorder(body) {
		if statement, ok := node.(*shell.Stmt); ok && givesUp(statement) {
			return true
		}
	}
	return false
}

var (
	// filledIn matches what stands for other text in a word: Unquoted's mark for an expansion, and printf's verbs.
	filledIn = regexp.MustCompile(`\$_|%[-\d.]*[a-z]`)
	// lineEnd ends a format. Unquoted drops the backslash in double quotes.
	lineEnd = regexp.MustCompile(`\\?n$`)
)

// prints reports whether a call could print the line. A function of the script's may put its own words before its arguments.
func prints(call *shell.CallExpr, isFunction bool, line string) bool {
	var words []string
	for _, word := range call.Args[1:] {
		if !strings.HasPrefix(word.Lit(), "-") {
			words = append(words, Unquoted(word))
		}
	}
	texts := []string{strings.Join(words, " ")}
	switch name := call.Args[0].Lit(); {
	case isFunction:
		texts[0] = "$_" + texts[0]
	case name == "printf" && len(words) > 0:
		texts = append(words[1:], lineEnd.ReplaceAllString(words[0], "$$_"))
	case name != "echo":
		return false
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		pieces := filledIn.Split(strings.TrimSpace(text), -1)
		hasWords := strings.ContainsFunc(strings.Join(pieces, ""), unicode.IsLetter)
		for i, piece := range pieces {
			pieces[i] = regexp.QuoteMeta(piece)
		}
		matches, _ := regexp.MatchString("^"+strings.Join(pieces, ".*")+"$", line)
		return hasWords && matches
	})
}
