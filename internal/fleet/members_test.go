package fleet

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/fleet/queue"
	"aievals/internal/run"
)

func init() { eval.AddSurfaces(&eval.Surface{Name: "oneshot"}, &eval.Surface{Name: "cli"}) }

func waiting(version string, surface run.Surface, jobs int) queue.Depth {
	return queue.Depth{Lane: queue.Lane{ScoringVersion: version, Surface: surface, Provider: run.ScriptedProvider}, Waiting: jobs}
}

func TestStatusWarnsOfJobsThatNobodyTakes(t *testing.T) {
	worker := Member{Name: "w", ScoringVersion: "2", Surfaces: []run.Surface{"cli"}, Providers: []string{run.ScriptedProvider}}
	for depth, want := range map[queue.Depth][]string{
		waiting("2", "cli", 1):            nil,
		waiting("2", queue.AnySurface, 1): nil,
		waiting("2", "oneshot", 1):        {"no worker serves surface oneshot with provider builtin"},
		waiting("1", "cli", 1):            {"no worker serves surface cli with provider builtin: the jobs have scoring version 1, and w has 2"},
	} {
		fleet := Fleet{Workers: []Member{worker}}
		fleet.addQueue(depth, "")
		require.Equal(t, want, fleet.Warnings)
	}
}

func TestARescoreWakesTheWorkersOfEverySurface(t *testing.T) {
	backlog := backlogOf([]queue.Depth{waiting(run.ScoringVersion, "cli", 1), waiting(run.ScoringVersion, queue.AnySurface, 10), waiting("0", "cli", 100)})
	require.Equal(t, map[run.Surface]*surfaceBacklog{"cli": {Waiting: 11, Backlog: 11}, "oneshot": {Waiting: 10, Backlog: 10}}, backlog)
}
