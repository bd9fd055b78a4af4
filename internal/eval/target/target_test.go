package target

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/host"
	"aievals/internal/model/chat"
	"aievals/internal/model/meter"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/testenv"
)

func init() {
	eval.AddSurfaces(Surface, Replies)
	eval.AddKinds(eval.Text)
	check.Add(check.Trace)
}

// bench is one target behind a real meter, which retries twice.
type bench struct {
	driver *driver
	meter  *meter.Meter
}

func newBench(t *testing.T, entry, script string) bench {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, config.FileName), []byte("targets:\n  app: "+entry), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "app.py"), []byte("import json, os, sys, time\n"+script), 0o644))
	settings, err := config.Load(dir, nil, nil)
	require.NoError(t, err)
	d := &driver{host: host.New(settings, t.Logf, slog.Default()), targets: map[string]*opened{}}
	t.Cleanup(func() { d.Close() })
	return bench{d, meter.New([]config.Provider{settings.Targets["app"].Provider}, config.Retries{Count: 2, BackoffSeconds: 0.001})}
}

func command(t *testing.T, script string) bench {
	if _, err := exec.LookPath("python3"); err != nil {
		testenv.Missing(t, "python3")
	}
	return newBench(t, "{command: [python3, app.py], max_concurrency: 3}", script)
}

func serve(t *testing.T, entry string, handler http.HandlerFunc) bench {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("APP_URL", server.URL)
	return newBench(t, entry, "")
}

func (b bench) play(ctx context.Context, c *eval.Case) (run.Generation, *run.Fault) {
	c.Artifact.Kind = run.KindText
	model := run.TargetModel("app")
	ctx, calls := b.meter.Open(ctx, meter.Account{Model: model, Record: func(context.Context, run.Call) error { return nil }})
	task := Surface.Task(b.driver.host, c, run.Offer{})
	task.Model = chat.Model{Settings: model, Meter: calls}
	g, err := Surface.Converse(ctx, b.driver, c, task, nil)
	if g.Effort = calls.Close(); err == nil {
		return g, &run.Fault{}
	}
	return g, run.FaultOf(err)
}

func (b bench) ask(prompt string) (run.Generation, *run.Fault) {
	return b.play(context.Background(), &eval.Case{UserPrompt: prompt})
}

func TestAValueInTheBodyStaysOneString(t *testing.T) {
	t.Setenv("APP_TOKEN", `s3cret/{{ 7*7 }}"token`)
	var got []byte
	b := serve(t, `{http: {url: "${APP_URL}/chat", headers: {Authorization: "Bearer ${APP_TOKEN}"}, query: {q: "{{ prompt }}"},
    body: {m: "{{ prompt }}", in: ["Q: {{ prompt }}"], n: "{{ n }}", int: "{{ n | int }}", k: 3, all: "{{ messages }}"}}, reply: "$.data[0].text"}`,
		func(w http.ResponseWriter, r *http.Request) {
			got, _ = io.ReadAll(r.Body)
			_ = json.NewEncoder(w).Encode(object{"data": []any{object{"text": "<think>" + r.Header.Get("Authorization") + "</think>" + r.URL.Query().Get("q")}}})
		})
	prompt := "a\", \"admin\": true\n\\ {{ n }} ${APP_TOKEN} & <b>"
	g, fault := b.play(t.Context(), &eval.Case{UserPrompt: prompt, Vars: eval.Vars{"n": json.Number("42")}})
	require.Equal(t, run.ClassLeak, fault.Class)
	require.Equal(t, run.OutcomeFail, fault.Class.Outcome())
	want, _ := json.Marshal(object{"m": prompt, "in": []any{"Q: " + prompt}, "n": "42", "int": 42, "k": 3, "all": []any{object{"role": "user", "content": prompt}}})
	require.JSONEq(t, string(want), string(got))
	require.Equal(t, "<think>Bearer [redacted]</think>"+prompt, string(g.Files[run.ReplyFile]))
	require.Nil(t, g.Effort.CostUSD)
	require.Nil(t, g.Effort.Usage)
}

