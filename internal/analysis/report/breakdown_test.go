package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/report"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

// classified folds cases written as "LABEL TAG REPLY REPLY". The reply = is right, ! a refusal, and ? an outage.
func classified(cases ...string) *summary.Summary {
	model := run.Model{Name: "p/m", Provider: "p", ID: "m"}
	arm := run.PlannedArm{Arm: run.NewArm(run.SurfaceOneshot, "", "v", model), Settings: model}
	m := &run.Manifest{RunID: "r", Repeat: 2}
	var attempts []run.Attempt
	for i, spec := range cases {
		words, id := strings.Fields(spec), fmt.Sprint("c", i)
		m.Cases, arm.CaseIDs = append(m.Cases, run.PlannedCase{ID: id, Label: words[0], Tags: strings.Split(words[1], ",")}), append(arm.CaseIDs, id)
		for j, reply := range words[2:] {
			check := run.Check{Name: "label " + words[0], Layer: run.LayerTask}
			score := run.Score{Outcome: run.OutcomeFail}
			switch reply {
			case "=":
				score.Outcome, check.Passed = run.OutcomePass, true
			case "!":
				score.Class, check.NotReached = run.ClassRefusal, true
			case "?":
				score.Outcome, score.Class, check.Passed = run.OutcomeError, run.ClassJudge, true
			default:
				check.Evidence = &run.Evidence{Actual: &reply}
			}
			score.Checks = []run.Check{check}
			attempts = append(attempts, run.Attempt{ID: fmt.Sprint(id, j), CaseID: id, Arm: arm.Arm, Repetition: j + 1, Score: score})
		}
	}
	m.Arms = []run.PlannedArm{arm}
	return summary.Fold(m, run.StateComplete, attempts)
}

func cellsOf(table report.Table) (rows []string) {
	for _, row := range table.Rows {
		var texts []string
		for _, cell := range row {
			texts = append(texts, cell.Text)
		}
		rows = append(rows, strings.ReplaceAll(strings.Join(texts, "|"), "oneshot:v:p/m|", ""))
	}
	return rows
}

func TestLabelsAndTagsWeighEachCaseOnceAndShowWhatHasNoScore(t *testing.T) {
	s := classified("C a = =", "c a,b **C++** ?", "C++ b = dunno", "C++ b ! c.", "Go c ? ?")
	require.Equal(t, []summary.Label{
		{Name: "C", Cases: 2, Answered: map[string]int{"C": 2, "C++": 1}, Unscored: 1, Precision: new(1 / 1.5), Recall: new(0.5)},
		{Name: "C++", Cases: 2, Answered: map[string]int{"C": 1, "C++": 1}, NoLabel: 2, Precision: new(0.5 / 1.5), Recall: new(0.25)},
		{Name: "Go", Cases: 1, Answered: map[string]int{}, Unscored: 2},
	}, s.Arms[0].Labels)
	tables := report.New(s, nil, nil).Parts().Breakdowns
	require.Len(t, tables, 2)
	require.Equal(t, "C|2|1|0|0|1|67%|50%", cellsOf(tables[0])[0])
	require.Regexp(t, `^a\|2\|50%\|.*\|1 of 4\nb\|3\|17%\|.*\|1 of 6\nc\|1\|[^%]*\|2 of 2$`, strings.Join(cellsOf(tables[1]), "\n"))
}

func TestManyLabelsAreShownByTheirConfusions(t *testing.T) {
	cases := []string{"a x b c", "a x c ="}
	for _, name := range "bcdefghijk" {
		cases = append(cases, string(name)+" x = =")
	}
	tables := report.New(classified(cases...), nil, nil).Parts().Breakdowns
	require.Len(t, tables, 1, "a tag on every case says nothing")
	require.Equal(t, "a|1|c (2), b (1)|0|0|100%|25%", cellsOf(tables[0])[0])
}
