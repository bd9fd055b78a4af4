package redisq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hibiken/asynq"

	"aievals/internal/fleet/queue"
)

// batch is how many jobs or keys one round trip deals with, where there is a choice.
const batch = 1000

// lanes lists those that have ever held a job, by name.
func (q *Queue) lanes() (lanes []queue.Lane, err error) {
	names, err := q.inspector.Queues()
	slices.Sort(names)
	for _, name := range names {
		if rest, ours := strings.CutPrefix(name, q.prefix); ours {
			if lane, ok := queue.ParseLane(rest); ok {
				lanes = append(lanes, lane)
			}
		}
	}
	return lanes, err
}

// Depths implements queue.Queue.
func (q *Queue) Depths(context.Context) (depths []queue.Depth, err error) {
	lanes, err := q.lanes()
	if err != nil {
		return nil, fmt.Errorf("count the jobs in Redis: %w", err)
	}
	for _, lane := range lanes {
		info, err := q.inspector.GetQueueInfo(q.name(lane))
		if err != nil {
			return nil, fmt.Errorf("count the jobs in Redis: %w", err)
		}
		if depth := (queue.Depth{Lane: lane, Waiting: info.Pending + info.Retry, Running: info.Active}); depth.Waiting+depth.Running > 0 {
			depths = append(depths, depth)
		}
	}
	return depths, nil
}

func isGone(err error) bool {
	return errors.Is(err, asynq.ErrTaskNotFound) || errors.Is(err, asynq.ErrQueueNotFound)
}

// Missing implements queue.Queue. asynq finds one job at a time, so an epoch's jobs in a lane are looked for only once the
// last of them has left the line.
func (q *Queue) Missing(ctx context.Context, jobs iter.Seq[queue.Job]) (missing []queue.Job, err error) {
	type line struct {
		lane  queue.Lane
		runID string
		epoch int
	}
	last, waiting, emptied := map[line]queue.Job{}, map[line]bool{}, map[line]bool{}
	for job := range jobs {
		last[line{job.Lane, job.RunID, job.Epoch}] = job
	}
	for in, job := range last {
		task, err := q.inspector.GetTaskInfo(q.name(job.Lane), job.Key())
		if err != nil && !isGone(err) {
			return nil, fmt.Errorf("look for jobs in Redis: %w", err)
		}
		waiting[in], emptied[in] = err == nil && task.State == asynq.TaskStatePending, errors.Is(err, asynq.ErrQueueNotFound)
	}
	for job := range jobs {
		if in := (line{job.Lane, job.RunID, job.Epoch}); emptied[in] {
			missing = append(missing, job)
		} else if !waiting[in] {
			if _, err := q.inspector.GetTaskInfo(q.name(job.Lane), job.Key()); isGone(err) {
				missing = append(missing, job)
			} else if err != nil {
				return nil, fmt.Errorf("look for jobs in Redis: %w", err)
			}
		}
	}
	return q.notHeld(ctx, missing)
}

func (q *Queue) notHeld(ctx context.Context, jobs []queue.Job) (unheld []queue.Job, err error) {
	for some := range slices.Chunk(jobs, batch) {
		keys := make([]string, len(some))
		for i, job := range some {
			keys[i] = q.heldKey(job.Key())
		}
		marks, err := q.client.MGet(ctx, keys...).Result()
		if err != nil {
			return nil, fmt.Errorf("look for jobs in Redis: %w", err)
		}
		for i, job := range some {
			if marks[i] == nil {
				unheld = append(unheld, job)
			}
		}
	}
	return unheld, nil
}

// Drop implements queue.Queue. asynq cannot remove a job that a worker has taken.
func (q *Queue) Drop(ctx context.Context, runID string, throughEpoch int) error {
	dropped := func(key string) bool {
		for epoch := 1; epoch <= throughEpoch; epoch++ {
			if strings.HasPrefix(key, queue.KeyPrefix(runID, epoch)) {
				return true
			}
		}
		return false
	}
	err := persist(ctx, func() error {
		lanes, err := q.lanes()
		for _, lane := range lanes {
			err = errors.Join(err, q.drop(ctx, q.name(lane), dropped))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("drop the jobs of run %s from Redis: %w", runID, err)
	}
	return nil
}

func (q *Queue) drop(ctx context.Context, name string, dropped func(key string) bool) error {
	keys, others, err := findKeys(q.inspector.ListPendingTasks, name, dropped)
	// DeleteTask passes over the whole lane each time. Should another run's job arrive in the instant after the last
	// look, that run's follower queues it again.
	if err == nil && !others && len(keys) > batch && dropped(q.newestKey(name)) {
		keys = nil
		_, err = q.inspector.DeleteAllPendingTasks(name)
	}
	delayed, _, delayedErr := findKeys(q.inspector.ListRetryTasks, name, dropped)
	if err := errors.Join(err, delayedErr); err != nil {
		return err
	}
	keys = append(keys, delayed...)
	// From the newest, since workers are taking the oldest meanwhile.
	for _, key := range slices.Backward(keys) {
		if err := cmp.Or(ctx.Err(), q.inspector.DeleteTask(name, key)); err != nil && !isGone(err) {
			return err
		}
	}
	return nil
}

// findKeys returns those of a list's jobs that match, and whether it has others.
func findKeys(list func(string, ...asynq.ListOption) ([]*asynq.TaskInfo, error), name string, match func(string) bool) (keys []string, others bool, err error) {
	for page := 1; ; page++ {
		tasks, err := list(name, asynq.Page(page), asynq.PageSize(batch))
		for _, task := range tasks {
			if match(task.ID) {
				keys = append(keys, task.ID)
			} else {
				others = true
			}
		}
		if len(tasks) < batch {
			return keys, others, err
		}
	}
}

// newestKey is that of the last job in line, or empty if that cannot be told.
func (q *Queue) newestKey(name string) string {
	if info, err := q.inspector.GetQueueInfo(name); err == nil {
		if tasks, _ := q.inspector.ListPendingTasks(name, asynq.Page(info.Pending), asynq.PageSize(1)); len(tasks) == 1 {
			return tasks[0].ID
		}
	}
	return ""
}

// Erase removes every trace of this queue from Redis. It is for a local run, whose store ends with it.
func (q *Queue) Erase(ctx context.Context) error {
	// DeleteQueue alone would leave a lane's counters for ever. Whatever bears the store's random id is ours.
	for cursor, more := uint64(0), true; more; more = cursor != 0 {
		found, next, err := q.client.Scan(ctx, cursor, "*"+q.prefix+"*", batch).Result()
		if cursor = next; err == nil && len(found) > 0 {
			err = q.client.Unlink(ctx, found...).Err()
		}
		if err != nil {
			return err
		}
	}
	lanes, err := q.lanes()
	for _, lane := range lanes {
		err = errors.Join(err, q.inspector.DeleteQueue(q.name(lane), true))
	}
	return err
}

// Served reports whether any worker has asked this Redis for jobs in the last seconds.
func (q *Queue) Served() (bool, error) {
	servers, err := q.inspector.Servers()
	for _, server := range servers {
		for name := range server.Queues {
			if strings.HasPrefix(name, q.prefix) {
				return true, nil
			}
		}
	}
	return false, err
}
