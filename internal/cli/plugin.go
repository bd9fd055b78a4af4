package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/sweep"
)

// Command is a command that a part adds to ai-evals.
type Command struct {
	// Under is import or export for a format of that command, and empty for a command of its own.
	Under string
	New   func(Session) *cobra.Command
}

var plugged []Command

// AddCommands plugs commands in.
func AddCommands(commands ...Command) {
	plugged = append(plugged, commands...)
}

// Session is what such a command is given. Results go to Stdout; progress and notes go to Stderr.
type Session struct {
	Stdout, Stderr io.Writer
	// Project opens the project, with the command's flags laid over its settings.
	Project func() (*sweep.Runner, error)
	// Path resolves a path from the command line.
	Path  func(name string) string
	Notef func(format string, args ...any)
	// Print writes the document if --json was given, and otherwise calls text.
	Print func(document any, text func() error) error
}

func addPlugged(s *session, root *cobra.Command) {
	parents := map[string]*cobra.Command{
		"":       root,
		"import": {Use: "import", Short: "Convert another tool's cases"},
		"export": {Use: "export FORMAT DIR", Short: "Write cases in another tool's format"},
	}
	for _, command := range plugged {
		cmd := command.New(Session{Stdout: s.stdout, Stderr: s.stderr, Project: s.project, Path: s.path, Notef: s.notef, Print: s.print})
		parent := parents[command.Under]
		if parent.AddCommand(cmd); parent != root {
			example, _, _ := strings.Cut(cmd.Example, "\n")
			parent.Example = strings.TrimPrefix(parent.Example+"\n"+example, "\n")
		}
	}
	for name, parent := range parents {
		if parent == root || !parent.HasSubCommands() {
			continue
		}
		parent.Args = cobra.NoArgs
		parent.RunE = func(*cobra.Command, []string) error {
			var forms []string
			for _, format := range parent.Commands() {
				forms = append(forms, format.CommandPath()+strings.TrimPrefix(format.Use, format.Name()))
			}
			return input.Errorf("expected a format; say what to %s: %s", name, strings.Join(forms, ", or "))
		}
		root.AddCommand(parent)
	}
}

// CaseFlags adds the flags that pick cases. Once they are parsed, resolve merges them with the suites that they name.
func CaseFlags(flags *pflag.FlagSet) (resolve func(*sweep.Runner) (config.Selection, error)) {
	selected := &selectionFlags{}
	selected.addCaseFlags(flags)
	return selected.resolve
}