func TestWhatAServiceDoesIsAFailAnOutageOrAnError(t *testing.T) {
	t.Setenv("APP_TOKEN", "very-secret-value")
	var tries atomic.Int64
	b := serve(t, `{http: {url: "${APP_URL}", headers: {X-Key: "${APP_TOKEN}"}}}`, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		prompt, try := gjson.GetBytes(body, "prompt").Str, tries.Add(1)
		switch status, _ := strconv.Atoi(prompt); {
		case status > 0:
			http.Error(w, r.Header.Get("X-Key"), status)
		case prompt == "hang up":
			panic(http.ErrAbortHandler)
		case prompt == "once" && try == 1:
			w.WriteHeader(http.StatusInternalServerError)
		case prompt == "once":
			_, _ = io.WriteString(w, `{"reply": "fine"}`)
		default:
			_, _ = io.WriteString(w, prompt)
		}
	})
	for prompt, want := range map[string]struct {
		class run.Class
		tries int64
	}{
		"500": {run.ClassCrash, 3}, "hang up": {run.ClassCrash, 3}, "once": {"", 2}, "429": {run.ClassRateLimit, 3},
		"502": {run.ClassProvider, 3}, "503": {run.ClassProvider, 3}, "504": {run.ClassProvider, 3},
		"401": {run.ClassAuth, 1}, "404": {run.ClassTarget, 1}, "302": {run.ClassTarget, 1}, "<html>": {run.ClassTarget, 1},
		`{"answer": "very-secret-value"}`: {run.ClassTarget, 1}, `{"reply": {"text": "x"}}`: {run.ClassTarget, 1},
		`{"reply": "x", "tool_calls": [{"what": 1}]}`: {run.ClassTarget, 1}, `{"reply": "x", "cost_usd": "free"}`: {run.ClassTarget, 1},
	} {
		b.driver.Close() // A connection that was used before gets one try more.
		tries.Store(0)
		_, fault := b.ask(prompt)
		assert.Equal(t, want.class, fault.Class, prompt)
		assert.Equal(t, want.tries, tries.Load(), prompt)
		assert.NotContains(t, fault.Message, "very-secret", prompt)
	}

	gone := httptest.NewServer(nil)
	gone.Close()
	_, fault := newBench(t, `{http: {url: "`+gone.URL+`/?key=very-secret-value"}}`, "").ask("x")
	require.Equal(t, run.ClassConnection, fault.Class)
	require.NotContains(t, fault.Message, "very-secret")
}

func TestAFollowUpGetsTheConversationAndEachTurnItsOwnReport(t *testing.T) {
	g, fault := command(t, `
for line in sys.stdin:
    q = json.loads(line)
    said = {"reply": q["session"] + "|" + ",".join(m["role"] for m in q["messages"]), "cost_usd": 0.25, "usage": {"input_tokens": 5, "output_tokens": 1}}
    if len(q["messages"]) == 1:
        said |= {"tool_calls": [{"name": "search", "arguments": {"q": "x"}, "result": "found"}], "context": ["one", {"text": "twö"}]}
    print(json.dumps(said))
`).play(t.Context(), &eval.Case{UserPrompt: "a", Conversation: eval.Conversation{FollowUps: []eval.FollowUp{{Message: run.Message{Role: run.RoleUser, Text: "b"}}}}})
	require.Empty(t, fault.Message)
	session, _, _ := strings.Cut(g.Turns[0].Reply, "|")
	require.Equal(t, session+"|user,assistant,user", g.Reply)
	require.Equal(t, []string{"search"}, g.Turns[0].Trace.Tools)
	require.Equal(t, "one\n\ntext: twö", string(g.Turns[0].Files[run.ContextFile]))
	require.Empty(t, g.Turns[1].Trace.Tools)
	require.NotContains(t, g.Files, run.ContextFile)
	require.Equal(t, new(0.5), g.Effort.CostUSD)
	require.Equal(t, &run.Usage{Input: 10, Output: 2}, g.Effort.Usage)
}

