package score_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/eval/score"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
)

var onOffer = run.Offer{Languages: []string{"bun", "python3", "bash"}}

func runningScorer(t *testing.T) *score.Scorer {
	return &score.Scorer{Host: ready.Host(t, onOffer.Languages...)}
}

func caseFrom(t *testing.T, text string) *eval.Case {
	t.Helper()
	project, err := suite.LoadFS(fstest.MapFS{"cases/c.yaml": {Data: []byte("id: c\nuser_prompt: p\n" + text)}}, nil)
	require.NoError(t, err)
	return project.Cases[0]
}

func oneFile(name, content string) *run.Generation {
	return &run.Generation{Files: filetree.Tree{name: []byte(content)}}
}

// marks has a sign for each check: + passed, - failed, . not reached.
func marks(scored run.Score) string {
	var text strings.Builder
	for _, result := range scored.Checks {
		switch {
		case result.Passed:
			text.WriteByte('+')
		case result.NotReached:
			text.WriteByte('.')
		default:
			text.WriteByte('-')
		}
	}
	return text.String()
}

const doubling = "artifact: {kind: script, path: f/a/x, language: python3}\nartifact_checks: [execute: {args: {n: 2}, expect: 4}, contains: main]"

func TestEveryAttemptListsTheSameChecks(t *testing.T) {
	t.Parallel()
	c, scorer := caseFrom(t, doubling), runningScorer(t)
	for _, attempt := range []struct {
		generation *run.Generation
		marks      string
		class      run.Class
	}{
		{oneFile("f/a/x.py", "def main(n): return 2 * n"), "++++++", ""},
		{oneFile("f/a/x.py", "def main(n): return n"), "++++-+", ""},
		{oneFile("f/a/x.py", "def main(n): return n / 0"), "+++-.+", ""},
		{oneFile("f/a/x.py", "import wmill\ndef main(n): return wmill.get_variable('f/a/four')"), "++-...", ""},
		{oneFile("f/a/x.py", "import numpy\ndef main(n): return 4"), "++-...", run.ClassUnavailable},
		{oneFile("f/a/x.py", "def main(n):\n try: import numpy\n except KeyError: pass"), "+++-..", run.ClassUnavailable},
		{oneFile("f/a/x.py", "def main(n)"), "+-....", ""},
		{oneFile("f/a/x.sh", "echo 4"), "+-....", ""},
		{oneFile("f/a/y.py", "def main(n): return 4"), "-.....", run.ClassNoArtifact},
		{&run.Generation{Failure: run.Faultf(run.ClassTurnLimit, "out of turns")}, "-.....", run.ClassTurnLimit},
	} {
		scored, err := scorer.Score(t.Context(), c, attempt.generation, onOffer)
		require.NoError(t, err)
		require.Equal(t, attempt.marks, marks(scored), "%+v", scored)
		require.Equal(t, attempt.class, scored.Class)
		require.Equal(t, attempt.marks == "++++++", scored.Outcome == run.OutcomePass)
		require.Equal(t, attempt.marks != "-.....", scored.Sandbox != "")
		var listed []string
		for _, result := range scored.Checks {
			listed = append(listed, result.Name+"|"+string(result.Stage))
		}
		require.Equal(t, []string{
			"artifact exists|parse", "parses|parse", "grounded|grounding", `execute {"n":2}|execution`, `output {"n":2}|output_match`, `contains "main"|`,
		}, listed)
	}
}

func TestWhatTheCaseItselfAsksForIsNotTheModelsFault(t *testing.T) {
	t.Parallel()
	scorer := runningScorer(t)
	outcome := func(c *eval.Case, g *run.Generation) string {
		scored, err := scorer.Score(t.Context(), c, g, onOffer)
		if err != nil {
			scored = run.Unscored(run.FaultOf(err))
		}
		return string(scored.Outcome) + " " + string(scored.Class)
	}
	const script, flow = "artifact: {kind: script, path: f/a/x, language: python3}\n", "artifact: {kind: flow, path: f/a/x}\n"
	const runs, reads = "artifact_checks: [execute: {expect_error: true}]", "artifact_checks: [not_contains: zzz]"
	numpy := oneFile("f/a/x.py", "import numpy\ndef main(): pass")
	agent := oneFile("f/a/x.flow/flow.yaml", "value: {modules: [{id: a, value: {type: aiagent}}]}")
	for _, test := range []struct {
		text          string
		generation    *run.Generation
		chosen, asked string
	}{
		{script + runs, numpy, "fail unavailable", "error unsupported"},
		{script + reads, numpy, "fail unavailable", "pass "},
		{flow + reads, oneFile("f/a/x.flow/flow.yaml", "value: {modules: [value: {type: rawscript, language: php, content: x}]}"), "fail unavailable", "error unsupported"},
		{flow + runs, agent, "fail unavailable", "error unsupported"},
		{flow + reads, agent, "pass ", "pass "},
	} {
		c := caseFrom(t, test.text)
		require.Equal(t, test.chosen, outcome(c, test.generation), test.text)
		c.Reference = test.generation.Files
		require.Equal(t, test.asked, outcome(c, test.generation), test.text)
	}
	inPHP := caseFrom(t, "artifact: {kind: script, path: f/a/x, language: php}\n"+reads)
	require.Equal(t, "error unsupported", outcome(inPHP, &run.Generation{}))
	require.ErrorContains(t, scorer.Ready(inPHP, onOffer), "the case asks for php")
}

type brokenEngine struct{ fail func() error }

func (e brokenEngine) Run(context.Context, engine.Request) (*engine.Result, error) {
	return &engine.Result{Error: "killed"}, e.fail()
}

func TestAFaultOfOursIsNeverAFail(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, fail := range []func() error{
		func() error { return errors.New("disk full") },
		func() error { return run.Faultf(run.ClassSandbox, "no namespaces") },
		func() error { cancel(); return nil },
	} {
		scorer := runningScorer(t)
		_, _ = host.Shared(scorer.Host, func() (engine.Engine, error) { return brokenEngine{fail}, nil })
		_, err := scorer.Score(ctx, caseFrom(t, doubling), oneFile("f/a/x.py", "def main(): pass"), onOffer)
		require.Error(t, err)
		require.Equal(t, run.OutcomeError, run.FaultOf(err).Class.Outcome())
	}
}

func TestAnAPIThatTheReferenceLacksTooIsNotTheModelsFault(t *testing.T) {
	t.Parallel()
	c, scorer := caseFrom(t, doubling), runningScorer(t)
	storing := oneFile("f/a/x.py", "import wmill\ndef main(n): return wmill.load_s3_file({'s3': 'a'})")
	c.Reference = oneFile("f/a/x.py", "def main(n): return 2 * n").Files
	scored, err := scorer.Score(t.Context(), c, storing, onOffer)
	require.NoError(t, err)
	require.Equal(t, run.ClassUnavailable, scored.Class)

	c.Reference = storing.Files
	_, err = scorer.Score(t.Context(), c, storing, onOffer)
	require.ErrorContains(t, err, "reference cannot run here")
	require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class)
}
