package studio_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"aievals/internal/analysis/compare"
	"aievals/internal/analysis/summary"
	"aievals/internal/cli"
	"aievals/internal/fleet"
	"aievals/internal/model/scripted"
	"aievals/internal/project"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/studio"
	"aievals/internal/sweep"
)

// patience ends a hang, and measures nothing.
const patience = 4 * time.Minute

const markup = `<img src=x onerror="document.title='taken'"><script>document.title='taken'</script></pre></code><h1 id="planted">hi</h1> {{.}} &amp;`

// rig is a project of the text cases c1 to c8, with a model server of its own.
type rig struct {
	t   testing.TB
	dir string
	// While hold is set, the model answers the case c8 only once it is closed.
	hold  atomic.Pointer[chan struct{}]
	held  chan struct{}
	calls atomic.Int32
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, dir: t.TempDir(), held: make(chan struct{}, 1000)}
	server := httptest.NewServer(scripted.Handler(r.answer))
	t.Cleanup(server.Close)
	var cases strings.Builder
	for i := 1; i <= 8; i++ {
		fmt.Fprintf(&cases, "- {id: c%d, user_prompt: c%d, artifact_checks: [equals: it is right]}\n", i, i)
	}
	r.write("cases/all.yaml", cases.String())
	r.write("variants/oneshot/baseline.md", "Answer.\nBe good.")
	r.write("variants/oneshot/sloppy.md", "Answer.\nBe sloppy.")
	r.write("ai-evals.yaml", `
providers:
  local: {api: openai-chat, base_url: `+server.URL+`/v1}
  keyed: {api: openai-chat, base_url: `+server.URL+`/v1, api_key_env: STUDIO_TEST_KEY_THAT_IS_NOT_SET}
prices:
  - {model: local/m1, input: 3, output: 15}
retries: {count: 0}
languages: [bash]
`)
	return r
}

// answer is right, except that the baseline gets c7 wrong, the sloppy variant c1 to c5, and the model "down" fails on c1.
func (r *rig) answer(ctx context.Context, request scripted.Request) scripted.Reply {
	r.calls.Add(1)
	id, sloppy := request.Messages[0].Text, strings.Contains(request.System, "sloppy")
	if hold := r.hold.Load(); hold != nil && id == "c8" {
		r.held <- struct{}{}
		select {
		case <-*hold:
		case <-ctx.Done():
		}
	}
	reply := scripted.Reply{Text: "it is right", Usage: &run.Usage{Input: 1000, Output: 100}}
	switch {
	case request.Model == "down" && id == "c1":
		return scripted.Reply{Status: http.StatusInternalServerError, Text: markup}
	case sloppy && id == "c1":
		reply.Text = markup + "\u202e"
	case sloppy && id <= "c5", !sloppy && id == "c7":
		reply.Text = "it is wrong"
	}
	return reply
}

func (r *rig) holdLastCase() (release func()) {
	hold := make(chan struct{})
	r.hold.Store(&hold)
	return func() { close(hold) }
}

func (r *rig) awaitHeld() {
	select {
	case <-r.held:
	case <-time.After(patience):
		require.FailNow(r.t, "the model was never asked")
	}
}

func (r *rig) write(path, content string) {
	require.NoError(r.t, filetree.Tree{path: []byte(content)}.Write(r.dir))
}

// cli runs a command in the project, and returns what it printed.
func (r *rig) cli(line string) string {
	r.t.Helper()
	var stdout, stderr bytes.Buffer
	code := cli.Main(append([]string{"-C", r.dir}, strings.Fields(line)...), &stdout, &stderr)
	require.Contains(r.t, []int{0, 3}, code, stderr.String())
	return stdout.String()
}

func (r *rig) run(flags string) (id string) {
	return gjson.Get(r.cli("run --json "+flags), "run_id").String()
}

func (r *rig) open() (*sweep.Runner, error) {
	opened, err := project.Open(r.dir, func(string, ...any) {}, slog.New(slog.DiscardHandler))
	return &sweep.Runner{Client: fleet.Client{Project: opened}}, err
}

// site is a studio that is being served.
type site struct {
	t    testing.TB
	url  string
	stop func()
}

func (r *rig) serve(options studio.Options) *site {
	rules := compare.DefaultRules()
	rules.MaxUnscored = cmp.Or(options.Rules.MaxUnscored, summary.DefaultMaxUnscored)
	options.Open, options.Program, options.Rules = r.open, "ai-evals", rules
	server, err := studio.New(options)
	require.NoError(r.t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(r.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener) }()
	s := &site{r.t, "http://" + listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		require.NoError(r.t, <-served)
	})}
	r.t.Cleanup(s.stop)
	return s
}

type reply struct {
	status int
	header http.Header
	source string
}

// send follows no redirect. headers are pairs of a name and a value.
func (s *site) send(method, path, form string, headers ...string) reply {
	s.t.Helper()
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(form))
	require.NoError(s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	source, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return reply{response.StatusCode, response.Header, string(source)}
}

// text is the words of a page, with one space between them.
func (r reply) text() string {
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(r.source)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.TextToken {
			text.WriteString(token.Data + " ")
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func (s *site) read(path string) string {
	s.t.Helper()
	page := s.send(http.MethodGet, path, "")
	require.Equal(s.t, http.StatusOK, page.status, "%s: %s", path, page.text())
	return page.text()
}

// post sends a form that must be taken, and returns the id of the run that it leads to.
func (s *site) post(path, form string) (id string) {
	s.t.Helper()
	answer := s.send(http.MethodPost, path, form)
	require.Equal(s.t, http.StatusSeeOther, answer.status, answer.text())
	id, err := url.PathUnescape(strings.TrimPrefix(answer.header.Get("Location"), "/runs/"))
	require.NoError(s.t, err)
	return id
}

// await polls as an open page does.
func (s *site) await(path, words string) (text string) {
	s.t.Helper()
	deadline := time.After(patience)
	for tick := time.Tick(50 * time.Millisecond); ; {
		if text = s.send(http.MethodGet, path, "").text(); strings.Contains(text, words) {
			return text
		}
		select {
		case <-tick:
		case <-deadline:
			require.FailNow(s.t, "the page never said: "+words, text)
		}
	}
}
