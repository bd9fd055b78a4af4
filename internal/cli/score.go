package cli

import (
	"github.com/spf13/cobra"

	"aievals/internal/eval/verify"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/terminal"
)

func init() { register(newScoreCommand) }

func newScoreCommand(s *session) *cobra.Command {
	var request verify.ScoreRequest
	cmd := &cobra.Command{
		Use:   "score --case ID PATH",
		Short: "Score files that were made elsewhere, and print the attempt's record",
		Long: `Score files that were made elsewhere, and print the attempt's record.

PATH is a folder in the layout of the wmill CLI, which is laid over the case's starting files. For a script, a flow or
a text it may also be the one file. The exit code is 0 for a pass, 1 for a fail and 3 if it could not be scored.`,
		Example: `  ai-evals score --case order-total ./out
  ai-evals score --case slugify slugify.ts --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if request.CaseID == "" {
				return input.Errorf("--case: expected the id of the case to score against")
			}
			if request.Reply && request.NoInitial {
				return input.Errorf("--reply and --no-initial exclude each other: a reply always builds on the starting files")
			}
			if request.Bundle != "" {
				request.Bundle = s.path(request.Bundle)
			}
			project, err := s.project()
			if err != nil {
				return err
			}
			request.Path = s.path(args[0])
			attempt, err := verify.Score(cmd.Context(), project.Project, request)
			if err != nil {
				return err
			}
			if err := s.printJSON(attempt); err != nil {
				return err
			}
			if !s.json {
				s.notef("%s: %s%s", attempt.CaseID, attempt.Outcome, causes(attempt.Score))
			}
			switch attempt.Outcome {
			case run.OutcomePass:
				return nil
			case run.OutcomeFail:
				return exitStatus(exitFailed)
			default:
				return exitStatus(exitNoVerdict)
			}
		},
	}
	cmd.Flags().StringVar(&request.CaseID, "case", "", "score against the case with this `ID`")
	cmd.Flags().BoolVar(&request.NoInitial, "no-initial", false, "take PATH as the whole artifact, so that a starting file that it lacks counts as deleted")
	cmd.Flags().BoolVar(&request.Reply, "reply", false, "take PATH as a model's whole reply, and find the artifact in it as the oneshot surface does")
	cmd.Flags().StringVar(&request.Bundle, "bundle", "", "take the case from this `FILE`, which a run or an export wrote, and not from the project")
	config.AddFlags(cmd.Flags(), config.RunsCode)
	return cmd
}

// causes gives each failed check, or the reason for no score, on indented lines of its own.
func causes(score run.Score) (text string) {
	if !score.Outcome.Scored() {
		return "\n" + terminal.Indent(string(score.Class)+": "+score.Error, "  ")
	}
	for _, check := range score.Checks {
		if check.Failed() {
			text += "\n  " + terminal.Line(check.Name, 200) + "\n" + terminal.Indent(check.Detail, "    ")
		}
	}
	return text
}
