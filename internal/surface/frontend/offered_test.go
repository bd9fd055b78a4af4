package frontend

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/check"
	"aievals/internal/input"
	"aievals/internal/run"
	"aievals/internal/suite"
)

func TestADemandForAToolNotOnOfferIsUnsupported(t *testing.T) {
	t.Parallel()
	r := newRig(t, "", suite.Case{Artifact: flowArtifact, Initial: startingFlow})
	demand := func(tool string) error {
		file := input.YAML("case.yaml", "- tool_used: "+tool)
		r.task.Case.Checks = check.Parse(file.Only(), check.Case{Artifact: flowArtifact, Surfaces: []run.Surface{run.SurfaceFrontendFlow}})
		require.NoError(t, file.Err())
		_, err := r.try()
		return err
	}
	err := demand("create_schedule")
	require.ErrorContains(t, err, "demand create_schedule, but")
	require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
	require.Empty(t, r.request, "no model is paid for an attempt that cannot pass")

	require.NoError(t, demand("set_flow_json"))
	require.Len(t, r.request, 1)
}
