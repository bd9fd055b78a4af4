package cli

import (
	"github.com/spf13/cobra"

	"aievals/internal/project/input"
)

var completionExamples = map[string]string{
	"bash":       "  source <(ai-evals completion bash)",
	"zsh":        "  source <(ai-evals completion zsh)",
	"fish":       "  ai-evals completion fish | source",
	"powershell": "  ai-evals completion powershell | Out-String | Invoke-Expression",
}

// addBuiltInCommands adds cobra's help and completion, with examples. Left alone, both exit 0 for a mistyped name, and
// a shell would then run the help as its completion script. That script goes where root writes at this point.
func addBuiltInCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  ai-evals help history promote"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Example = completionExamples["bash"]
			cmd.RunE = func(*cobra.Command, []string) error {
				return input.Errorf("say which shell: ai-evals completion bash, zsh, fish or powershell")
			}
			for _, shell := range cmd.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}
