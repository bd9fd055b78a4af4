package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/agreement"
	"aievals/internal/analysis/stats"
	"aievals/internal/model/scripted"
	"aievals/internal/project/labels"
	"aievals/internal/run"
	"aievals/internal/testenv/frozen"
)

func documentOf[T any](p *rigProcess) (document T) {
	require.NoError(p.t, json.Unmarshal(p.stdout.Bytes(), &document), p.stdout.String())
	return document
}

func TestJudgeCheck(t *testing.T) {
	r := newJudgedRig(t, nil)
	r.start("ai-evals judge check --judge local/judge").exits(64)
	// The judge passes what is right. The other one changes its mind on the first answer, and has nothing to say of the last.
	var asked atomic.Int64
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		switch text := request.Messages[0].Text; {
		case !strings.Contains(text, "Rubric:"):
			return rigAnswer(ctx, request)
		case request.Model == "m1" && strings.Contains(text, "\nq7\n"):
			return scripted.Reply{Text: "Fail!", Usage: rigUsage}
		case !strings.Contains(text, "\nright"), request.Model == "m1" && strings.Contains(text, "\nc1\n") && asked.Add(1) == 2:
			return rigVerdict(40)
		}
		return rigVerdict(90)
	})
	r.write("sheet.csv", "user_prompt,reply,judge_rubric,label\nc1,right,It is kind.,pass\nq1,right,It is kind.,pass\nq2,right,It is kind.,pass\n"+
		"q3,fine,It is funny.,pass\nq4,right \x1b[2J,It is kind.,fail\nq5,no,It is kind.,fail\nq6,no,It is kind.,fail\nq7,no,It is kind.,fail\nq8,no,,fail\nq9,no,It is kind.,\n")

	check := documentOf[agreement.Check](r.start("ai-evals judge check sheet.csv --judge local/judge,local/m1 --repeat 2 --json").exits(3))
	steady, shaky := check.Judges[0], check.Judges[1]
	require.Equal(t, []int{4, 4, 1, 1}, []int{check.LabelledPass, check.LabelledFail, check.WithoutRubric, check.Unlabelled})
	require.Equal(t, []float64{0.75, 0.5}, []float64{*steady.Agreement, *steady.Kappa})
	require.Equal(t, stats.Wilson(0.75, 8), *steady.AgreementCI95, "repeats do not narrow it")
	require.Equal(t, []int{2, 2, 0, 16}, []int{steady.FalsePasses, steady.FalseFails, *steady.Unstable, steady.Calls})
	require.InDelta(t, 16*2*rigCallUSD, *steady.CostUSD, 1e-12)
	require.Equal(t, []int{6, 5}, []int{steady.Disagreements[0].Line, steady.Disagreements[1].Line})
	require.Equal(t, []int{2, 0, 6, 2}, []int{steady.Items[0].FalsePasses, steady.Items[0].UnmetOnPass, steady.Items[0].UnmetOnFail, steady.Items[1].UnmetOnPass})
	require.InDelta(t, 4.5/7, *shaky.Agreement, 1e-12)
	require.Equal(t, []int{7, 2, 1}, []int{shaky.Answers, shaky.Unscored, *shaky.Unstable})
	require.Equal(t, []run.Nullable{"", ""}, shaky.Rows[7].Verdicts)
	require.Equal(t, []bool{true, false}, []bool{steady.Complete, shaky.Complete})
	require.Len(t, frozen.Lines[agreement.Record](t, filepath.Join(r.dir, labels.ChecksFile)), 1, "too few verdicts are no check")

	var bodies []string
	for _, request := range r.takeRequests() {
		bodies = append(bodies, string(request.Body))
	}
	const sweep = "ai-evals run --model local/m1 --variant baseline --case c1 --judge local/judge --json"
	usual := r.start(sweep).exits(0).summary()
	require.Contains(t, bodies, string(r.takeRequests()[1].Body), "a run asks the very same")
	const cited = "local/judge agreed with 75% of 8 labels in sheet.csv (95% interval 41% to 93%; kappa 0.50; false passes 2 of 8"
	require.Contains(t, r.start("ai-evals report latest").exits(0).stdout.String(), cited)
	require.Contains(t, r.start("ai-evals gate latest").exits(0).stdout.String(), cited)

	r.write("strict.md", "\ufeffBe 100% strict.\r\n")
	r.start(sweep + " --judge-instructions absent.md").exits(64)
	strict := r.start(sweep + " --judge-instructions strict.md").exits(0).summary()
	require.Regexp(t, `\ABe 100% strict.\n\nThe material comes in blocks.*\n\nReply with one JSON`, r.takeRequests()[1].System)
	require.Equal(t, []string{"strict.md", strict.Judge.InstructionsHash()}, []string{strict.Provenance.JudgeInstructions, strict.Provenance.JudgeInstructionsHash})
	require.Contains(t, r.start("ai-evals report latest --format markdown").exits(0).stdout.String(), "not checked against the project")
	require.Contains(t, r.start("ai-evals gate "+usual.RunID+" latest").exits(3).stdout.String(), "the judge's instructions differ: built in → strict.md")

	page := r.start("AI_EVALS_JUDGE_PASS_MARK=95 ai-evals judge check sheet.csv --judge local/judge").exits(0).stdout.String()
	require.Regexp(t, `local/judge +50% +22% to 78% +0.00 +0/4 +4/4 +0 +\$0.0736`, page)
	require.Contains(t, page, "met every item in 3 of its false fails, and scored under the mark of 95")
	require.Contains(t, r.start("ai-evals report "+usual.RunID).exits(0).stdout.String(), cited, "another mark is another judge")

	capped := documentOf[agreement.Check](r.start("ai-evals judge check sheet.csv --judge local/judge --budget 0.02 --json").exits(3)).Judges[0]
	require.LessOrEqual(t, *capped.CostUSD, 0.02+2*rigCallUSD)
	require.Equal(t, run.ClassBudget, capped.Causes[0].Class)
	require.NotContains(t, r.start("ai-evals judge check sheet.csv --judge local/judge --all").exits(0).stdout.String(), "\x1b")

	r.write("sheet.csv", "user_prompt,reply,judge_rubric,label\n"+strings.Repeat("q,no,It is kind.,fail\n", 50))
	r.judgeWith(failWith(http.StatusUnauthorized, "who?"))
	r.takeRequests()
	down := documentOf[agreement.Check](r.start("ai-evals judge check sheet.csv --judge local/judge --concurrency 1 --json").exits(3)).Judges[0]
	require.Nil(t, down.Agreement, "an outage is no fail")
	require.Len(t, r.takeRequests(), 3)
	require.Contains(t, r.start("ai-evals report "+usual.RunID+" --format html").exits(0).stdout.String(), "the labels have changed since")

	// What an earlier release recorded still speaks of this judge.
	sample, err := os.ReadFile(filepath.Join(frozen.Format1, "labelled", labels.ChecksFile))
	require.NoError(t, err)
	r.write(labels.ChecksFile, fmt.Sprintf("<<<<<<< HEAD\n%s", sample))
	reported := r.start("ai-evals report " + usual.RunID).exits(0)
	require.Contains(t, reported.stdout.String(), "local/judge agreed with 50% of 2 labels in labels/labels.jsonl")
	require.Contains(t, reported.stderr.String(), "judge-checks.jsonl:1 is no check")
}

