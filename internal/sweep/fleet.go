package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"aievals/internal/fleet/queue"
	"aievals/internal/run"
	"aievals/internal/sweep/aggregator"
)

// The long-lived roles.
const (
	roleWorker     = "worker"
	roleAggregator = "aggregator"
)

// Member is what a worker or an aggregator announces of itself.
type Member struct {
	Role           string        `json:"role"`
	Name           string        `json:"name"`
	StartedAt      time.Time     `json:"started_at"`
	ScoringVersion string        `json:"scoring_version"`
	Queue          run.QueueKind `json:"queue"`
	Surfaces       []run.Surface `json:"surfaces,omitempty"`
	Providers      []string      `json:"providers,omitempty"`
	// Limits has those of Providers that have any in the worker's settings.
	Limits map[string]ProviderLimits `json:"limits,omitempty"`
	// Slots is a worker's --concurrency, TotalSlots its --total-concurrency, and Busy the number of jobs that it holds.
	Slots      int  `json:"slots"`
	TotalSlots int  `json:"total_slots,omitempty"`
	Busy       int  `json:"busy"`
	Draining   bool `json:"draining"`
}

// announcement is a Member on the broker.
type announcement struct {
	Format int `json:"format"`
	Member
}

// isSetUpFor leaves out the scoring version, so that a mismatch in it can be named.
func (m Member) isSetUpFor(lane queue.Lane) bool {
	return slices.Contains(m.Surfaces, lane.Surface) && slices.Contains(m.Providers, lane.Provider)
}

// QueueStatus is a lane that holds jobs.
type QueueStatus struct {
	ScoringVersion string      `json:"scoring_version"`
	Surface        run.Surface `json:"surface"`
	Provider       string      `json:"provider"`
	Size           queue.Size  `json:"size"`
	Waiting        int         `json:"waiting"`
	Running        int         `json:"running"`
	// Workers counts those that take jobs from the lane.
	Workers int `json:"workers"`
}

// Fleet is a fleet's queues and members at one moment.
type Fleet struct {
	Queues      []QueueStatus `json:"queues"`
	Workers     []Member      `json:"workers"`
	Aggregators []Member      `json:"aggregators"`
	// Warnings has a sentence for each surface and provider whose jobs nobody takes, and one if a member uses another queue.
	// A status adds one for each provider whose limits differ between workers.
	Warnings []string `json:"warnings"`
}

func emptyFleet() Fleet {
	return Fleet{Queues: []QueueStatus{}, Workers: []Member{}, Aggregators: []Member{}, Warnings: []string{}}
}

// fleetView is a connection to a fleet for those who look at it as a whole.
type fleetView struct {
	*broker
	catalog aggregator.Catalog
}

func (p *Runner) viewFleet(ctx context.Context, url string) (*fleetView, error) {
	broker, err := p.connect(ctx, url)
	if err != nil {
		return nil, err
	}
	view, err := broker.view(ctx)
	if err != nil {
		broker.Close()
	}
	return view, err
}

func (b *broker) view(ctx context.Context) (*fleetView, error) {
	catalog, err := aggregator.OpenCatalog(ctx, b.Bus)
	return &fleetView{b, catalog}, err
}

// announce shows a member until leave is called.
func (v *fleetView) announce(ctx context.Context, describe func() Member) (leave func()) {
	return v.catalog.Announce(ctx, func() []byte {
		member := describe()
		member.Queue = v.jobs.Kind()
		data, _ := json.Marshal(announcement{run.Format, member}) // Nothing in it can fail to encode.
		return data
	})
}

