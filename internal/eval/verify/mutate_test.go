package verify

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/score"
	"aievals/internal/project"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox/memo"
	"aievals/internal/testenv/ready"
)

func projectOf(t *testing.T, files map[string]string) *project.Project {
	t.Helper()
	dir, tree := t.TempDir(), filetree.Tree{}
	for name, text := range files {
		tree["cases/"+name] = []byte(text)
	}
	require.NoError(t, tree.Write(dir))
	p, err := project.Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return p
}

func mutation(t *testing.T, files map[string]string) *Mutation {
	t.Helper()
	ready.Sandbox(t)
	m, err := Mutate(t.Context(), projectOf(t, files), config.Selection{})
	require.NoError(t, err)
	return m
}

func bashCase(id, rest string) string {
	return "{id: " + id + ", user_prompt: p, artifact: {kind: script, path: f/a/x, language: bash}, " + rest + "}"
}

func TestASurvivorIsShownUntilItIsCaughtOrRecorded(t *testing.T) {
	t.Parallel()
	const inputs = "{args: {n: 1}, expect: '0'}, {args: {n: 4}, expect: '0'}, {args: {n: 3}, expect: '0'}, {args: {n: 9}, expect: '1'}"
	files := map[string]string{"a/case.yaml": bashCase("a", "artifact_checks: [execute: ["+inputs+"]]"), "a/reference/f/a/x.sh": "n=\"$1\"\necho $((n >= 5))\n"}
	m := mutation(t, files)
	require.Equal(t, Fates{Caught: 2, Survived: 2}, m.Fates)
	require.True(t, m.Failed())
	hash := m.Cases[0].of.Hash()
	for _, mutant := range m.Cases[0].Mutants {
		if mutant.Verdict == Survived {
			require.Contains(t, mutant.Diff, "\n-echo $((n >= 5))\n+echo $((n >")
			files["a/equivalent.yaml"] += RecordLines(mutant)
		}
	}

	_, err := Mutate(t.Context(), projectOf(t, files), config.Selection{})
	require.ErrorContains(t, err, "cases/a/equivalent.yaml:1")
	require.ErrorContains(t, err, "give the reason")

	files["a/equivalent.yaml"] = "- {mutant: 'x.sh: echo $((n [->=-]{+>+} 5))', reason: open}\n- {mutant: 'x.sh: echo $((n >= [-5-]{+6+}))', reason: open}\n"
	m = mutation(t, files)
	require.Equal(t, Fates{Caught: 2, Equivalent: 2}, m.Fates)
	require.False(t, m.Failed() || m.Incomplete())
	require.Equal(t, hash, m.Cases[0].of.Hash())

	files["a/case.yaml"] = bashCase("a", "artifact_checks: [execute: ["+inputs+", {args: {n: 5}, expect: '1'}]]")
	m = mutation(t, files)
	require.Equal(t, Fates{Caught: 4}, m.Fates)
	require.Len(t, m.Stale, 2)
	require.Equal(t, "cases/a/equivalent.yaml:2", m.Stale[1].Place)
	require.True(t, m.Failed())
}

func TestACaseThatNoMutantTestsIsNeverGreen(t *testing.T) {
	t.Parallel()
	const checks = "artifact_checks: [contains: echo]"
	for untested, reference := range map[string]string{
		"it has no reference": "", "its reference has nothing to mutate": "# echo", "its reference does not pass": "true",
	} {
		files := map[string]string{"a/case.yaml": bashCase("a", checks), "b/case.yaml": bashCase("b", checks), "b/reference/f/a/x.sh": "echo"}
		if reference != "" {
			files["a/reference/f/a/x.sh"] = reference
		}
		m := mutation(t, files)
		require.Contains(t, m.Cases[0].Untested, untested)
		require.Equal(t, Fates{Caught: 1}, m.Fates)
		require.True(t, m.Incomplete(), untested)
	}
	require.True(t, mutation(t, map[string]string{"a.yaml": "{id: a, user_prompt: Hi, artifact_checks: [contains: a]}"}).Incomplete())
}

