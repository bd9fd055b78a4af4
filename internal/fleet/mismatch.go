package fleet

import (
	"context"
	"fmt"
	"slices"

	"aievals/internal/fleet/queue/redisq"
	"aievals/internal/run"
)

const sameQueueAdvice = "give every process the same --redis, or none"

// mismatch says how the run, the fleet's members and this process disagree on the queue. It is empty if they do not.
// manifest may be nil.
func (b *Broker) mismatch(ctx context.Context, fleet Fleet, manifest *run.Manifest) (string, error) {
	ours := b.Jobs.Kind()
	if manifest != nil {
		theirs, err := b.QueueKind(ctx, manifest.RunID)
		if err != nil {
			return "", err
		}
		if theirs != "" && theirs != ours {
			return fmt.Sprintf("run %s has its jobs in %s, and this command uses %s: %s", manifest.RunID, theirs.Describe(), ours.Describe(), sameQueueAdvice), nil
		}
	}
	for _, member := range slices.Concat(fleet.Workers, fleet.Aggregators) {
		if member.Queue != ours {
			return fmt.Sprintf("%s %s uses %s, and this command uses %s: %s", member.Role, member.Name, member.Queue.Describe(), ours.Describe(), sameQueueAdvice), nil
		}
	}
	if redis, ok := b.Jobs.(*redisq.Queue); ok && len(fleet.Workers) > 0 {
		if served, err := redis.Served(); err != nil || served {
			return "", err
		}
		return fmt.Sprintf("worker %s uses Redis, but none is connected to this server and database: %s", fleet.Workers[0].Name, sameQueueAdvice), nil
	}
	return "", nil
}

// NoteQueueMismatch warns someone who has queued a run and will not wait for it. The run is queued in any case, so a
// failure to look is no error.
func (p *Client) NoteQueueMismatch(ctx context.Context, url, runID string) {
	broker, err := p.Connect(ctx, url)
	if err != nil {
		return
	}
	defer broker.Close()
	if fleet, _ := broker.Fleet(ctx, &run.Manifest{RunID: runID}); len(fleet.Warnings) > 0 {
		p.Notef("warning: %s", fleet.Warnings[0])
	}
}

// warnOfUnequalLimits is the only sign of a worker with old settings, whose calls take the fleet over a limit.
func (f *Fleet) warnOfUnequalLimits() {
	first, warned := map[string]Member{}, []string{}
	for _, w := range f.Workers {
		for _, provider := range w.Providers {
			other, seen := first[provider]
			if !seen {
				first[provider] = w
			} else if other.Limits[provider] != w.Limits[provider] && !slices.Contains(warned, provider) {
				warned = append(warned, provider)
				f.Warnings = append(f.Warnings, fmt.Sprintf(
					"workers %s and %s have different limits for provider %s, so the lower ones do not hold: give them the same settings", other.Name, w.Name, provider))
			}
		}
	}
}
