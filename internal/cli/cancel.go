package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"aievals/internal/run"
)

func init() { register(newCancelCommand) }

func newCancelCommand(s *session) *cobra.Command {
	var natsURL string
	cmd := &cobra.Command{
		Use:   "cancel RUN",
		Short: "Stop a run and its attempts in flight, keeping what is finished",
		Example: `  ai-evals cancel latest
  ai-evals cancel 20260101-020000-abcdef --nats nats://127.0.0.1:4222`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			status, err := project.Cancel(cmd.Context(), natsURL, args[0])
			if err != nil {
				return err
			}
			if s.json {
				return s.printJSON(status)
			}
			state := "is cancelled"
			if status.State != run.StateCancelled {
				state = "had already ended as " + string(status.State)
			}
			_, err = fmt.Fprintf(s.stdout, "run %s %s, with %d of %d attempts scored\n", status.RunID, state, status.Attempts.Scored(), status.Attempts.Planned)
			return err
		},
	}
	cmd.Flags().StringVar(&natsURL, "nats", "", "cancel the run on the fleet's NATS server at `URL`")
	return cmd
}
