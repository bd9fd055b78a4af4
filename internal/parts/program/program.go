// Package program is the whole of ai-evals: the command line with every part plugged in. It lists the parts' commands
// apart from package parts, so that the tests which import that one need not link the command line.
package program

import (
	"os"
	"sync"

	"aievals/internal/cli"
	"aievals/internal/cli/frompromptfoo"
	"aievals/internal/parts"
	"aievals/internal/windmill/commands"
)

// Add plugs in every part and its commands. Further calls do nothing.
var Add = sync.OnceFunc(func() {
	parts.Add()
	cli.AddCommands(commands.Exec, commands.Doctor, commands.Setup, commands.Import, frompromptfoo.Import, commands.Export)
})

// Main runs the program of that name or path, and exits.
func Main(name string) {
	Add()
	os.Exit(cli.Run(name, os.Args[1:], os.Stdout, os.Stderr))
}
