package frontend

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

func TestADemandForAToolNotOnOfferIsUnsupported(t *testing.T) {
	t.Parallel()
	r := newRig(t, "", eval.Case{Artifact: flowArtifact, Initial: startingFlow})
	demand := func(tool string) error {
		file := input.YAML("case.yaml", "- tool_used: "+tool)
		r.c.Checks = check.Parse(file.Only(), (&eval.Case{Artifact: flowArtifact, Surfaces: []run.Surface{run.SurfaceFrontendFlow}}).ForChecks(nil))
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

func TestAReferenceThatPassesOnlyByWhatTheChatCannotMakeIsUnsupported(t *testing.T) {
	t.Parallel()
	const step = `{id: %s, value: {type: rawscript, language: bun, content: "export function %s"}}`
	for name, c := range map[string]struct{ more, check, want string }{
		"a preprocessor":      {"preprocessor_module: " + fmt.Sprintf(step, "preprocessor", "preprocessor() { return {n: 2} }"), "execute: {expect: {n: 2}}", "preprocessor_module"},
		"a setting":           {"skip_expr: 'true'", "execute: {expect_skipped: true}", "skip_expr"},
		"one not depended on": {"failure_module: " + fmt.Sprintf(step, "failure", "main() {}"), "execute: {expect: {}}", ""},
	} {
		reference := tree("f/t/job.flow/flow.yaml", "{summary: '', value: {modules: [{id: a, value: {type: identity}}], "+c.more+"}}")
		r := newRig(t, "", eval.Case{Artifact: flowArtifact, Reference: reference})
		file := input.YAML("case.yaml", "- "+c.check)
		r.c.Checks = check.Parse(file.Only(), (&eval.Case{Artifact: flowArtifact}).ForChecks(nil))
		require.NoError(t, file.Err())
		if _, err := r.try(); c.want == "" {
			require.Len(t, r.request, 1, name)
		} else {
			require.ErrorContains(t, err, "demand "+c.want+", but", name)
			require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
		}
	}
}
