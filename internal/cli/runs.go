package cli

import (
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"aievals/internal/fleet"
	"aievals/internal/terminal"
)

func init() { register(newRunsCommand) }

func newRunsCommand(s *session) *cobra.Command {
	var natsURL string
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List the runs under results/, or on a fleet's broker, newest first",
		Example: "  ai-evals runs",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			var statuses []fleet.RunStatus
			if natsURL == "" {
				statuses = project.LocalRuns()
			} else if statuses, err = project.BrokerRuns(cmd.Context(), natsURL); err != nil {
				return err
			}
			if len(statuses) == 0 && !s.json {
				s.notef("no runs yet; start one with `ai-evals run`")
				return nil
			}
			return s.printStatus(statuses, func(page io.Writer) error { return writeRuns(page, statuses) })
		},
	}
	cmd.Flags().StringVar(&natsURL, "nats", "", "list the runs on the fleet's NATS server at `URL`")
	return cmd
}

func writeRuns(page io.Writer, statuses []fleet.RunStatus) error {
	var rows [][]string
	for _, status := range statuses {
		state, counts := string(status.State), status.Attempts
		if status.Interrupted {
			state = "interrupted"
		}
		rows = append(rows, []string{
			status.RunID, state, strconv.Itoa(counts.Planned), strconv.Itoa(counts.Pass), strconv.Itoa(counts.Fail),
			strconv.Itoa(counts.Unscored()), terminal.USD(status.SpentUSD), terminal.Line(strings.Join(status.Arms, ", "), 70),
		})
	}
	return terminal.Table(page, []string{"RUN", "STATE", "ATTEMPTS", "PASS", "FAIL", "UNSCORED", "COST", "ARMS"}, rows)
}