func TestEachTurnsAnswerIsMutated(t *testing.T) {
	t.Parallel()
	m := mutation(t, map[string]string{
		"a/case.yaml":          bashCase("a", "surface: oneshot, artifact_checks: [contains: one], follow_ups: [{user_prompt: q, artifact_checks: [not_contains: one]}]"),
		"a/reference/f/a/x.sh": "echo one", "a/reference/turn-2/f/a/x.sh": "echo two",
	})
	require.Equal(t, Fates{Caught: 1, Survived: 1}, m.Fates)
	require.Equal(t, "turn 2: x.sh: [-echo two-]{+:+}", m.Cases[0].Mutants[1].Name)
}

// probe is a check that a test writes as a function of the reply.
type probe func(ctx context.Context, reply string) (bool, error)

func (probe) Plan() []run.Check { return []run.Check{{Name: "probe"}} }

func (p probe) Run(ctx context.Context, env *check.Env) ([]check.Verdict, error) {
	passed, err := p(ctx, env.Generation.Reply)
	return []check.Verdict{{Passed: passed}}, err
}

// trialOf gives the verdict on a reply, in a case whose reference is "right".
func trialOf(t *testing.T, probes ...probe) func(reply string) string {
	c := &eval.Case{Artifact: run.Artifact{Kind: run.KindText}}
	for _, p := range probes {
		c.Checks = append(c.Checks, check.Spec{Checker: p})
	}
	trial := newTrial(&score.Scorer{}, c, filetree.Tree{run.ReplyFile: []byte("right")}, run.Offer{})
	require.Equal(t, run.OutcomePass, trial.scoreReference(t.Context()).Outcome)
	return func(reply string) string {
		verdict, _ := trial.scoreMutant(t.Context(), filetree.Tree{run.ReplyFile: []byte(reply)})
		return verdict
	}
}

func TestScoringStopsAtTheFirstFailureAndLearnsWhereThatIs(t *testing.T) {
	var ran string
	named := func(name string, catches bool) probe {
		return func(_ context.Context, reply string) (bool, error) {
			ran += name
			return !catches || reply == "right", nil
		}
	}
	verdict := trialOf(t, named("a", false), named("b", true), named("c", true))
	for _, want := range []string{"ab", "b"} {
		ran = ""
		require.Equal(t, Caught, verdict("wrong"))
		require.Equal(t, want, ran)
	}
}

func TestOnlyACheckCatchesAMutant(t *testing.T) {
	verdict := trialOf(t, func(_ context.Context, reply string) (bool, error) {
		if reply == "outage" {
			return false, run.Faultf(run.ClassUnsupported, "no runtime")
		}
		return true, nil
	})
	require.Equal(t, Unscored, verdict("outage"))
	require.Equal(t, Invalid, verdict(" "))
}

func TestACatchThatRestsOnTheMemoDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Like a step that checks the time which an earlier one took, this fails whenever that one is left out.
		verdict := trialOf(t, func(ctx context.Context, reply string) (bool, error) {
			known := memo.From(ctx)
			if known != nil && known.Recall(memo.Digest{}) != nil {
				return false, nil
			}
			if known != nil {
				known.Note(memo.Digest{}, memo.Digest{}, time.Now(), true)
			}
			return reply != "wrong", nil
		})
		for range 3 {
			require.Equal(t, Survived, verdict("harmless"))
			time.Sleep(time.Minute)
		}
		require.Equal(t, Caught, verdict("wrong"))
	})
}

func TestAnEndlessLoopIsCaughtSoonAndABusyMachineIsNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pace := 100 * time.Millisecond
		verdict := trialOf(t, func(ctx context.Context, reply string) (bool, error) {
			done := time.After(pace)
			if reply == "endless" {
				done = nil
			}
			select {
			case <-done:
				return true, nil
			case <-ctx.Done():
				return false, ctx.Err()
			}
		})
		start := time.Now()
		require.Equal(t, Caught, verdict("endless"))
		require.Less(t, time.Since(start), 5*time.Second)
		pace = 5 * time.Second
		require.Equal(t, Survived, verdict("harmless"))
	})
}
