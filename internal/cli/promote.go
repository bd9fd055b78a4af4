package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"aievals/internal/analysis"
	"aievals/internal/analysis/history"
	"aievals/internal/analysis/summary"
	"aievals/internal/sweep"
	"aievals/internal/terminal"
)

// promotion is the JSON of `history promote`.
type promotion struct {
	RunID   string            `json:"run_id"`
	Change  history.Change    `json:"change"`
	Path    string            `json:"path"`
	Arms    []string          `json:"arms"`
	LeftOut []history.LeftOut `json:"left_out_arms"`
}

func (p promotion) String() string {
	return terminal.Safe(fmt.Sprintf("snapshot %s: %s, with %s", p.Change, p.Path, terminal.Count(len(p.Arms), "arm")))
}

func newPromoteCommand(s *session) *cobra.Command {
	var maxUnscored float64
	cmd := &cobra.Command{
		Use:   "promote RUN",
		Short: "Put a run's summary into history/",
		Long: `Put a run's summary into history/, and bring the index and rollups up to date. Doing so twice changes nothing.

A run that is going, was cancelled or has a scripted model is refused. An arm with too much unscored is named and left
out; if that is every arm, nothing is promoted and the exit code is 3.`,
		Example: "  ai-evals history promote latest",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := s.project()
			if err != nil {
				return err
			}
			numbers, _, err := analysis.FindSummary(project.Project, args[0])
			if err != nil {
				return err
			}
			done, err := s.promote(cmd.Context(), project, numbers, maxUnscored)
			if refusal, ok := errors.AsType[*history.Refusal](err); ok && refusal.Unscored {
				s.notef("%v", refusal)
				return exitStatus(exitNoVerdict)
			} else if err != nil {
				return err
			}
			if s.json {
				return s.printJSON(done)
			}
			_, err = fmt.Fprintln(s.stdout, done)
			return err
		},
	}
	percentVar(cmd.Flags(), &maxUnscored, "max-unscored", 100*summary.DefaultMaxUnscored, "leave out an arm when over `PERCENT` of its attempts have no score")
	return cmd
}

// promote takes maxUnscored as a percentage.
func (s *session) promote(ctx context.Context, project *sweep.Runner, numbers *summary.Summary, maxUnscored float64) (promotion, error) {
	snapshot, change, err := analysis.Promote(ctx, project.Project, numbers, maxUnscored/100)
	if err != nil {
		return promotion{}, err
	}
	done := promotion{RunID: snapshot.RunID, Change: change, Path: history.Path(project.HistoryDir(), snapshot.RunID), LeftOut: snapshot.LeftOut}
	for _, arm := range snapshot.Arms {
		done.Arms = append(done.Arms, arm.Name)
	}
	for _, arm := range snapshot.LeftOut {
		s.notef("left out of the snapshot: %s: %s", arm.Arm, arm.Reason)
	}
	return done, nil
}

// promoteIfOfficial follows a sweep. A refusal is no error here: the sweep's own exit code says that it has no verdict.
func (f *sweepFlags) promoteIfOfficial(ctx context.Context, s *session, project *sweep.Runner, final *summary.Summary) error {
	if !final.Official {
		return nil
	}
	done, err := s.promote(ctx, project, final, f.maxUnscored)
	if _, refused := errors.AsType[*history.Refusal](err); refused {
		s.notef("%v", err)
		return nil
	} else if err != nil {
		return fmt.Errorf("%w\nThe results are kept; to try again: ai-evals history promote %s", err, final.RunID)
	}
	s.notef("%s", done)
	return nil
}