func TestJudgeCheckAsksWhatARunWouldAskNow(t *testing.T) {
	r := newJudgedRig(t, kindNotFunny)
	const sweep = "ai-evals run --model local/m1 --judge local/judge --case c1 --variant "
	r.start(sweep + "sloppy").exits(0)
	r.start("ai-evals review label latest c1 wrong").exits(0)
	require.Contains(t, r.start("ai-evals judge check --judge local/judge").exits(64).stderr.String(), "failed its case's checks")
	r.start(sweep + "baseline").exits(0)
	r.start("ai-evals review label latest c1 right").exits(0)
	checked := func() []int {
		check := documentOf[agreement.Check](r.start("ai-evals judge check --judge local/judge --json").exits(0))
		return []int{check.FailedChecks, check.Judges[0].Answers, check.Judges[0].FalsePasses, check.Judges[0].FalseFails}
	}
	require.Equal(t, []int{1, 1, 0, 0}, checked())
	require.NotContains(t, r.start("ai-evals report latest").exits(0).stdout.String(), "another version")

	r.write("cases/all.yaml", "- {id: c1, user_prompt: c1, artifact_checks: [contains: right], judge_rubric: [It is funny.]}")
	require.Equal(t, []int{1, 1, 0, 1}, checked(), "the rubric is the case's present one")
	require.Contains(t, r.start("ai-evals report latest").exits(0).stdout.String(), "this run has another version of 1 labelled case")
	checks := func(list string) {
		r.write("cases/all.yaml", "- {id: c1, user_prompt: c1, artifact_checks: ["+list+"], judge_rubric: [It is funny.]}")
	}
	checks("regex: 'right|wrong', max_latency_ms: 600000")
	require.Equal(t, []int{0, 2, 0, 1}, checked(), "a looser check lets the wrong answer reach the judge")
	require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results")))
	require.Equal(t, []int{1, 1, 0, 1}, checked(), "without its run, nothing shows that it was quick enough")
	checks("contains: wrong")
	require.Equal(t, []int{1, 1, 0, 0}, checked(), "the labels alone show that the two have changed places")
	r.write("cases/all.yaml", "- {id: c1, user_prompt: A joke., judge_rubric: [It is funny.]}")
	require.Equal(t, []int{1, 1, 0, 0}, checked(), "another question's rubric says nothing of this answer")
}
