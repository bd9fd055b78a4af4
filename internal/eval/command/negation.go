package command

import (
	"strings"

	shell "mvdan.cc/sh/v3/syntax"
)

// withBindingNegations lets a line such as "! grep -q secret a.txt" fail its script. Bash's -e passes over a negated
// command, so on any line but the last it would check nothing.
func withBindingNegations(script string) string {
	file, err := shell.NewParser().Parse(strings.NewReader(script), "")
	if err != nil || strings.Contains(script, "set +e") || strings.Contains(script, "$?") {
		return script
	}
	exit := &shell.Stmt{Cmd: &shell.CallExpr{Args: []*shell.Word{{Parts: []shell.WordPart{&shell.Lit{Value: "exit"}}}}}}
	changed := false
	for i, line := range file.Stmts {
		if line.Negated && !line.Background && i < len(file.Stmts)-1 {
			line.Semicolon, changed = shell.Pos{}, true
			file.Stmts[i] = &shell.Stmt{Position: line.Position, Cmd: &shell.BinaryCmd{Op: shell.OrStmt, X: line, Y: exit}}
		}
	}
	var bound strings.Builder
	if !changed || shell.NewPrinter().Print(&bound, file) != nil {
		return script
	}
	return bound.String()
}
