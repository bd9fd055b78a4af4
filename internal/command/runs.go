package command

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aievals/internal/report"
	"aievals/internal/results"
	"aievals/internal/run"
	"aievals/internal/summary"
	"aievals/internal/terminal"
)

func init() {
	register(newRunsCommand)
	register(newStatusCommand)
}

// runStatus is the JSON of `status`, and of each entry of `runs`.
type runStatus struct {
	RunID     string    `json:"run_id"`
	Timestamp time.Time `json:"timestamp"`
	State     run.State `json:"state"`
	// Interrupted: it has not ended, and no process is writing its folder.
	Interrupted  bool           `json:"interrupted"`
	Attempts     summary.Counts `json:"attempts"`
	TotalCostUSD *float64       `json:"total_cost_usd"`
	CallsLost    int            `json:"calls_lost"`
	Arms         []string       `json:"arms"`
}

// statusOf describes a run. stored is nil if the numbers come from elsewhere than its folder.
func statusOf(numbers *summary.Summary, stored *results.Run) runStatus {
	status := runStatus{
		RunID: numbers.RunID, Timestamp: numbers.Provenance.Timestamp, State: numbers.State,
		Interrupted: numbers.State == run.StateRunning && stored != nil && !stored.Active(),
		Attempts:    numbers.Attempts, TotalCostUSD: numbers.TotalCostUSD, CallsLost: numbers.CallsLost,
	}
	for _, arm := range numbers.Arms {
		status.Arms = append(status.Arms, arm.Name)
	}
	return status
}

func newRunsCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:     "runs",
		Short:   "List the runs under results/, newest first",
		Example: "  ai-evals runs",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			runs, err := results.List(project.ResultsDir())
			if err != nil {
				s.notef("left out: %v", err)
			}
			statuses := []runStatus{}
			for _, stored := range runs {
				if numbers, err := stored.Summary(); err != nil {
					s.notef("left out: %v", err)
				} else {
					statuses = append(statuses, statusOf(numbers, stored))
				}
			}
			return s.printRuns(statuses)
		},
	}
}

func (s *session) printRuns(statuses []runStatus) error {
	if s.json {
		return s.printJSON(statuses)
	}
	if len(statuses) == 0 {
		s.notef("no runs yet; start one with `ai-evals run`")
		return nil
	}
	var rows [][]string
	for _, status := range statuses {
		state, counts := string(status.State), status.Attempts
		if status.Interrupted {
			state = "interrupted"
		}
		rows = append(rows, []string{
			status.RunID, state, strconv.Itoa(counts.Planned), strconv.Itoa(counts.Pass), strconv.Itoa(counts.Fail),
			strconv.Itoa(counts.Unscored()), terminal.USD(status.TotalCostUSD), terminal.Line(strings.Join(status.Arms, ", "), 70),
		})
	}
	return terminal.Table(s.stdout, []string{"RUN", "STATE", "ATTEMPTS", "PASS", "FAIL", "UNSCORED", "COST", "ARMS"}, rows)
}

func newStatusCommand(s *session) *cobra.Command {
	var natsURL string
	cmd := &cobra.Command{
		Use:     "status RUN",
		Short:   "Show how far a run has come",
		Example: "  ai-evals status latest",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			var numbers *summary.Summary
			var stored *results.Run
			if natsURL == "" {
				numbers, stored, err = project.FindSummary(args[0])
			} else {
				numbers, err = project.Peek(cmd.Context(), natsURL, args[0])
			}
			if err != nil {
				return err
			}
			status := statusOf(numbers, stored)
			if s.json {
				return s.printJSON(status)
			}
			if err := report.Brief(s.stdout, numbers, nil); err != nil || !status.Interrupted {
				return err
			}
			_, err = fmt.Fprintf(s.stdout, "\nNo process is writing this run. To go on with it: ai-evals run --resume %s\n", status.RunID)
			return err
		},
	}
	cmd.Flags().StringVar(&natsURL, "nats", "", "ask the fleet's NATS server at `URL`, and not the run's folder")
	return cmd
}
