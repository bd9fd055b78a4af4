package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/compare"
)

func TestReusePaysOnlyForNewRequests(t *testing.T) {
	r := newRig(t, 4)
	first := r.start("ai-evals run --json --model local/m1 --variant sloppy --repeat 2").exits(0).summary()
	require.Len(t, r.takeRequests(), 8)
	asked := func() (prompts []string) {
		for _, request := range r.takeRequests() {
			prompts = append(prompts, request.Messages[0].Text)
		}
		return prompts
	}

	// c1 gets a check that its stored, wrong answer meets, c3 another prompt, c4 another id, and c5 asks what c4 does.
	cases, err := os.ReadFile(filepath.Join(r.dir, "cases/all.yaml"))
	require.NoError(t, err)
	r.write("cases/all.yaml", strings.NewReplacer("c1, artifact_checks: [contains: right]", "c1, artifact_checks: [contains: wrong]",
		"user_prompt: c3", "user_prompt: edited", "id: c4", "id: renamed").Replace(string(cases))+"- {id: twin, user_prompt: c4, artifact_checks: [contains: right]}\n")
	second := r.start("ai-evals run --json --model local/m1 --variant sloppy --repeat 2 --reuse latest").exits(0).summary()
	require.ElementsMatch(t, []string{"edited", "edited", "c4", "c4"}, asked())
	arm := second.Arms[0]
	require.Equal(t, first.RunID, second.Provenance.ReuseOf)
	require.Equal(t, [3]int{8, 2, 6}, [3]int{arm.Attempts.Pass, arm.Attempts.Fail, arm.Reused.Attempts})
	require.InDelta(t, 4*rigCallUSD, *second.TotalCostUSD, 1e-12)
	require.InDelta(t, 6*rigCallUSD, *arm.Reused.CostUSD, 1e-12)
	require.InDelta(t, 10*rigCallUSD/8, *arm.Metrics.CostPerSuccess, 1e-12, "a reused answer does not make its model look cheap")
	require.Nil(t, arm.Cases[0].LatencyMSMean)
	require.NotNil(t, arm.Cases[2].LatencyMSMean)

	reuse := " --case c1 --reuse " + first.RunID
	for flags, calls := range map[string]int{
		"--variant sloppy --repeat 3":                   1,
		"--variant baseline --repeat 2":                 2,
		"--variant sloppy --repeat 2 --temperature 0.5": 2,
	} {
		r.start("ai-evals run --model local/m1 " + flags + reuse).exits(0)
		require.Len(t, asked(), calls, flags)
	}
	require.Contains(t, r.start("ai-evals run --model local/m1 --variant sloppy --dry-run"+reuse).exits(0).stdout.String(), "estimated cost: $0\n")
	require.Contains(t, r.start("ai-evals run --model local/m1 --reuse nothing").exits(64).stderr.String(), "no such run")
}

func TestReuseOfARescoreGoesByWhatWasAsked(t *testing.T) {
	r := newRig(t, 1)
	const cases = "- {id: c1, user_prompt: c1, artifact_checks: [contains: right]}\n- {id: c2, user_prompt: c2, limits: {seconds: %d}, artifact_checks: [contains: right]}\n"
	r.write("cases/all.yaml", fmt.Sprintf(cases, 600))
	first := r.start("ai-evals run --json --model local/m1").exits(0).summary()
	r.write("cases/all.yaml", fmt.Sprintf(cases, 300))
	rescore := r.start("ai-evals rescore --json latest").exits(0).summary()
	r.takeRequests()
	again := r.start("ai-evals run --json --model local/m1 --reuse latest").exits(0).summary()
	require.Len(t, r.takeRequests(), 1, "c2 was answered under another limit")
	require.Equal(t, first.RunID, again.Provenance.ReuseOf)

	require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results", first.RunID)))
	require.Contains(t, r.start("ai-evals run --model local/m1 --reuse "+rescore.RunID).exits(64).stderr.String(), "is a rescore")
}

func TestReuseSeesHeadersAndAQueryButNoCredential(t *testing.T) {
	r := newRig(t, 1)
	plain := string(r.read("ai-evals.yaml"))
	set := func(entries string) {
		r.write("ai-evals.yaml", strings.Replace(plain, "RIG_KEY", "RIG_KEY, "+entries, 1))
	}
	const headers = `headers: {x-portkey-config: "${ROUTE}", x-gateway: "Bearer ${GATE_TOKEN}", x-api-key: `
	set(headers + "first-literal}")
	r.start("ROUTE=small GATE_TOKEN=first-token ai-evals run --model local/m1 --run-id first").exits(0)
	require.NotRegexp(t, "first-literal|first-token|small", string(r.read("results/first/manifest.json")))
	for _, row := range [][3]string{
		{"ROUTE=small GATE_TOKEN=rotated", headers + "rotated}", "reusing 1 of"},
		{"ROUTE=large", headers + "first-literal}", "reusing 0 of .*not those that the run recorded"},
		{"ROUTE=small", headers + "first-literal}, query: {api-version: two}", "reusing 0 of"},
		{"", headers + "first-literal}", "reusing 0 of .*need ROUTE"},
		{"", "stream: true", "reusing 0 of"},
	} {
		set(row[1])
		require.Regexp(t, row[2], r.start(row[0]+" ai-evals run --model local/m1 --reuse first --dry-run").exits(0).stderr.String(), row)
	}
}

func TestListsOfParametersMakeArms(t *testing.T) {
	r := newRig(t, 1)
	var result compare.Result
	require.NoError(t, json.Unmarshal(r.start("ai-evals compare --json --model local/m1 --temperature 0,0.7 --reasoning-effort low").exits(0).stdout.Bytes(), &result))
	require.Len(t, result.Comparisons, 1)
	require.EqualValues(t, "oneshot:baseline:local/m1+temperature=0+reasoning_effort=low", result.Comparisons[0].BaselineArm)
	var sent []string
	for _, request := range r.takeRequests() {
		var body map[string]any
		require.NoError(t, json.Unmarshal(request.Body, &body))
		sent = append(sent, fmt.Sprint(body["temperature"], " ", body["reasoning_effort"]))
	}
	require.ElementsMatch(t, []string{"0 low", "0.7 low"}, sent)
	r.start("ai-evals compare latest@temperature=0 latest@temperature=0.7").exits(0)
	require.Contains(t, r.start("ai-evals run --model local/m1 --temperature 0,NaN").exits(64).stderr.String(), "from 0 to 2")
}
