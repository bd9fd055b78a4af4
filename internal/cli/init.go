package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/project"
	"aievals/internal/terminal"
)

func init() {
	register(newInitCommand)
}

func newInitCommand(s *session) *cobra.Command {
	var template string
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter project",
		Long: `Write a starter project. No file that exists is changed.

Choose the template by what you want to test:

` + strings.TrimSuffix(project.DescribeTemplates(), "\n"),
		Example: `  ai-evals init
  ai-evals init support-bot --template prompt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := s.dir
			if len(args) == 1 {
				dir = s.path(args[0])
			}
			done, err := project.Init(dir, template)
			if err != nil {
				return err
			}
			if s.json {
				return s.printJSON(done)
			}
			for _, name := range done.Kept {
				s.notef("Kept the existing %s.", name)
			}
			if !cmd.Flags().Changed("template") {
				s.notef("This is the template %s. For another, use --template in an empty folder:\n%s", template, project.DescribeTemplates())
			}
			changeDir := ""
			if filepath.Clean(dir) != "." {
				changeDir = "  cd " + ShellWord(dir) + "\n"
			}
			next := `--model builtin/reference,builtin/faulty --suite smoke --repeat 3

Those two models are scripted and need no key. For a real one, use --model PROVIDER/NAME.`
			if template == "service" {
				next = "--target fn --repeat 3\n\nThat target is bot.py, which needs no key. Point ai-evals.yaml at your own application."
			}
			_, err = fmt.Fprintf(s.stdout, "Wrote %s. Next:\n\n%s  ai-evals cases\n  ai-evals run %s\n", terminal.Count(len(done.Written), "file"), changeDir, next)
			return err
		},
	}
	cmd.Flags().StringVar(&template, "template", project.TemplateWindmill, "the starter project's `NAME`: "+strings.Join(project.Templates(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("template", cobra.FixedCompletions(project.Templates(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