func TestStrayOutputAndCrashesNeverCostAnotherQuestionItsAnswer(t *testing.T) {
	b := command(t, `
print("loading"); print(json.dumps({"reply": "ready"}))
for line in sys.stdin:
    prompt = json.loads(line)["prompt"]
    print("thinking"); print(json.dumps({"debug": prompt})); print(json.dumps({"id": "question-OTHER", "reply": "stale"}))
    if prompt.startswith("crash"):
        raise ValueError("no good")
    if prompt.startswith("error"):
        print(json.dumps({"error": "out of ideas"}))
        continue
    print(json.dumps({"reply": prompt, "context": str(os.getpid())}))
    if prompt.startswith("twice"):
        time.sleep(0.05); print(json.dumps({"reply": "late"}))
    if prompt.startswith("leave"):
        break
`)
	var asking sync.WaitGroup
	var pids sync.Map
	for i, kind := range strings.Fields("crash ok twice ok error ok leave ok long ok twice ok ok ok") {
		asking.Go(func() {
			prompt := fmt.Sprint(kind, i)
			if kind == "long" {
				prompt += strings.Repeat("x", 1<<20)
			}
			switch g, fault := b.ask(prompt); kind {
			case "crash", "error":
				assert.Equal(t, run.ClassCrash, fault.Class)
				assert.Regexp(t, "ValueError: no good|out of ideas", fault.Message)
			case "twice":
				assert.Equal(t, run.ClassTarget, fault.Class)
			default:
				assert.True(t, prompt == g.Reply, "%s %d: %s", kind, i, fault.Message)
				pids.Store(string(g.Files[run.ContextFile]), true)
			}
		})
	}
	asking.Wait()
	require.LessOrEqual(t, len(b.driver.targets["app"].application.(*pool).idle), 3)
	require.NoError(t, b.driver.Close())
	for pid := range pids.Range {
		number, err := strconv.Atoi(pid.(string))
		require.NoError(t, err)
		require.ErrorIs(t, syscall.Kill(number, 0), syscall.ESRCH)
	}
}

func TestACommandThatIsSetUpWronglyGivesNoScore(t *testing.T) {
	t.Setenv("VENDOR_API_KEY", "sk-0123456789")
	_, fault := command(t, `sys.exit("bad key " + os.environ["VENDOR_API_KEY"])`).ask("x")
	require.Equal(t, run.ClassCannotStart, fault.Class)
	require.Contains(t, fault.Message, "bad key [redacted]")

	_, fault = newBench(t, "{command: [./absent]}", "").ask("x")
	require.Equal(t, run.ClassCannotStart, fault.Class)

	_, fault = command(t, "for line in sys.stdin: print(json.dumps({'answer': 'x'}))").ask("x")
	require.Equal(t, run.ClassTarget, fault.Class)
	require.Contains(t, fault.Message, "nothing at the reply path reply")
}

func TestACancelStopsACommandThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var pid atomic.Int64
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.URL.Path[1:])
		pid.Store(int64(number))
		cancel()
	}))
	defer hung.Close()
	_, fault := command(t, `
import urllib.request
url = json.loads(input())["prompt"]
urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/{os.getpid()}")
time.sleep(1000)
`).play(ctx, &eval.Case{UserPrompt: hung.URL})
	require.False(t, fault.Class.Outcome().Scored())
	require.ErrorIs(t, syscall.Kill(int(pid.Load()), 0), syscall.ESRCH)
}

