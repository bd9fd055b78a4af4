package cli_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

// newJudgedRig has c1, which the sloppy variant fails at layer 2, and c3, which every variant passes there.
func newJudgedRig(t *testing.T, judge scripted.Script) *rig {
	r := newRig(t, 1)
	r.write("cases/all.yaml", `
- {id: c1, user_prompt: c1, artifact_checks: [contains: right], judge_rubric: [It is kind.]}
- {id: c3, user_prompt: c3, judge_rubric: [It is funny.]}`)
	r.judgeWith(judge)
	return r
}

func (r *rig) judgeWith(judge scripted.Script) {
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		if request.Model == "judge" {
			return judge(ctx, request)
		}
		return rigAnswer(ctx, request)
	})
}

func rigVerdict(score int) scripted.Reply {
	return scripted.Reply{Usage: rigUsage, Text: fmt.Sprintf(`{"items": {"1": {"reason": "So.", "met": %t}}, "summary": "", "score": %d}`, score >= 80, score)}
}

// kindNotFunny gives c1 90 and c3 40.
func kindNotFunny(_ context.Context, request scripted.Request) scripted.Reply {
	if strings.Contains(request.Messages[0].Text, "kind") {
		return rigVerdict(90)
	}
	return rigVerdict(40)
}

func (r *rig) takeCallsByModel() map[string]int {
	calls := map[string]int{}
	for _, request := range r.takeRequests() {
		calls[request.Model]++
	}
	return calls
}

const judgedSweep = "ai-evals run --model local/m1 --variant baseline,sloppy --json --judge local/judge"

func TestTheJudgeComesLastIsBlindAndIsCountedApart(t *testing.T) {
	r := newJudgedRig(t, kindNotFunny)
	require.Contains(t, r.start("ai-evals run --model local/m1").exits(64).stderr.String(), "cases/all.yaml:2: judge_rubric: no judge is set")
	require.Contains(t, r.start("ai-evals run --model local/m1 --no-judge").exits(64).stderr.String(), "nothing checks case c3")
	require.True(t, r.start("ai-evals run --model local/m1 --no-judge --case c1 --json").exits(0).summary().Provenance.JudgeSkipped)
	r.takeRequests()

	final := r.start(judgedSweep).exits(0).summary()
	r.recount("results", final)
	require.Equal(t, summary.Counts{Planned: 4, Pass: 1, Fail: 3}, final.Attempts)
	require.EqualValues(t, "local/judge", final.Provenance.JudgeModel)
	baseline := final.Arms[0].Metrics
	require.Equal(t, 65.0, *baseline.JudgeScoreMean)
	require.Equal(t, 1.0, *baseline.DeterministicScoreMean)
	require.InDelta(t, 2*rigCallUSD, *baseline.CostPerSuccess, 1e-12)
	require.InDelta(t, 3*2*rigCallUSD, *final.JudgeCostUSD, 1e-12)
	require.InDelta(t, (4+3*2)*rigCallUSD, *final.TotalCostUSD, 1e-12)
	for _, request := range r.takeRequests() {
		if request.Model == "judge" {
			require.NotRegexp(t, `sloppy|baseline|Be good|m1|wrong`, string(request.Body))
		}
	}
}

func TestAJudgesOutageIsNoScoreAndCostsNoNewGeneration(t *testing.T) {
	r := newJudgedRig(t, kindNotFunny)
	sound := r.start(judgedSweep).exits(0).summary()
	for name, judge := range map[string]scripted.Script{
		"down":       failWith(http.StatusBadGateway, "down"),
		"bad key":    failWith(http.StatusUnauthorized, "who?"),
		"refusing":   failWith(http.StatusBadRequest, "This model's maximum context length is 8 tokens."),
		"unreadable": failWith(http.StatusOK, "Looks great!"),
	} {
		r.judgeWith(judge)
		outage := r.start(judgedSweep).exits(3).summary()
		require.Equal(t, summary.Counts{Planned: 4, Fail: 1, Error: 3}, outage.Attempts, name)
		require.Equal(t, 1.0, *outage.Arms[0].Metrics.DeterministicPassRate, name)
		first := r.recount("results", outage)[0]
		require.Equal(t, run.ClassJudge, first.Class, name)
		if name == "unreadable" {
			require.Equal(t, []string{"Looks great!", "Looks great!", "Looks great!"}, first.JudgeReplies)
		}
		r.start("ai-evals gate " + sound.RunID + " " + outage.RunID).exits(3)
		r.takeRequests()

		r.judgeWith(kindNotFunny)
		require.Equal(t, sound.Attempts, r.start("ai-evals run --resume latest --json").exits(0).summary().Attempts, name)
		require.Equal(t, map[string]int{"judge": 3}, r.takeCallsByModel(), name)
	}
}

