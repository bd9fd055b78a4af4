package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/summary"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const (
	rigKey = "sk-dummy-0123456789abcdef"
	// rigCallUSD is what rigUsage costs at the rig's prices.
	rigCallUSD = (1000*3 + 200*0.5 + 100*15) / 1e6
)

// shortLease is for every process of a test that waits for a dead one's lease to run out.
const shortLease = " --lease 3s "

// rigPatience ends a hang, and measures nothing.
var rigPatience = 4 * time.Minute

var rigUsage = &run.Usage{Input: 1000, CacheRead: 200, Output: 100}

// rig is a project of text cases with a model server of its own, driven through the real programs.
type rig struct {
	t   testing.TB
	dir string

	mu       sync.Mutex
	script   scripted.Script
	requests []scripted.Request
}

// newRig makes the cases c1 to cN. Each has its id as its prompt, and wants a reply that contains "right".
func newRig(t *testing.T, cases int) *rig {
	t.Parallel()
	return buildRig(t, cases)
}

// buildRig is newRig for a benchmark, or a test that sees to its own parallelism.
func buildRig(t testing.TB, cases int) *rig {
	r := &rig{t: t, dir: t.TempDir(), script: rigAnswer}
	server := httptest.NewServer(scripted.Handler(func(ctx context.Context, request scripted.Request) scripted.Reply {
		r.mu.Lock()
		r.requests = append(r.requests, request)
		script := r.script
		r.mu.Unlock()
		return script(ctx, request)
	}))
	t.Cleanup(server.Close)

	var list strings.Builder
	for i := 1; i <= cases; i++ {
		fmt.Fprintf(&list, "- {id: c%d, user_prompt: c%d, artifact_checks: [contains: right]}\n", i, i)
	}
	r.write("cases/all.yaml", list.String())
	r.write("variants/oneshot/baseline.md", "Be good.")
	r.write("variants/oneshot/sloppy.md", "Be sloppy.")
	r.write("ai-evals.yaml", `
providers:
  local: {api: openai-chat, base_url: `+server.URL+`/v1, api_key_env: RIG_KEY}
prices:
  - {model: local/m1, input: 3, output: 15, cache_read: 0.5}
  - {model: local/judge, input: 6, output: 30, cache_read: 1}
retries: {count: 1, backoff_seconds: 0.01}
`)
	return r
}

// rigAnswer is right, except that the sloppy variant gets c1 and c2 wrong.
func rigAnswer(_ context.Context, request scripted.Request) scripted.Reply {
	if prompt := request.Messages[0].Text; request.System == "Be sloppy." && (prompt == "c1" || prompt == "c2") {
		return scripted.Reply{Text: "wrong", Usage: rigUsage}
	}
	return scripted.Reply{Text: "right", Usage: rigUsage}
}

func (r *rig) write(path, content string) {
	require.NoError(r.t, filetree.Tree{path: []byte(content)}.Write(r.dir))
}

func (r *rig) addSettings(lines string) {
	settings, err := os.ReadFile(filepath.Join(r.dir, "ai-evals.yaml"))
	require.NoError(r.t, err)
	r.write("ai-evals.yaml", string(settings)+lines+"\n")
}

func (r *rig) answerWith(script scripted.Script) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.script = script
}

// takeRequests returns the requests since it was last called.
func (r *rig) takeRequests() []scripted.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	requests := r.requests
	r.requests = nil
	return requests
}

// hangAfter answers so many calls and holds the rest until their callers go. held gets a value for each of those.
func (r *rig) hangAfter(answers int) (held <-chan struct{}) {
	tickets, holding := make(chan struct{}, answers), make(chan struct{}, 1000)
	r.answerWith(func(ctx context.Context, request scripted.Request) scripted.Reply {
		select {
		case tickets <- struct{}{}:
		default:
			holding <- struct{}{}
			<-ctx.Done()
		}
		return rigAnswer(ctx, request)
	})
	return holding
}

func (r *rig) await(signals <-chan struct{}, count int) {
	r.t.Helper()
	for range count {
		select {
		case <-signals:
		case <-time.After(rigPatience):
			require.FailNow(r.t, "the signal never came")
		}
	}
}