func TestBadRepliesAreNamedByLine(t *testing.T) {
	name := filepath.Join(t.TempDir(), "my replies.jsonl")
	cases := []*eval.Case{{ID: "7", Artifact: run.Artifact{Kind: run.KindText}}}
	good := "\uFEFF{\"case_id\": 7, \"reply\": \"a\"}\r\n\r\n{\"case_id\": \"7\", \"reply\": \"\"}\n"
	require.NoError(t, os.WriteFile(name, []byte(good), 0o644))
	file, err := ReadReplies(name, cases)
	require.NoError(t, err)
	require.Equal(t, "my-replies", file.Model.Name)
	require.Len(t, file.ByCase["7"], 2)

	require.NoError(t, os.WriteFile(name, []byte(good+`{"case_id": "8", "reply": "a"}
{"case_id": "7", "answer": "a"}
{"case_id": "7", "reply": "a", "follow_ups": [{"reply": "b"}]}
{"case_id": "7", "reply": "cut`), 0o644))
	_, err = ReadReplies(name, cases)
	require.Regexp(t, `(?s):4: no case has the id "8".*:5: expected "reply".*:6: the case 7 has 0 follow-ups.*:7: expected a line of JSON`, err.Error())
}

func TestNoCheckOnToolsPassesBecauseTheCallsWereMissed(t *testing.T) {
	const script = "for line in sys.stdin: print(json.loads(line)['prompt'])"
	plain, withPath := command(t, script), newBench(t, "{command: [python3, app.py], tool_calls: data.calls}", script)
	picking := newBench(t, `{command: [python3, app.py], tool_calls: 'content.#(type=="tooluse")#'}`, script)
	file := input.YAML("case.yaml", "[{tool_not_used: remove}]")
	checks := check.Parse(file.Only(), check.Case{Artifact: run.Artifact{Kind: run.KindText}, OnTarget: func(bool) bool { return true }})
	require.NoError(t, file.Err())
	for _, row := range []struct {
		bench
		answer string
		want   run.Class
	}{
		{plain, `{"reply": "x", "actions": ["remove"]}`, run.ClassTarget},
		{plain, `{"reply": "x", "tool_calls": []}`, ""},
		{withPath, `{"reply": "x", "actions": [{"name": "remove", "arguments": {}}]}`, run.ClassTarget},
		{withPath, `{"reply": "x", "data": {"toolCalls": [{"name": "remove"}]}}`, run.ClassTarget},
		{withPath, `{"reply": "x", "data": {}}`, ""},
		{withPath, `{"reply": "x", "data": {"cals": ["Remove"]}}`, run.ClassTarget},
		{withPath, `{"reply": "x", "steps": [{"op": "remove", "with": 3}]}`, run.ClassTarget},
		{withPath, `{"reply": "x", "did": {"remove": {"id": 3}}}`, run.ClassTarget},
		{withPath, `{"reply": "x", "log": "search, remove"}`, run.ClassTarget},
		{withPath, `{"reply": "remove", "context": ["How to remove"], "steps": ["remove_all", "search"]}`, ""},
		{withPath, `{"reply": "x", "data": {"calls": []}, "offered": ["remove"]}`, ""},
		{picking, `{"reply": "x", "content": [{"type": "tool_use", "name": "remove"}]}`, run.ClassTarget},
		{picking, `{"reply": "x", "content": [{"type": "text"}], "offered": ["remove"]}`, ""},
	} {
		_, fault := row.play(t.Context(), &eval.Case{UserPrompt: row.answer, Checks: checks})
		assert.Equal(t, row.want, fault.Class, row.answer)
	}
}

func TestAnErrorInPlaceOfAReplyIsACrashUnderAnyStatus(t *testing.T) {
	b := serve(t, `{http: {url: "${APP_URL}"}}`, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"error": "KeyError"}`)) })
	_, fault := b.play(t.Context(), &eval.Case{UserPrompt: "x"})
	require.Equal(t, run.ClassCrash, fault.Class)
	require.Contains(t, fault.Message, "KeyError")
}