func TestAKillDuringJudgingDrawsNoAnswerTwice(t *testing.T) {
	judging := make(chan struct{}, 3)
	r := newJudgedRig(t, func(ctx context.Context, _ scripted.Request) scripted.Reply {
		judging <- struct{}{}
		<-ctx.Done()
		return scripted.Reply{}
	})
	killed := r.start("ai-evals run --model local/m1 --judge local/judge")
	r.await(judging, 2)
	killed.signal(syscall.SIGKILL).exits(-1)
	r.takeRequests()

	r.judgeWith(kindNotFunny)
	require.Equal(t, 2, r.start("ai-evals run --resume latest --json").exits(0).summary().Attempts.Scored())
	require.Equal(t, map[string]int{"judge": 2}, r.takeCallsByModel())
}

func TestVerifyReportsTheJudgesAgreement(t *testing.T) {
	r := newJudgedRig(t, func(_ context.Context, request scripted.Request) scripted.Reply {
		if strings.Contains(request.Messages[0].Text, "idiot") {
			return rigVerdict(10)
		}
		return rigVerdict(95)
	})
	r.write("cases/greet/case.yaml", "{id: greet, user_prompt: Greet me., artifact_checks: [contains: Hello], judge_rubric: [It is kind.]}")
	r.write("cases/greet/reference/reply.md", "Hello, friend.")
	r.write("cases/greet/wrong/farewell/reply.md", "Goodbye.")
	r.write("cases/greet/wrong/rubric-rude/reply.md", "Hello, idiot.")
	require.Regexp(t, `wrong/rubric-rude +needs --judge`, r.start("ai-evals verify").exits(0).stdout.String())
	require.Empty(t, r.takeRequests())

	printed := r.start("ai-evals verify --judge local/judge").exits(0).stdout.String()
	require.Regexp(t, `wrong/rubric-rude +ok +fail +layer 3`, printed)
	require.Contains(t, printed, "agrees with 67% of the answers: it accepts 1 of 1 right ones and rejects 1 of 2 wrong ones; 0 got no verdict; cost $0.0276")
	require.Contains(t, printed, "greet, wrong/farewell: scored 95")
	for _, request := range r.takeRequests() {
		// A run shows the reference too, but the reference is not compared with itself.
		require.Equal(t, 1, strings.Count(string(request.Body), "Hello, friend."))
	}

	r.judgeWith(func(context.Context, scripted.Request) scripted.Reply { return rigVerdict(40) })
	require.Regexp(t, `reference +MISMATCH +fail +layer 3`, r.start("ai-evals verify --judge local/judge").exits(1).stdout.String())

	r.judgeWith(failWith(http.StatusOK, "No idea."))
	require.Contains(t, r.start("ai-evals verify --judge local/judge").exits(3).stdout.String(), "agrees with n/a of the answers")
}

func TestTheJudgesMarkTravelsWithTheRun(t *testing.T) {
	r := newJudgedRig(t, failWith(http.StatusBadGateway, "down"))
	r.start("AI_EVALS_JUDGE_PASS_MARK=95 ai-evals run --model local/m1 --judge local/judge --case c1").exits(3)
	r.judgeWith(kindNotFunny)
	strict := r.start("ai-evals run --resume latest --json").exits(0).summary()
	require.Equal(t, summary.Counts{Planned: 1, Fail: 1}, strict.Attempts)
	require.Equal(t, 95, strict.Judge.PassMark)
	usual := r.start("ai-evals rescore latest --json").exits(0).summary()
	require.Equal(t, summary.Counts{Planned: 1, Pass: 1}, usual.Attempts)
	require.Equal(t, 80, usual.Judge.PassMark)
}
