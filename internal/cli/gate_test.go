package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

func init() {
	scriptCommands["obedient-model"] = cmdObedientModel
	scriptCommands["twelve-cases"] = cmdTwelveCases
	scriptCommands["keep-run-id"] = cmdKeepRunID
}

// cmdObedientModel serves the provider `local`, and writes the settings that name it. Its models answer "wrong" to the
// cases that the system prompt lists and "right" to the rest, and local/judge approves of anything. While a file named
// MODEL-outage exists, that model answers 503.
func cmdObedientModel(ts *testscript.TestScript, _ bool, _ []string) {
	work := ts.MkAbs(".")
	server := httptest.NewServer(scripted.Handler(func(_ context.Context, r scripted.Request) scripted.Reply {
		if _, err := os.Stat(filepath.Join(work, r.Model+"-outage")); err == nil {
			return scripted.Reply{Status: http.StatusServiceUnavailable}
		}
		if r.Model == "judge" {
			return scripted.Reply{Text: `{"items": {"1": {"reason": "It is.", "met": true}}, "summary": "Fine.", "score": 95}`}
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
