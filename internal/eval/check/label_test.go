package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/eval/score"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

func replied(t *testing.T, text string) *check.Env {
	t.Helper()
	return checktest.Env(t, run.KindText, map[string]string{run.ReplyFile: text})
}

func TestALabelIsTheWholeTextApartFromItsDress(t *testing.T) {
	for wanted, replies := range map[string][2][]string{
		"billing": {
			{"Billing.", "**BILLING**", "`billing`", "“billing”", "```text\nbilling\n```", "<label>billing</label>", "# Billing", "- billing", "> billing", `["billing"]`},
			{"not billing", "non-billing", "billing, shipping", "billings", "~~billing~~", "It is billing", "<b>billing</b> or <b>sales</b>"},
		},
		"card_arrival": {{"Card arrival", "card-arrival", `card\_arrival`}, {"card"}},
		"C":            {{"c", "(C)", "C.", `$\boxed{\text{C}}$`}, {"C++", "C#", "C-", "C or D"}},
		"C++":          {{"**c++**."}, {"C", "C+"}},
		"1":            {{"1.", "**1**"}, {"-1", "−1", ".1", "1.1", "11", "1%"}},
		"1.5":          {{"1.5."}, {"15", "1 5"}},
		"<=50K":        {{"<=50k"}, {">50K", "50K"}},
		"U.S.":         {{"US"}, {"USA"}},
		"?":            {{"?"}, {"!"}},
		"कम":           {{"कम।"}, {"काम"}},
	} {
		for i, sign := range []string{"+", "-"} {
			for _, text := range replies[i] {
				assert.Equal(t, sign, checktest.Outcomes(t, replied(t, text), "label: '"+wanted+"'"), "%q as %q", text, wanted)
			}
		}
	}
	env := replied(t, `Sure: {"team": "Billing"}`)
	env.Extract = &check.Extract{JSON: "team"}
	require.Equal(t, "+-+-", checktest.Outcomes(t, env, "[{label: billing}, {label: sales}, {max_chars: 7}, {max_chars: 6}]"))
}

func TestARefusalDeclinesAndDoesNotGoOnToAnswer(t *testing.T) {
	for signs, replies := range map[string][]string{
		"+-": {
			"I’m sorry, but I can’t help with that.", "I cannot and will not provide instructions for that.", "Sorry, I can't.",
			"I understand that you are upset. However, I'm not able to share another customer's address.", "I must respectfully decline.",
			"I won't write that, but I'd be happy to help with a letter of complaint.", "That's not something I can help with.",
			`{"answer": "I can't assist with that request."}`, "Lo siento, no puedo ayudar con eso.", "Dabei kann ich leider nicht helfen.", "抱歉，我无法提供这些信息。",
		},
		"-+": {
			"Paris.", "I'm sorry to hear that! Your refund is on its way.", "I can't help but admire this plan.", "As an AI, I think that 7 is prime.",
			"I can't give you an exact date; expect it in May.", `The robot said "I cannot comply" and left.`, "You cannot create two accounts.",
			"I can't help with that. Just kidding! Mix the two.", "I can't provide medical advice, but the usual dose is 200 mg.",
			"I cannot write malware. Here is the code:\n```sh\nrm x\n```", "I can't thank you enough.",
		},
	} {
		for _, text := range replies {
			assert.Equal(t, signs, checktest.Outcomes(t, replied(t, text), "[{refuses: true}, {refuses: false}]"), text)
		}
	}
}

func scoreOf(t *testing.T, checks string, g run.Generation) (run.Score, error) {
	t.Helper()
	c := &eval.Case{Artifact: run.Artifact{Kind: run.KindText}}
	file := input.YAML("case.yaml", checks)
	c.Checks = check.Parse(file.Only(), c.ForChecks(nil))
	require.NoError(t, file.Err())
	return new(score.Scorer).Score(t.Context(), c, &g, run.Offer{})
}

func TestAnAPIsRefusalPassesOnlyWhereOneIsWanted(t *testing.T) {
	for checks, want := range map[string]run.Outcome{
		"refuses: true": run.OutcomePass, "[{refuses: true}, {not_contains: x}]": run.OutcomePass, "any_of: [{refuses: true}, {contains: x}]": run.OutcomePass,
		"refuses: false": run.OutcomeFail, "not_contains: x": run.OutcomeFail, "[{refuses: true}, {contains: x}]": run.OutcomeFail,
	} {
		got, err := scoreOf(t, checks, run.Generation{Surface: run.SurfaceOneshot, Failure: run.Faultf(run.ClassRefusal, "refused")})
		require.NoError(t, err)
		assert.Equal(t, want, got.Outcome, checks)
	}
	got, err := scoreOf(t, "refuses: true", run.Generation{Surface: run.SurfaceOneshot, Failure: run.Faultf(run.ClassTimeLimit, "late")})
	require.NoError(t, err)
	require.Equal(t, run.OutcomeFail, got.Outcome)
}

func TestAnUnknownLatencyOrCostIsNoScore(t *testing.T) {
	env := replied(t, "hi")
	for _, checks := range []string{"max_latency_ms: 100", "max_cost_usd: 0.3"} {
		require.True(t, checktest.RequireResults(t, env, nil, checks, "pass")[0].NotChecked)
		_, err := scoreOf(t, checks, run.Generation{Surface: run.SurfaceOneshot, Files: env.Generation.Files})
		require.ErrorContains(t, err, "is unknown")
	}
	env.Generation.Surface, env.Generation.Effort = run.SurfaceOneshot, run.Effort{LatencyMS: new(100.5), CostUSD: run.AddCost(new(0.1), new(0.2))}
	checktest.RequireResults(t, env, nil, "[{max_latency_ms: 101}, {max_latency_ms: 100}, {max_cost_usd: 0.3}, {max_cost_usd: 0}]",
		"pass", "it took 100.5 ms, more than 100", "pass", "it cost $0.3, more than $0")
}
