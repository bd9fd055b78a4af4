package command_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"aievals/internal/results"
	"aievals/internal/run"
	"aievals/internal/scripted"
	"aievals/internal/summary"
)

func init() {
	scriptCommands["obedient-model"] = cmdObedientModel
	scriptCommands["twelve-cases"] = cmdTwelveCases
	scriptCommands["keep-run-id"] = cmdKeepRunID
	scriptCommands["as-if-judge-was-down"] = cmdAsIfJudgeWasDown
}

// cmdObedientModel serves the provider `local`, and writes the settings that name it. Its models answer "wrong" to the
// cases that the system prompt lists and "right" to the rest. While a file named `outage` exists, every call gets a 503.
func cmdObedientModel(ts *testscript.TestScript, _ bool, _ []string) {
	outage := ts.MkAbs("outage")
	server := httptest.NewServer(scripted.Handler(func(_ context.Context, r scripted.Request) scripted.Reply {
		if _, err := os.Stat(outage); err == nil {
			return scripted.Reply{Status: http.StatusServiceUnavailable}
		}
		reply := scripted.Reply{Text: "right", Usage: &run.Usage{Input: 1000, Output: 100}}
		if slices.Contains(strings.Fields(r.System), r.Messages[0].Text) {
			reply.Text = "wrong"
		}
		return reply
	}))
	ts.Defer(server.Close)
	ts.Check(os.WriteFile(ts.MkAbs("ai-evals.yaml"), fmt.Appendf(nil, `
providers:
  local: {api: openai-chat, base_url: %q}
prices:
  - {model: local/m1, input: 1, output: 10}
  - {model: local/m2, input: 2, output: 20}
retries: {count: 0}
`, server.URL+"/v1"), 0o644))
}

// cmdTwelveCases runs `twelve-cases CRITICAL...`: it writes the cases c1 to c12, a file each. Each prompt is its id.
func cmdTwelveCases(ts *testscript.TestScript, _ bool, critical []string) {
	ts.Check(os.MkdirAll(ts.MkAbs("cases"), 0o755))
	for i := 1; i <= 12; i++ {
		id := fmt.Sprint("c", i)
		text := fmt.Appendf(nil, "{id: %s, user_prompt: %[1]s, critical: %t, artifact_checks: [equals: right]}\n", id, slices.Contains(critical, id))
		ts.Check(os.WriteFile(ts.MkAbs("cases/"+id+".yaml"), text, 0o644))
	}
}

// cmdKeepRunID runs `keep-run-id NAME`: it sets that variable to the run id in the summary just printed.
func cmdKeepRunID(ts *testscript.TestScript, _ bool, args []string) {
	var printed struct {
		RunID string `json:"run_id"`
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &printed))
	ts.Setenv(args[0], printed.RunID)
}

// cmdAsIfJudgeWasDown runs `as-if-judge-was-down RUN FILE`. It writes the summary of a stored run's records with every
// pass turned into the judge's error, which leaves only failures scored.
func cmdAsIfJudgeWasDown(ts *testscript.TestScript, _ bool, args []string) {
	stored, err := results.Open(ts.MkAbs("results/" + args[0]))
	ts.Check(err)
	attempts, err := stored.Attempts()
	ts.Check(err)
	for i := range attempts {
		if attempts[i].Outcome == run.OutcomePass {
			attempts[i].Outcome, attempts[i].Class = run.OutcomeError, run.ClassJudge
		}
	}
	data, err := json.Marshal(summary.Fold(stored.Manifest, run.StateComplete, attempts))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o644))
}
