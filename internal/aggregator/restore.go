package aggregator

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"aievals/internal/queue"
	"aievals/internal/run"
)

// restoreEvery is the least time between two looks for lost jobs. It lets a worker renew its hold on a job in between.
const restoreEvery = 5 * time.Second

// restorer queues again the jobs that a run still needs and its queue does not hold: those that a broker has lost,
// and those that a killed producer never sent.
type restorer struct {
	jobs queue.Queue
	log  *slog.Logger
	// queued is the latest EventQueued.
	queued run.Event
	next   time.Time
	// suspects has the keys of the jobs that the last look missed.
	suspects map[string]bool
	// warned is the last epoch that was found to use another queue.
	warned int
}

// KeepQueued makes Follow look for lost jobs, and queue them again. Several followers may do so at once.
func (f *Follower) KeepQueued(jobs queue.Queue, log *slog.Logger) {
	f.restorer.jobs, f.restorer.log, f.restorer.next = jobs, log, time.Now().Add(restoreEvery)
}

// QueueKind is where the current epoch's jobs belong. It is empty until that epoch's producer has begun to queue them.
func (f *Follower) QueueKind() run.QueueKind {
	if f.restorer.queued.Epoch != f.writer.Ledger.Epoch() {
		return ""
	}
	return f.restorer.queued.Queue
}

// restoreIfDue is called once a tick. It queues only what two looks in a row have missed.
func (f *Follower) restoreIfDue(ctx context.Context, now time.Time) error {
	r, ledger, kind := &f.restorer, f.writer.Ledger, f.QueueKind()
	if r.jobs == nil || kind == "" || now.Before(r.next) {
		return nil
	}
	runID, epoch := f.writer.Manifest.RunID, ledger.Epoch()
	if kind != r.jobs.Kind() {
		if r.warned < epoch {
			r.warned = epoch
			r.log.Error("the run's jobs are in another queue, so this process can neither count them nor queue lost ones again",
				"run", runID, "run_uses", kind.Describe(), "this_uses", r.jobs.Kind().Describe())
		}
		return nil
	}

	started := time.Now()
	missing, err := r.jobs.Missing(ctx, queue.JobsOf(f.writer.Manifest, epoch, ledger.Done))
	// A large run's look takes long, and must not become the main work.
	r.next = time.Now().Add(min(max(restoreEvery, 100*time.Since(started)), time.Minute))
	before := r.suspects
	if r.suspects = nil; err != nil || len(missing) == 0 {
		return nil // The queue has logged its outage.
	}
	// A job leaves the queue only once its result is stored, so this tells the finished from the lost.
	if err := f.CatchUp(ctx); err != nil || ledger.Epoch() != epoch {
		return err
	}
	r.suspects = map[string]bool{}
	lost := slices.DeleteFunc(missing, func(job queue.Job) bool {
		if !ledger.Done(job.ID) && !before[job.Key()] {
			r.suspects[job.Key()] = true
		}
		return ledger.Done(job.ID) || !before[job.Key()]
	})
	if len(lost) == 0 {
		return nil
	}
	r.log.Warn("queueing jobs that the queue does not hold", "run", runID, "jobs", len(lost))
	if err := r.jobs.Enqueue(ctx, slices.Values(lost)); err != nil && ctx.Err() == nil {
		r.log.Warn("cannot queue them; trying again soon", "run", runID, "error", err)
	}
	r.next = time.Now().Add(restoreEvery)
	return nil
}
