package commands

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/cli"
	"aievals/internal/terminal"
	"aievals/internal/windmill/windmillcases"
)

// Import converts the cases of a Windmill checkout.
var Import = cli.Command{Under: "import", New: newImportWindmillCommand}

func newImportWindmillCommand(s cli.Session) *cobra.Command {
	var modes []string
	cmd := &cobra.Command{
		Use:   "windmill DIR",
		Short: "Convert the ai_evals cases of a Windmill checkout",
		Long: `Convert the ai_evals cases of a Windmill checkout into ` + ImportDir + `/, and list each rule that could not be
carried over. A case that the project already has is left as it is. The imported files are under the AGPL.`,
		Example: `  ai-evals import windmill ../windmill
  ai-evals import windmill ../windmill --mode flow,app --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			for i, mode := range modes {
				if modes[i], err = cli.Choose("--mode", mode, windmillcases.Modes()...); err != nil {
					return err
				}
			}
			project, err := s.Project()
			if err != nil {
				return err
			}
			done, err := importWindmill(project.Project, s.Path(args[0]), modes)
			if err != nil {
				return err
			}
			s.Notef("The imported text is copyright Windmill Labs, Inc., under the GNU AGPL 3.0. Read its terms before you commit or share %s/.", ImportDir)
			if project.Settings.WindmillSource == "" {
				s.Notef("Set windmill_source in the settings to this checkout: many cases demand chat tools that the pinned package lacks.")
			}
			return s.Print(done, func() error {
				_, err := fmt.Fprint(s.Stdout, describeImport(done))
				return err
			})
		},
	}
	cmd.Flags().StringSliceVar(&modes, "mode", windmillcases.Modes(), "import only these `MODES`")
	return cmd
}

func describeImport(done *Imported) string {
	var lines, omissions []string
	written := 0
	for _, c := range done.Cases {
		if !c.Written {
			lines = append(lines, fmt.Sprintf("Kept the existing %s at %s.", c.ID, c.Source))
			continue
		}
		if written++; len(c.NotCarried) > 0 {
			omissions = append(omissions, "  "+c.ID)
		}
		for _, omission := range c.NotCarried {
			omissions = append(omissions, "    "+omission.Rule+": "+omission.Reason)
		}
	}
	for _, file := range done.SkippedFiles {
		lines = append(lines, "Left out "+file+": no surface runs that mode.")
	}
	if len(omissions) > 0 {
		lines = append(append(lines, "Not carried over, or only in part:"), omissions...)
	}
	lines = append(lines, fmt.Sprintf("Wrote %s to %s/. Select them with --tag windmill.", terminal.Count(written, "case"), ImportDir),
		"Rates here are not comparable with Windmill's own: the tools are real and validity is stricter. See docs/windmill/import.md.")
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(terminal.Safe(line) + "\n")
	}
	return text.String()
}
