package oneshot_test

import (
	"context"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/eval/score"
	"aievals/internal/model/scripted"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func caseOf(t *testing.T, text string) *eval.Case {
	project, err := suite.LoadFS(fstest.MapFS{"cases/a.yaml": {Data: []byte("id: a\nuser_prompt: One\n" + text)}}, nil)
	require.NoError(t, err)
	return project.Cases[0]
}

// driverFunc keeps nothing from one turn to the next.
type driverFunc func(eval.Task) (run.Generation, error)

func (f driverFunc) Generate(_ context.Context, task eval.Task) (run.Generation, error) {
	return f(task)
}

func TestADriverGetsFollowUpsByAnsweringOneTurn(t *testing.T) {
	c := caseOf(t, "artifact_checks: [equals: Re One]\nfollow_ups: [{user_prompt: Two}, {user_prompt: Three, artifact_checks: [not_mentions: One]}]")
	var heard []string
	g, err := oneshot.Surface.Converse(t.Context(), driverFunc(func(task eval.Task) (run.Generation, error) {
		said, reply := task.Case.Conversation(), "Re "+task.Case.UserPrompt
		heard = nil
		for _, message := range said {
			heard = append(heard, message.Text)
		}
		return run.Generation{
			Reply: reply, Files: filetree.Tree{run.ReplyFile: []byte(reply)}, Transcript: append(said, run.Message{Role: run.RoleAssistant, Text: reply}),
		}, nil
	}), c, eval.Task{Case: c.Brief()}, nil)
	require.NoError(t, err)
	require.Equal(t, []string{"One", "Re One", "Two", "Re Two", "Three"}, heard)
	require.Len(t, g.Transcript, 6)
	scored, err := new(score.Scorer).Score(t.Context(), c, &g, run.Offer{})
	require.NoError(t, err)
	require.Equal(t, run.OutcomePass, scored.Outcome, scored)

	g.Turns = g.Turns[:2]
	_, err = new(score.Scorer).Score(t.Context(), c, &g, run.Offer{})
	require.ErrorContains(t, err, "the answer ends after turn 2")
}

func TestOnlyACallToAnOfferedToolExcusesSilence(t *testing.T) {
	for tools, want := range map[string]run.Outcome{
		"[{name: refund}]": run.OutcomePass, "[{name: refund, result: ok}]": run.OutcomeFail, "[{name: other}]": run.OutcomeFail, "[]": run.OutcomeFail,
	} {
		c := caseOf(t, "artifact_checks: [not_contains: sorry]\ntools: "+tools)
		g, err := generate(t, eval.Task{Case: c.Brief()}, func(_ context.Context, r scripted.Request) (reply scripted.Reply) {
			if r.Steps() == 0 {
				reply.ToolCalls = []run.ToolCall{{Name: "refund", Arguments: "{}"}}
			}
			return reply
		})
		require.NoError(t, err)
		g.Surface = run.SurfaceOneshot
		scored, err := new(score.Scorer).Score(t.Context(), c, &g, run.Offer{})
		require.NoError(t, err)
		require.Equal(t, want, scored.Outcome, tools)
	}
}

func TestATurnThatChecksNothingMayAskAQuestion(t *testing.T) {
	const script = "artifact: {kind: script, path: f/a/b, language: bun}\nfollow_ups: [{user_prompt: Two}]\n"
	for checks, turns := range map[string]int{"": 2, "artifact_checks: [contains: main]": 1} {
		c := caseOf(t, script+checks)
		g, _ := oneshot.Surface.Converse(t.Context(), driverFunc(func(task eval.Task) (run.Generation, error) {
			return generate(t, task, answering(scripted.Reply{Text: "Which one?"}))
		}), c, eval.Task{Case: c.Brief()}, nil)
		require.Len(t, g.Turns, turns)
		require.Equal(t, run.ClassNoArtifact, g.Failure.Class)
	}
}
