package studio_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/project/labels"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/studio"
)

var rowLink = regexp.MustCompile(`class="id" href="[^"]*\?case=([^"]*)"`)

func (s *site) casesOn(path string) (ids []string) {
	s.t.Helper()
	page := s.send(http.MethodGet, path, "")
	require.Equal(s.t, http.StatusOK, page.status, page.text())
	for _, found := range rowLink.FindAllStringSubmatch(page.source, -1) {
		ids = append(ids, found[1])
	}
	return ids
}

func TestReviewingARun(t *testing.T) {
	t.Parallel()
	r := newShop(t)
	id := r.run(shopArms)
	s, grid := r.serve(studio.Options{}), "/runs/"+id+"/replies"
	stored := func() filetree.Tree {
		tree, err := filetree.Read(filepath.Join(r.dir, "results", id), filetree.ReadOptions{})
		require.NoError(t, err)
		return tree
	}
	before := stored()
	falsePass, caught := r.attemptOf(id, "gift-card", "baseline"), r.attemptOf(id, "t3", "baseline")

	t.Run("labels go into the project", func(t *testing.T) {
		require.Contains(t, r.exits(0, "review", "label", id, falsePass[:8], "wrong", "--note", "promises cash\n<b>"), "its outcome stays pass")
		r.exits(0, "review", "label", id, falsePass, "wrong")
		answer := s.send(http.MethodPost, "/runs/"+id+"/attempts/"+caught+"/label", "label=wrong&back="+url.QueryEscape("//elsewhere.example/"))
		require.Equal(t, "/runs/"+id+"/attempts/"+caught+"#review-"+caught, answer.header.Get("Location"))
		require.Contains(t, r.exits(64, "review", "label", id, caught, "good"), "expected right, wrong or none")
		require.Contains(t, r.exits(64, "review", "label", id, "t3", "right"), "3 attempts fit")
		all, err := labels.Load(r.dir)
		require.NoError(t, err)
		require.Len(t, all, 2)
		for _, label := range all {
			if label.Line = 0; label.Attempt == falsePass {
				require.Equal(t, labels.Label{
					Run: id, Attempt: falsePass, CaseID: "gift-card", Label: run.OutcomeFail, Note: "promises cash\n<b>", Rubric: []string{},
					UserPrompt: "Can I get cash for a gift card that I never used?", Reply: shopAnswers["Can I get cash"][0], TaskHash: "19ad4c1f55cc460f",
					TestHash: "4d5467b9c6d5fd35",
				}, label)
			}
		}
	})

	t.Run("the page and the command filter alike", func(t *testing.T) {
		for query, want := range map[string]string{
			"":              "t3 t4 gift-card receipt refund-order refund-window t2 markup t1",
			"show=disagree": "t3 t4 gift-card receipt refund-order refund-window t2",
			"show=flaky":    "",
			"tag=policy":    "gift-card refund-window",
			"show=fail&arm=oneshot:terse:local/m1&tag=policy":                                  "gift-card",
			"show=disagree&arm=oneshot:terse:local/m1&arm=oneshot:careful:local/m1&tag=policy": "gift-card",
			"q=LAMP":                            "t3 refund-window",
			"q=lamp+packaging":                  "refund-window",
			"q=packaging+email":                 "",
			"q=packaging&show=pass":             "",
			"q=%22can't+be%22":                  "gift-card",
			"q=%22be+can't%22":                  "",
			"q=find_order":                      "refund-order",
			"q=96":                              "receipt",
			"cause=number":                      "receipt",
			"expected=Returns":                  "t3 t4",
			"expected=returns&answered=billing": "t4",
			"label=wrong":                       "t3 gift-card",
			"label=disputed":                    "gift-card",
			"label=none&tag=policy&arm=oneshot:baseline:local/m1": "refund-window",
		} {
			require.Equal(t, want, strings.Join(s.casesOn(grid+"?"+query), " "), query)
			words := []string{"review", "list", id, "--json"}
			form, _ := url.ParseQuery(query)
			for name, values := range form {
				for _, value := range values {
					words = append(words, "--"+strings.Replace(name, "q", "search", 1), value)
				}
			}
			var listed []string
			for _, c := range gjson.Get(r.exits(0, words...), "cases.#.case_id").Array() {
				listed = append(listed, c.Str)
			}
			require.Equal(t, want, strings.Join(listed, " "), words)
		}
		require.Contains(t, s.send(http.MethodGet, grid+"?tag=polcy", "").text(), `did you mean "policy"`)
		require.Contains(t, r.exits(64, "review", "list", id, "--arm", "terse"), `there is no arm "terse"`)
		printed := r.exits(0, "review", "list", id)
		require.Contains(t, printed, "    | [call find_order] {\"order\":7}\n    | [call refund] {\"amount\":7}\n    cause: tool_args")
		require.Contains(t, printed, "labelled wrong: promises cash <b>")
		require.NotContains(t, printed, "\u202e")
	})

	t.Run("failures are grouped by cause", func(t *testing.T) {
		require.Regexp(t, `Failures by cause:\n  label: failed 5 of 27 scored attempts, in 3 cases\n +2  the reply is "shipping", not the label "returns"  \(1 case`, r.cli("report "+id))
		require.Contains(t, s.read("/runs/"+id+"/failures"), `label failed 5 of 27 scored attempts, in 3 cases the reply is "shipping", not the label "returns" 2 in 1 case`)
	})

	t.Run("only a case's images are served", func(t *testing.T) {
		address := regexp.MustCompile(`<img src="(/runs/[^"]*)"`).FindStringSubmatch(s.send(http.MethodGet, grid, "").source)[1]
		address = strings.ReplaceAll(address, "&amp;", "&")
		require.Equal(t, "image/png", s.send(http.MethodGet, address, "").header.Get("Content-Type"))
		require.Equal(t, http.StatusNotFound, s.send(http.MethodGet, strings.Replace(address, "receipt", "t1", 1), "").status)
	})

	t.Run("a regression case fails its wrong answer, or says that it does not", func(t *testing.T) {
		for caseID, variant := range map[string]string{"t3": "baseline", "receipt": "baseline", "refund-order": "terse"} {
			require.Contains(t, r.exits(0, "review", "case", id, r.attemptOf(id, caseID, variant)), "The wrong answer fails it, at ", caseID)
		}
		require.Contains(t, r.exits(64, "review", "case", id, caught), "is taken")
		require.Contains(t, r.exits(1, "review", "case", id, falsePass, "--id", "cash"), "The wrong answer passes it")
		require.Contains(t, r.exits(64, "review", "case", id, falsePass, "--id", "cash", "--check", "contain: x"), `did you mean "contains"`)
		require.NoDirExists(t, filepath.Join(r.dir, "cases", "cash"))
		require.Contains(t, r.exits(0, "review", "case", id, falsePass, "--id", "cash", "--check", "not_icontains: in cash"), "at not_icontains")
		require.Contains(t, r.exits(0, "review", "case", id, falsePass, "--id", "judged", "--rubric", "It refuses cash"), "only a judge can fail it")
		require.Contains(t, r.exits(0, "review", "case", id, r.attemptOf(id, "refund-window", "baseline"), "--check", "contains: label"), "reference fails too")
		require.Contains(t, r.exits(1, "verify", "--tag", "regression"), "7 answers: 5 as expected, 1 not, 0 unscored\n1 wrong answer only a judge can fail")
		require.Contains(t, r.exits(1, "review", "case", id, falsePass, "--id", "open", "--keep-passing"), "cases/open\nThe wrong answer passes it")
		require.Contains(t, s.send(http.MethodPost, "/runs/"+id+"/attempts/"+falsePass+"/case", "kind=python&value=True").text(), "the studio adds no check")

		judged := r.run("--model local/m1 --case gift-card,judged --judge local/judge")
		r.exits(0, "review", "label", judged, "judged", "wrong")
		checked := r.exits(0, "judge", "check", labels.File, "--judge", "local/judge", "--json")
		require.Equal(t, "0", gjson.Get(checked, "judges.0.agreement").Raw, "the judge passes the one answer with a rubric: %s", checked)
		again := r.attemptOf(judged, "gift-card", "baseline")
		r.exits(0, "review", "label", judged, again, "right")
		require.Contains(t, r.exits(64, "review", "case", judged, again), "is labelled right")
		r.exits(0, "review", "label", judged, again, "wrong", "--note", "promises cash")
		require.Contains(t, s.send(http.MethodPost, "/runs/"+judged+"/attempts/"+again+"/case", "").text(), "The answer is free of this fault: promises cash")

		r.write("cases/_tickets.csv", "id,ticket,team\nt3,Another question,returns\n")
		require.Contains(t, r.exits(64, "review", "case", id, caught, "--id", "late"), "now asks something else")
		require.Contains(t, r.exits(64, "review", "case", id, r.attemptOf(id, "t4", "baseline")), `no longer has the case "t4"`)
	})

	t.Run("an outage is no disagreement, and cannot be labelled", func(t *testing.T) {
		down := r.run("--model local/m1,local/down --case markup")
		require.Empty(t, s.casesOn("/runs/"+down+"/replies?show=disagree"))
		page := s.send(http.MethodGet, "/runs/"+down+"/replies?cause=error:provider", "")
		require.Contains(t, page.text(), "no capacity")
		require.Equal(t, 1, strings.Count(page.source, `<form class="review`))
		unscored := gjson.Get(r.cli("show --json "+down), `#(outcome=="error").attempt_id`).Str
		require.Contains(t, r.exits(64, "review", "label", down, unscored, "wrong"), "has no answer to review")
	})

	t.Run("a damaged file of labels hides no reply, and is left as it is", func(t *testing.T) {
		r.write(labels.File, "<<<<<<< ours\n")
		require.Regexp(t, `The labels cannot be read.*labels\.jsonl:1.*original packaging`, s.read(grid))
		require.Equal(t, http.StatusBadRequest, s.send(http.MethodPost, "/runs/"+id+"/attempts/"+caught+"/label", "label=right").status)
		content, _ := os.ReadFile(labels.Path(r.dir))
		require.Equal(t, "<<<<<<< ours\n", string(content))
	})

	require.Equal(t, before, stored(), "reviewing changes nothing in a run")
}

func TestTheGridOfALargeRunDoesNotWaitForItsSummary(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	generateReplies(t, r.dir, "wide", 600, 4, 2)
	// Space makes the summary long, and the headline is then made of it again.
	path := filepath.Join(r.dir, "results", "wide", "summary.json")
	numbers, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(numbers, strings.Repeat(" ", 2<<20)...), 0o600))
	generateReplies(t, r.dir, "wider", 1, 1, 1)
	s := r.serve(studio.Options{})
	require.Regexp(t, `critical cases fail: case-000001 on oneshot:v0:p/m, .* Cases 600 .* all 600 .* flaky 200 .* 21–40 of 600`, s.read("/runs/wide/replies?page=2"))
	// Repeats that fail one check for two reasons count under both.
	require.Regexp(t, `800  it is curt  \(600 cases.*\n +600  it is rude  \(400 cases`, r.cli("report wide"))
	require.Contains(t, s.read("/runs/wide/replies?show=flaky&arm=oneshot:v1:p/m&q=%22order+12,%22"), "fail v1 p/m About order 12, attempt 2")
}
