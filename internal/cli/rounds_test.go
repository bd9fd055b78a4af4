package cli_test

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/scripted"
	"aievals/internal/testenv/ready"
)

const doubleCase = `- id: double
  user_prompt: Double n.
  artifact: {kind: script, path: f/a/double, language: python3}
  artifact_checks: [execute: {name: hidden name, args: {n: 2468}, expect: 4936}]
`

func TestAFailingAnswerIsToldItsErrorsAndPaidForOnce(t *testing.T) {
	ready.Host(t, "python3")
	r := newRig(t, 1)
	r.write("cases/all.yaml", doubleCase)
	r.addSettings("languages: [python3]")
	answers := []string{"def main(n): return n / 0", "def main(n): return n", "def main(n): return 2 * n"}
	third := make(chan struct{}, 1)
	var held atomic.Bool
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		round := len(request.Messages) / 2
		if round == 2 && !held.Swap(true) {
			third <- struct{}{}
			<-ctx.Done()
		}
		reply := rigAnswer(ctx, request)
		reply.Text = "```python\n" + answers[round] + "\n```"
		return reply
	})
	killed := r.start("ai-evals run --model local/m1 --rounds 4 --run-id four")
	r.await(third, 1)
	killed.signal(os.Kill).exits(-1)
	final := r.start("ai-evals run --json --resume four").exits(0).summary()

	requests := r.takeRequests()
	require.Len(t, requests, 4, "only the call that was lost is made again")
	said := requests[3].Messages
	require.Contains(t, said[2].Text, "ZeroDivisionError")
	require.Contains(t, said[4].Text, "does not do all that was asked")
	require.NotRegexp(t, "4936|hidden name", string(requests[3].Body))
	var passes, answered []int
	for i, round := range final.Arms[0].ByRound {
		passes, answered = append(passes, round.Pass), append(answered, round.Answers)
		require.InDelta(t, float64(min(i+1, 3))*rigCallUSD, *round.CostUSD, 1e-12)
	}
	require.Equal(t, [][]int{{0, 0, 1, 1}, {1, 1, 1, 0}}, [][]int{passes, answered})
	require.InDelta(t, 3*rigCallUSD, *final.TotalCostUSD, 1e-12)
	for _, format := range []string{"table", "markdown", "html"} {
		require.Contains(t, r.start("ai-evals report four --format "+format).exits(0).stdout.String(), "By round")
	}

	r.start("ai-evals run --model local/m1 --run-id one").exits(0)
	require.Contains(t, r.start("ai-evals gate one four").exits(3).stdout.String(), "--rounds 4")
	require.Contains(t, r.start("ai-evals run --model local/m1 --rounds 0").exits(64).stderr.String(), "from 1 to 10")

	// A check that the second answer meets ends the attempt there. One that none meets would have bought a fourth.
	r.write("cases/all.yaml", strings.Replace(doubleCase, "4936", "2468", 1))
	rescored := r.start("ai-evals rescore four --json").exits(0).summary().Arms[0]
	require.Equal(t, [2]int{1, 0}, [2]int{rescored.ByRound[1].Pass, rescored.ByRound[2].Answers})
	r.write("cases/all.yaml", strings.Replace(doubleCase, "4936", "1", 1))
	require.Equal(t, 1, r.start("ai-evals rescore four --json").exits(3).summary().Attempts.Skipped)
}

func TestALaterRoundGoesBackToTheTurnThatFailed(t *testing.T) {
	r := newRig(t, 1)
	r.write("cases/all.yaml", `- id: talk
  user_prompt: first
  artifact_checks: [contains: right]
  follow_ups: [{user_prompt: second, artifact_checks: [contains: right]}, {user_prompt: third, artifact_checks: [contains: right]}]
- {id: guess, user_prompt: Yes or no?, artifact_checks: [contains: maybe]}
`)
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		reply := rigAnswer(ctx, request)
		if reply.Text = "right"; len(request.Messages) == 3 || len(request.Messages) == 5 {
			reply.Text = " "
		}
		return reply
	})
	arm := r.start("ai-evals run --json --model local/m1 --rounds 3 --concurrency 1").exits(0).summary().Arms[0]
	require.Equal(t, [3]int{0, 1, 1}, [3]int{arm.ByRound[1].Pass, arm.ByRound[2].Pass, arm.ByRound[1].Answers}, "a text may not guess again")
	var longest []string
	for _, request := range r.takeRequests() {
		if len(request.Messages) > len(longest) {
			longest = nil
			for _, message := range request.Messages {
				longest = append(longest, strings.Split(message.Text, " ")[0])
			}
		}
	}
	require.Equal(t, []string{"first", "right", "second", "(no", "That", "(no", "That", "right", "third"}, longest)
}

func TestAnOutageInRoundTwoKeepsTheFailureOfRoundOne(t *testing.T) {
	r := newRig(t, 2)
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		if len(request.Messages) > 1 {
			return scripted.Reply{Status: 503}
		} else if request.Messages[0].Text == "c1" {
			return scripted.Reply{Text: " ", Usage: rigUsage}
		}
		return rigAnswer(ctx, request)
	})
	arm := r.start("ai-evals run --json --model local/m1 --rounds 2").exits(3).summary().Arms[0]
	require.Equal(t, []any{1, 0.5, 0.5}, []any{arm.Attempts.Error, *arm.ByRound[0].PassRate, *arm.Metrics.PassRate})
}
