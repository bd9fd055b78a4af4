package cli

import (
	"github.com/spf13/cobra"

	"aievals/internal/analysis/summary"
	"aievals/internal/project/config"
	"aievals/internal/sweep"
)

func init() { register(newRescoreCommand) }

func newRescoreCommand(s *session) *cobra.Command {
	var f sweepFlags
	var storedCases bool
	cmd := &cobra.Command{
		Use:   "rescore RUN",
		Short: "Score a run's stored artifacts again, as a new run, with no generation",
		Long: `Score a run's stored artifacts again, as a new run, with no generation.

A case that still sets the same task is scored with the checks that the project has now. Any other is scored as it was stored.`,
		Example: "  ai-evals rescore latest",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := f.project(s)
			if err != nil {
				return err
			}
			final, err := f.watch(s, project, func(options sweep.RunOptions) (*summary.Summary, error) {
				return project.Rescore(cmd.Context(), args[0], f.request, storedCases, options)
			})
			if err != nil {
				return err
			}
			return f.conclude(s, project, final)
		},
	}
	f.addScoring(cmd.Flags())
	config.AddFlags(cmd.Flags(), config.Works)
	cmd.Flags().BoolVar(&storedCases, "stored-cases", false, "score every case as it was stored")
	return cmd
}
