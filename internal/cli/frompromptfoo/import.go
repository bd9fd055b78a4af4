// Package frompromptfoo holds the command that imports from promptfoo.
package frompromptfoo

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/cli"
	"aievals/internal/project/config"
	"aievals/internal/promptfoo"
	"aievals/internal/terminal"
)

// Import converts a promptfoo configuration.
var Import = cli.Command{Under: "import", New: newImportCommand}

func newImportCommand(s cli.Session) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "promptfoo CONFIG",
		Short: "Convert a promptfoo configuration",
		Long: `Write a case for each of its tests, a variant for each prompt, and settings for its providers. What could not be
carried over is listed with its file and line. Nothing that exists is changed, and none of its code is run.`,
		Example: `  ai-evals import promptfoo promptfooconfig.yaml
  ai-evals import promptfoo evals/support.yaml --name support --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			project, err := s.Project()
			if err != nil {
				return err
			}
			done, err := promptfoo.Import(project.Project, s.Path(args[0]), name)
			if err != nil {
				return err
			}
			return s.Print(done, func() error {
				_, err := fmt.Fprint(s.Stdout, describe(done))
				return err
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "promptfoo", "the `NAME` of the cases' folder, their tag and their suite")
	return cmd
}

func describe(done *promptfoo.Imported) string {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString(terminal.Safe(fmt.Sprintf(format, args...)) + "\n") }
	list := func(title string, remarks []promptfoo.Remark) {
		for i, remark := range remarks {
			if i == 0 {
				say("%s", title)
			}
			say("  %s", remark)
		}
	}
	list("Notes:", done.Notes)
	list("Not carried over (a case that now checks less has the tag "+promptfoo.Incomplete+"):", done.NotCarried)
	say("Wrote %s to cases/%s/, %s and %s.", terminal.Count(done.Cases, "case"), done.Suite, terminal.Count(len(done.Variants), "variant"), done.Settings)
	if done.Settings != config.FileName {
		say("%s is unchanged: copy those settings into it.", config.FileName)
	}
	say("Next: ai-evals run --suite %s%s", done.Suite, map[bool]string{true: " --model PROVIDER/NAME"}[len(done.Models)+len(done.Targets) == 0])
	return text.String()
}
