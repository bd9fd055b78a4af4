package cli

import (
	"time"

	"github.com/spf13/cobra"

	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sweep"
)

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
			if f.nats == "" && !f.request.DryRun {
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
	var service serviceFlags
	var request sweep.WorkerRequest
	var surfaces []string
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Generate and score queued attempts until stopped",
		Example: "  worker --nats nats://127.0.0.1:4222 --surface oneshot --concurrency 16",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return service.serve(s, request.NATS, func(project *sweep.Runner) error {
				if request.DrainTimeout < 0 {
					return input.Errorf("--drain-timeout %s: expected a duration such as 9m, or 0 for no limit", request.DrainTimeout)
				}
				if request.TotalConcurrency < 0 {
					return input.Errorf("--total-concurrency %d: expected a number of attempts, or 0 for no limit", request.TotalConcurrency)
				}
				for _, name := range surfaces {
					request.Surfaces = append(request.Surfaces, run.Surface(name))
				}
				abort, stop := onSignal(2)
				defer stop()
				return project.Work(cmd.Context(), abort, request)
			})
		},
	}
	config.AddFlags(cmd.Flags(), config.Works, config.RunsCode)
	service.add(cmd.Flags(), &request.Listen)
	cmd.Flags().IntVar(&request.TotalConcurrency, "total-concurrency", 0, "work on at most `N` attempts at once in all, to bound memory (default: no limit)")
	cmd.Flags().DurationVar(&request.DrainTimeout, "drain-timeout", 0, "after SIGTERM, hand back the attempts that are not done within `DURATION` (default: finish them all)")
	cmd.Flags().StringVar(&request.NATS, "nats", "", "take jobs from the NATS server at `URL`")
	cmd.Flags().StringSliceVar(&surfaces, "surface", nil, "serve only this `SURFACE`")
	cmd.Flags().StringSliceVar(&request.Providers, "provider", nil, "serve only this `PROVIDER` (default: those in the settings, and built-in ones whose key is set)")
	cmd.Flags().StringSliceVar(&request.Targets, "target", nil, "serve only the target with this `NAME` (default: all that it is set up for, or none with --provider)")
	cmd.Flags().StringVar(&request.Name, "name", "", "sign results with `NAME` (default HOST-PID)")
	return cmd
}

func newAggregatorCommand(s *session) *cobra.Command {
	var request sweep.AggregateRequest
	var service serviceFlags
	cmd := &cobra.Command{
		Use:     "aggregator",
		Short:   "Fold every run's events into a results folder until stopped",
		Example: "  aggregator --nats nats://127.0.0.1:4222 --results /data/results",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return service.serve(s, request.NATS, func(project *sweep.Runner) error {
				if request.ClearAfter < 0 {
					return input.Errorf("--clear-after %s: expected a duration such as 72h, or 0 for never", request.ClearAfter)
				}
				return project.Aggregate(cmd.Context(), request)
			})
		},
	}
	service.add(cmd.Flags(), &request.Listen)
	cmd.Flags().DurationVar(&request.ClearAfter, "clear-after", 7*24*time.Hour, "clear a run from the broker `DURATION` after it was archived; 0 is never")
	cmd.Flags().StringVar(&request.NATS, "nats", "", "read events from the NATS server at `URL`")
	cmd.Flags().StringVar(&request.Results, "results", "results", "write each run to `DIR`/RUN")
	cmd.Flags().StringVar(&request.History, "history", "", "write a snapshot of each --official run into `DIR` (default history)")
	return cmd
}
