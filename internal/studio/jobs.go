package studio

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"aievals/internal/analysis/results"
	"aievals/internal/project/input"
)

// jobs is the work that outlives a request: doing a run in this process, or following one on a fleet.
type jobs struct {
	log *slog.Logger

	mu      sync.Mutex
	byRun   map[string]*job
	stopped bool
	going   sync.WaitGroup
}

type job struct {
	jobStatus
	// local: the run is done in this process, so that ending the job cancels the run.
	local bool
	end   context.CancelFunc
}

// jobStatus is zero for a run that this studio has not touched.
type jobStatus struct {
	going, stopping bool
	progress        *results.Progress
	failure, note   string
}

// task does a job. It calls begun once the run has a page to show; an error before that is its starter's to show.
type task func(ctx context.Context, begun func(), progress func(results.Progress)) error

func newJobs(log *slog.Logger) *jobs {
	return &jobs{log: log, byRun: map[string]*job{}}
}

func (j *jobs) status(runID string) jobStatus {
	j.mu.Lock()
	defer j.mu.Unlock()
	if work := j.byRun[runID]; work != nil {
		return work.jobStatus
	}
	return jobStatus{}
}

// start returns when the job has begun or failed to. It does nothing if the run has a job going, as after a double click.
func (j *jobs) start(runID string, local bool, do task) error {
	j.mu.Lock()
	if j.stopped {
		j.mu.Unlock()
		return input.Errorf("the studio is stopping")
	}
	if work := j.byRun[runID]; work != nil && work.going {
		j.mu.Unlock()
		return nil
	}
	ctx, end := context.WithCancel(context.Background())
	work := &job{jobStatus{going: true}, local, end}
	j.byRun[runID] = work
	outcome := make(chan error, 1)
	j.going.Go(func() {
		defer end()
		var first sync.Once
		err := do(ctx, func() { first.Do(func() { outcome <- nil }) }, func(progress results.Progress) {
			j.mu.Lock()
			defer j.mu.Unlock()
			// What held the run up no longer does.
			if work.progress != nil && work.progress.Done != progress.Done {
				work.note = ""
			}
			work.progress = &progress
		})
		told, last := false, jobStatus{}
		first.Do(func() { told = true })
		if err != nil && !told && !errors.Is(err, context.Canceled) {
			last.failure = err.Error()
			j.log.Error("work on a run fell short", "run", runID, "error", err)
		}
		j.mu.Lock()
		work.jobStatus = last
		j.mu.Unlock()
		if told {
			outcome <- err
		}
	})
	j.mu.Unlock()
	return <-outcome
}

// noting passes a job's notes on to its run's page too, since one may say that no worker takes its jobs.
func (j *jobs) noting(runID string, notef func(string, ...any)) func(string, ...any) {
	return func(format string, args ...any) {
		notef(format, args...)
		j.mu.Lock()
		defer j.mu.Unlock()
		if work := j.byRun[runID]; work != nil && work.going && !work.local {
			work.note = fmt.Sprintf(format, args...)
		}
	}
}

// cancelLocal reports whether this process was doing the run.
func (j *jobs) cancelLocal(runID string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	work := j.byRun[runID]
	if work == nil || !work.going || !work.local {
		return false
	}
	work.stopping = true
	work.end()
	return true
}

// stop ends every job, says what becomes of its run, and waits.
func (j *jobs) stop(notef func(string, ...any)) {
	j.mu.Lock()
	j.stopped = true
	for id, work := range j.byRun {
		switch work.end(); {
		case !work.going:
		case work.local:
			notef("cancelling run %s; what is finished is kept, and `ai-evals run --resume %[1]s` does the rest", id)
		default:
			notef("run %s goes on in the fleet; `ai-evals fetch %[1]s` brings its results", id)
		}
	}
	j.mu.Unlock()
	j.going.Wait()
}