// rigProcess is a program under way.
type rigProcess struct {
	t      testing.TB
	cmd    *exec.Cmd
	stdout bytes.Buffer
	stderr rigLog
}

// rigLog lets a test wait for a line.
type rigLog struct {
	mu    sync.Mutex
	text  string
	grown chan struct{}
}

func (l *rigLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text += string(data)
	select {
	case l.grown <- struct{}{}:
	default:
	}
	return len(data), nil
}

func (l *rigLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text
}

// start runs a command line in the project. Leading NAME=VALUE words set variables.
func (r *rig) start(line string) *rigProcess {
	words := strings.Fields(line)
	program := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	ctx, cancel := context.WithTimeout(r.t.Context(), rigPatience)
	p := &rigProcess{t: r.t, cmd: exec.CommandContext(ctx, words[program], words[program+1:]...)}
	p.stderr.grown = make(chan struct{}, 1)
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = r.dir, &p.stdout, &p.stderr
	p.cmd.Env = slices.Concat(sharedEnvironment(), []string{"PATH=" + os.Getenv("PATH"), "RIG_KEY=" + rigKey}, words[:program])
	require.NoError(r.t, p.cmd.Start())
	r.t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait()
		require.NotContains(r.t, p.stderr.String(), "DATA RACE")
		require.NotContains(r.t, p.stderr.String()+p.stdout.String(), rigKey)
	})
	return p
}

func (p *rigProcess) awaitLog(text string) *rigProcess {
	p.t.Helper()
	for !strings.Contains(p.stderr.String(), text) {
		select {
		case <-p.stderr.grown:
		case <-time.After(rigPatience):
			require.FailNow(p.t, "never logged: "+text, p.stderr.String())
		}
	}
	return p
}

func (p *rigProcess) signal(signal os.Signal) *rigProcess {
	require.NoError(p.t, p.cmd.Process.Signal(signal))
	return p
}

// exits waits for the end, and demands that exit code; -1 stands for death by a signal.
func (p *rigProcess) exits(code int) *rigProcess {
	p.t.Helper()
	_ = p.cmd.Wait()
	require.Equal(p.t, code, p.cmd.ProcessState.ExitCode(), "%s%s", p.stderr.String(), p.stdout.String())
	return p
}

func (p *rigProcess) summary() *summary.Summary {
	p.t.Helper()
	printed := &summary.Summary{}
	require.NoError(p.t, json.Unmarshal(p.stdout.Bytes(), printed), p.stdout.String())
	return printed
}

// recount reads attempts.jsonl with no help from the product, and holds the summary to it.
func (r *rig) recount(results string, final *summary.Summary) []run.Attempt {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.dir, results, final.RunID, "attempts.jsonl"))
	require.NoError(r.t, err)
	var attempts []run.Attempt
	slots, outcomes, spent := map[string]bool{}, map[run.Outcome]int{}, 0.0
	for line := range bytes.Lines(data) {
		var attempt run.Attempt
		require.NoError(r.t, json.Unmarshal(line, &attempt))
		attempts = append(attempts, attempt)
		slots[fmt.Sprint(attempt.CaseID, attempt.Name, "#", attempt.Repetition)] = true
		outcomes[attempt.Outcome]++
		spent += *attempt.SpentUSD
	}
	require.Len(r.t, slots, len(attempts))
	require.Equal(r.t, summary.Counts{
		Planned: len(attempts), Pass: outcomes["pass"], Fail: outcomes["fail"], Error: outcomes["error"], Skipped: outcomes["skipped"],
	}, final.Attempts)
	require.InDelta(r.t, spent, *final.TotalCostUSD, 1e-12)

	stored, err := os.ReadFile(filepath.Join(r.dir, results, final.RunID, "summary.json"))
	require.NoError(r.t, err)
	printed, err := json.Marshal(final)
	require.NoError(r.t, err)
	require.JSONEq(r.t, string(printed), string(stored))
	return attempts
}
