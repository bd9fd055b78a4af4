package deploy_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/scripted"
	"aievals/internal/run/filetree"
)

// caseCount fills one worker's slots, and is enough for a fall from all to none to be significant.
const caseCount = 8

// provider is a model server whose behaviour a test changes between nights.
type provider struct {
	url   string
	calls atomic.Int64
	down  atomic.Bool
	// wrong is the start of the prompts that it gets wrong.
	wrong atomic.Pointer[string]
	// answering is closed once it may answer.
	answering chan struct{}
}

func newProvider(t *testing.T, key string) *provider {
	p := &provider{answering: make(chan struct{})}
	server := httptest.NewServer(scripted.Handler(func(ctx context.Context, request scripted.Request) scripted.Reply {
		p.calls.Add(1)
		if p.down.Load() || request.Header.Get("Authorization") != "Bearer "+key {
			return scripted.Reply{Status: http.StatusServiceUnavailable}
		}
		select {
		case <-p.answering:
		case <-ctx.Done():
		}
		if wrong := p.wrong.Load(); wrong != nil && strings.HasPrefix(request.Messages[0].Text, *wrong) {
			return scripted.Reply{Text: "wrong"}
		}
		return scripted.Reply{Text: "right"}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// project is a user's: two providers, and a bare repository that is served over HTTP and asks for the token.
type project struct {
	t             *testing.T
	node          *node
	steady, shaky *provider
	bare, clone   string
}

func newProject(n *node) *project {
	t, key := n.t, n.secret("provider-keys", "TEAM_KEY")
	needPrograms(t, "bash", "git", "jq")
	p := &project{t: t, node: n, steady: newProvider(t, key), shaky: newProvider(t, key), bare: t.TempDir(), clone: t.TempDir()}
	close(p.shaky.answering)
	settings := fmt.Sprintf(`
providers:
  steady: {api: openai-chat, base_url: %s/v1, api_key_env: TEAM_KEY}
  shaky: {api: openai-chat, base_url: %s/v1, api_key_env: TEAM_KEY}
retries: {count: 1, backoff_seconds: 0.01}
`, p.steady.url, p.shaky.url)

	p.git(p.bare, "init", "--bare", "--initial-branch=main")
	p.git(p.clone, "init", "--initial-branch=main")
	files := filetree.Tree{
		"evals/variants/oneshot/baseline.md": []byte("Be good."),
		"evals/ai-evals.yaml": []byte(settings + `
prices: [{model: steady/m, input: 1, output: 1}, {model: shaky/m, input: 1, output: 1}]
suites: {nightly: {models: [steady/m, shaky/m]}}
`),
	}
	for i := range caseCount {
		files = filetree.Overlay(files, caseFile(fmt.Sprint("plain", i), false))
	}
	p.push("main", files)

	n.own["worker-settings"] = map[string]string{"ai-evals.yaml": settings}
	n.own["nightly"] = map[string]string{"PROJECT_REPOSITORY": p.serve(n.secret("git", "token")), "PROJECT_DIRECTORY": "evals"}
	return p
}

func caseFile(id string, critical bool) filetree.Tree {
	return filetree.Tree{
		"evals/cases/" + id + ".yaml": fmt.Appendf(nil, "{id: %s, critical: %t, user_prompt: %[1]s, artifact_checks: [contains: right]}", id, critical),
	}
}

func (p *project) serve(token string) (url string) {
	git, err := exec.LookPath("git")
	require.NoError(p.t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + p.bare, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=nightly"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	p.t.Cleanup(server.Close)
	return server.URL
}

func (p *project) git(dir string, args ...string) string {
	p.t.Helper()
	return output(p.t, bare(p.t, "git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...))
}

func (p *project) tip() string {
	return p.git(p.bare, "for-each-ref", "refs/heads/main")
}

// push commits files on top of main, as a colleague would, and sends them to a branch.
func (p *project) push(branch string, files filetree.Tree) {
	if p.tip() != "" {
		p.git(p.clone, "pull", "--ff-only", p.bare, "main")
	}
	require.NoError(p.t, files.Write(p.clone))
	p.git(p.clone, "add", ".")
	p.git(p.clone, "commit", "--message=Change the project")
	p.git(p.clone, "push", p.bare, "HEAD:refs/heads/"+branch)
}

// raceNextPush has another commit reach main just before the next push does.
func (p *project) raceNextPush(files filetree.Tree) {
	p.push("rival", files)
	hook := "#!/bin/sh\nrm \"$0\"\nunset GIT_QUARANTINE_PATH\ngit update-ref refs/heads/main refs/heads/rival\n"
	require.NoError(p.t, os.MkdirAll(filepath.Join(p.bare, "hooks"), 0o755))
	require.NoError(p.t, os.WriteFile(filepath.Join(p.bare, "hooks", "pre-receive"), []byte(hook), 0o755))
}

// night starts a pod of the CronJob's Job of that name. Each starts with an empty disk.
func (p *project) night(job string) *pod {
	return p.node.schedule(p.node.of("CronJob").named(p.t, "nightly"), job, map[string]string{
		"batch.kubernetes.io/job-name": job, "batch.kubernetes.io/controller-uid": "0a1b2c3d-0000-4000-8000-000000000000",
	}).start()
}

// withCrashingGate gives the pods that start meanwhile an `ai-evals gate` that dies before it prints.
func (p *project) withCrashingGate(start func()) {
	startup := filepath.Join(p.t.TempDir(), "startup.sh")
	crash := `ai-evals() { if [ "$1" = gate ]; then echo "fatal error: out of memory" >&2; return 2; fi; command ai-evals "$@"; }`
	require.NoError(p.t, os.WriteFile(startup, []byte(crash), 0o644))
	p.node.variables = map[string]string{"BASH_ENV": startup}
	start()
	p.node.variables = nil
}

func runOf(job string) string {
	return job + "-0a1b2c3d"
}

func (p *project) snapshots() []string {
	return strings.Fields(p.git(p.bare, "ls-tree", "--name-only", "main:evals/history/runs"))
}

func (p *project) snapshot(job string) gjson.Result {
	return gjson.Parse(p.git(p.bare, "show", "main:evals/history/runs/"+runOf(job)+".json"))
}
