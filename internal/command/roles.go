package command

import (
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"aievals/internal/app"
	"aievals/internal/input"
	"aievals/internal/run"
)

// Producer runs the producer and returns its exit code.
func Producer(args []string, stdout, stderr io.Writer) int {
	return execute(newProducerCommand, args, stdout, stderr)
}

// Worker runs the worker and returns its exit code.
func Worker(args []string, stdout, stderr io.Writer) int {
	return execute(newWorkerCommand, args, stdout, stderr)
}

// Aggregator runs the aggregator and returns its exit code.
func Aggregator(args []string, stdout, stderr io.Writer) int {
	return execute(newAggregatorCommand, args, stdout, stderr)
}

var errNoNATS = input.Errorf("--nats URL is required, or the variable AI_EVALS_NATS")

func newProducerCommand(s *session) *cobra.Command {
	var f runFlags
	var wait bool
	cmd := &cobra.Command{
		Use:     "producer",
		Short:   "Queue a run on a fleet and print its id",
		Example: "  producer --nats nats://127.0.0.1:4222 --suite smoke --model local/m1 --wait",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.nats == "" && !f.dryRun {
				return errNoNATS
			}
			f.detach = !wait
			return f.run(s, cmd)
		},
	}
	f.addPlanning(cmd.Flags())
	f.addModes(cmd)
	cmd.Flags().BoolVar(&wait, "wait", false, "follow the run, store it under results/ and print its summary")
	return cmd
}

func newWorkerCommand(s *session) *cobra.Command {
	var work workFlags
	var request app.WorkerRequest
	var surfaces []string
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Generate and score queued attempts until stopped",
		Example: "  worker --nats nats://127.0.0.1:4222 --surface oneshot --concurrency 16",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.service(&work, request.NATS)
			if err != nil {
				return err
			}
			for _, name := range surfaces {
				request.Surfaces = append(request.Surfaces, run.Surface(name))
			}
			return project.Work(cmd.Context(), request)
		},
	}
	work.add(cmd.Flags())
	cmd.Flags().StringVar(&request.NATS, "nats", "", "take jobs from the NATS server at `URL`")
	cmd.Flags().StringSliceVar(&surfaces, "surface", nil, "serve only this `SURFACE`")
	cmd.Flags().StringSliceVar(&request.Providers, "provider", nil, "serve only this `PROVIDER` (default: those in the settings, and built-in ones whose key is set)")
	cmd.Flags().StringVar(&request.Name, "name", "", "sign results with `NAME` (default HOST-PID)")
	return cmd
}

func newAggregatorCommand(s *session) *cobra.Command {
	var request app.AggregateRequest
	cmd := &cobra.Command{
		Use:     "aggregator",
		Short:   "Fold every run's events into a results folder until stopped",
		Example: "  aggregator --nats nats://127.0.0.1:4222 --results /data/results",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := s.service(&workFlags{}, request.NATS)
			if err != nil {
				return err
			}
			return project.Aggregate(cmd.Context(), request)
		},
	}
	cmd.Flags().StringVar(&request.NATS, "nats", "", "read events from the NATS server at `URL`")
	cmd.Flags().StringVar(&request.Results, "results", "results", "write each run to `DIR`/RUN")
	cmd.Flags().StringVar(&request.History, "history", "", "write a snapshot of each --official run into `DIR` (default history)")
	return cmd
}

// service opens the project of a long-running role, whose log is its only output.
func (s *session) service(work *workFlags, natsURL string) (*app.Project, error) {
	if natsURL == "" {
		return nil, errNoNATS
	}
	project, err := work.project(s)
	if err == nil {
		project.Log = s.logger(slog.LevelInfo)
	}
	return project, err
}
