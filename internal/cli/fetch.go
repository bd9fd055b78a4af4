package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"aievals/internal/run"
	"aievals/internal/sweep"
)

func init() { register(newFetchCommand) }

func newFetchCommand(s *session) *cobra.Command {
	var natsURL string
	var options sweep.FetchOptions
	cmd := &cobra.Command{
		Use:     "fetch RUN",
		Short:   "Copy a fleet's run into results/ and print its summary",
		Example: "  ai-evals fetch latest --nats nats://127.0.0.1:4222",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if natsURL == "" {
				return errNoNATS
			}
			project, err := s.project()
			if err != nil {
				return err
			}
			bar := &progress{console: s.stderr}
			options.OnProgress = bar.join
			numbers, err := project.Fetch(cmd.Context(), natsURL, args[0], options)
			bar.end()
			if err != nil {
				return err
			}
			s.notef("results are in %s", filepath.Join(project.ResultsDir(), numbers.RunID))
			if numbers.State == run.StateRunning {
				s.notef("the run is still going: fetch it again later, or add --wait")
			}
			return s.printSummary(project, numbers)
		},
	}
	cmd.Flags().StringVar(&natsURL, "nats", "", "fetch from the fleet's NATS server at `URL`")
	cmd.Flags().BoolVar(&options.Wait, "wait", false, "follow the run to its end; Ctrl-C leaves it going")
	return cmd
}
