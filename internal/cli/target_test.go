package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/analysis/summary"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv"
	"aievals/internal/testenv/frozen"
	"aievals/internal/testenv/ready"
)

func TestTheGuideGatesAnApplicationFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "python3")
	r, script := &rig{t: t, dir: t.TempDir()}, "trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n"
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```").FindAllStringSubmatch(readPage(t, "../../docs/guide/your-application.md"), -1) {
		script += block[1]
	}
	_, port, _ := strings.Cut(testenv.FreeAddress(t), ":")
	script = regexp.MustCompile(`(?m)^(.*) # exits (\d+)$`).ReplaceAllString(strings.ReplaceAll(script, "8765", port), `status=0; $1 || status=$$?; test $$status = $2`)
	r.write("guide.sh", script+"ai-evals verify\n")

	// A busy machine may take a while to start the service.
	p := r.start("AI_EVALS_RETRIES_COUNT=8 bash -eux guide.sh").exits(0)
	require.Contains(t, p.stdout.String(), "100 → 100, with 4 cases compared")
	require.Contains(t, p.stdout.String(), "no check catches it")
	require.NotContains(t, p.stdout.String(), "same prompt")
}

func TestOnlyAWorkerThatHasTheTargetCallsItAndItsSecretsStayThere(t *testing.T) {
	r := newJudgedRig(t, kindNotFunny)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if gjson.GetBytes(body, "prompt").Str == "c3" {
			http.Error(w, request.Header.Get("Authorization"), http.StatusInternalServerError)
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]any{
			"reply": "<think>right</think> so", "context": "a passage " + request.Header.Get("Authorization"), "tool_calls": []string{"search"}, "cost_usd": 0.5,
		})
	}))
	defer service.Close()
	r.addSettings(`targets: {bot: {http: {url: "${BOT_URL}", headers: {Authorization: "${RIG_KEY}"}}, max_concurrency: 2}}` + "\nsuites: {own: {target: bot}}\n")
	nats := " --nats " + bustest.Serve(t)
	other := r.start("worker --name other" + nats).awaitLog("serving")
	require.Contains(t, other.stderr.String(), "the variable BOT_URL is not set")
	r.start("BOT_URL=" + service.URL + " worker --name own --target bot" + nats).awaitLog("serving")

	line := "producer --suite own --judge local/judge --run-id r --json" + nats
	final := r.start(line + " --wait").exits(0).summary()
	require.Equal(t, summary.Counts{Planned: 2, Pass: 1, Fail: 1}, final.Attempts)
	require.Equal(t, map[run.Class]int{run.ClassCrash: 1}, final.Arms[0].ErrorClasses)
	require.InDelta(t, 0.5+2*rigCallUSD, *final.TotalCostUSD, 1e-9)
	require.Equal(t, "unknown", final.Provenance.Sources["target.bot"])
	require.Regexp(t, `(?s)calls a tool\nsearch.*no part of the submission\na passage \[redacted\].*the submission\n<think>right</think> so\n`, r.takeRequests()[0].Messages[0].Text)

	stored, err := filetree.Read(filepath.Join(r.dir, "results"), filetree.ReadOptions{})
	require.NoError(t, err)
	for name, content := range stored {
		require.NotContains(t, string(content), rigKey, name)
		require.NotContains(t, string(content), service.URL, name)
	}
	require.Equal(t, final.Attempts, r.start("ai-evals rescore r --json").exits(0).summary().Attempts)
	require.NoError(t, os.RemoveAll(filepath.Join(r.dir, "results")))
	require.Contains(t, r.start(line).exits(64).stderr.String(), "its target may have changed")
}

func TestRepliesAreAnArmAndAnAttemptBecomesACase(t *testing.T) {
	r := newRig(t, 3)
	r.write("mine.jsonl", `{"case_id": "c1", "reply": "right"}
{"case_id": "c1", "reply": "<think>right</think>No."}
{"case_id": "c2", "reply": "right"}`)
	p := r.start("AI_EVALS_MODEL=local/m1 ai-evals run --replies mine.jsonl --json").exits(3)
	require.Contains(t, p.stderr.String(), "no reply for 1 selected case, such as c3")
	require.NotContains(t, p.stderr.String(), "resuming")
	require.Empty(t, r.takeRequests())
	arm := p.summary().Arms[0]
	require.Equal(t, "replies:baseline:mine", arm.Name)
	require.Equal(t, summary.Counts{Planned: 4, Pass: 2, Fail: 1, Skipped: 1}, arm.Attempts)

	failed := gjson.Get(r.start("ai-evals show latest c1 --json").exits(0).stdout.String(), `#(outcome=="fail")`)
	require.Equal(t, gjson.Null, failed.Get("latency_ms").Type)
	r.start("ai-evals cases add again --from latest --attempt " + failed.Get("attempt_id").Str).exits(0)
	require.Equal(t, "No.", strings.TrimSpace(readPage(t, filepath.Join(r.dir, "cases/again/wrong/logged/reply.md"))))
	require.Contains(t, r.start("ai-evals run --model local/m1").exits(64).stderr.String(), "checks nothing yet")
}

func TestAFrozenRunOfATargetAndRepliesKeepsItsVerdicts(t *testing.T) {
	r := newRig(t, 1)
	require.NoError(t, os.CopyFS(r.dir, os.DirFS(frozen.Format1+"/target")))
	wholeLines[run.Generation](t, "own", r.read("results/own/generations.jsonl"))
	wholeBundle(t, "own", r.read("results/own/bundle.json.gz"))
	again := r.start("ai-evals rescore own --stored-cases --json").exits(0).summary()
	require.Equal(t, summary.Counts{Planned: 3, Pass: 2, Fail: 1}, again.Attempts)
	require.Equal(t, r.verdictsOf("own"), r.verdictsOf(again.RunID))
}