// fleet looks at the lanes that a run uses, or at all of them if manifest is nil.
func (v *fleetView) fleet(ctx context.Context, manifest *run.Manifest) (Fleet, error) {
	fleet := emptyFleet()
	announcements, membersErr := v.catalog.Members(ctx)
	depths, err := v.jobs.Depths(ctx)
	if err := errors.Join(membersErr, err); err != nil {
		return fleet, err
	}
	for _, data := range announcements {
		var heard announcement
		if err := run.Decode("the announcement of a worker or aggregator", data, &heard); err != nil {
			// A fleet is upgraded one process at a time, and the rest of it can still be shown.
			fleet.Warnings = append(fleet.Warnings, err.Error())
		} else if heard.Role == roleWorker {
			fleet.Workers = append(fleet.Workers, heard.Member)
		} else {
			fleet.Aggregators = append(fleet.Aggregators, heard.Member)
		}
	}
	for _, members := range [][]Member{fleet.Workers, fleet.Aggregators} {
		slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Name, b.Name) })
	}
	if warning, err := v.mismatch(ctx, fleet, manifest); err != nil {
		return fleet, err
	} else if warning != "" {
		fleet.Warnings = append(fleet.Warnings, warning)
	}
	for _, depth := range depths {
		if manifest == nil || usesLane(manifest, depth.Lane) {
			fleet.addQueue(depth, v.jobs.Kind())
		}
	}
	return fleet, nil
}

func (f *Fleet) addQueue(depth queue.Depth, kind run.QueueKind) {
	lane := depth.Lane
	status := QueueStatus{
		ScoringVersion: lane.ScoringVersion, Surface: lane.Surface, Provider: lane.Provider, Size: lane.Size,
		Waiting: depth.Waiting, Running: depth.Running,
	}
	nearMiss := ""
	for _, worker := range f.Workers {
		switch {
		case !worker.isSetUpFor(lane) || worker.Queue != kind:
		case worker.ScoringVersion != lane.ScoringVersion:
			nearMiss = fmt.Sprintf(": the jobs have scoring version %s, and %s has %s", lane.ScoringVersion, worker.Name, worker.ScoringVersion)
		case worker.Draining:
			nearMiss = fmt.Sprintf(": %s is draining", worker.Name)
		default:
			status.Workers++
		}
	}
	f.Queues = append(f.Queues, status)
	// A draining worker still finishes the jobs that it holds.
	unserved := status.Workers == 0 && (depth.Waiting > 0 || nearMiss == "")
	warning := fmt.Sprintf("no worker serves surface %s with provider %s%s", lane.Surface, lane.Provider, nearMiss)
	if unserved && !slices.Contains(f.Warnings, warning) {
		f.Warnings = append(f.Warnings, warning)
	}
}

func usesLane(m *run.Manifest, lane queue.Lane) bool {
	judges := m.Judge != nil && m.Judge.Provider == lane.Provider
	if m.Provenance.Scoring() != lane.ScoringVersion {
		return false
	}
	if m.Provenance.RescoreOf != "" {
		return lane.Surface == run.SurfaceOneshot && (judges || lane.Provider == run.ScriptedProvider)
	}
	return slices.ContainsFunc(m.Arms, func(arm run.PlannedArm) bool {
		return arm.Surface == lane.Surface && (judges || arm.Provider == lane.Provider)
	})
}

// noteUnserved tells a waiting user, once each, of the run's jobs that nobody takes. That is no error, because a fleet
// may be scaling up from zero. For the same reason a failure to look is left to the parts that need the broker.
func (s *execution) noteUnserved(ctx context.Context) error {
	var view *fleetView
	told := map[string]bool{}
	// Workers that were started along with the run get the time to show up.
	for pause := s.broker.Lease() / 3; ; pause = min(2*pause, time.Minute) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil
		}
		if view == nil {
			if opened, err := s.broker.view(ctx); err == nil {
				view = opened
			} else {
				continue
			}
		}
		fleet, _ := view.fleet(ctx, s.manifest)
		for _, warning := range fleet.Warnings {
			if err := checkScoring(s.manifest); err != nil {
				return fmt.Errorf("%s: %w", warning, err)
			}
			if !told[warning] {
				told[warning] = true
				s.Notef("%s. Waiting, since one may be starting; after %g s without progress (stall_seconds) the run ends as partial",
					warning, s.manifest.StallSeconds)
			}
		}
	}
}
